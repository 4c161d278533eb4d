#pragma once
#include <math.h>

#include "vector_types.h"

#define __GPUCC_COMPLEX(a, b) a##cu##b
#define __GPUCC_COMPLEX_SCALES 1
#include "gpucc/complex.def"
