#pragma once
#include <math.h>

#include "hip_runtime.h"

#define __GPUCC_COMPLEX(a, b) a##hip##b
#define __GPUCC_COMPLEX_SCALES 0
#include "../gpucc/complex.def"
