#pragma once
#include "hip_runtime.h"
#ifdef __cplusplus
#include "../gpucc/small_float/half.h"
inline __half2 __hisinf2(__half2 a) { return __floats2half2_rn(__hisinf(a.x) != 0, __hisinf(a.y) != 0); }
#endif
