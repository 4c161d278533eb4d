#pragma once
#include "hip_runtime.h"
#ifdef __cplusplus
#include "../gpucc/small_float/half.h"
#endif
