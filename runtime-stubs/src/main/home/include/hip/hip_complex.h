#pragma once
#include <math.h>

#include "hip_runtime.h"

#define __GPUCC_COMPLEX(a, b) a##hip##b
#include "../gpucc/complex.def"
