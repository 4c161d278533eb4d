#pragma once
#include <math.h>

#include "vector_types.h"

#define __GPUCC_COMPLEX(a, b) a##cu##b
#include "gpucc/complex.def"
