#pragma once
#include "hip_fp16.h"
#ifdef __cplusplus
#define __GPUCC_BRAIN(suffix) __hip_##suffix
#include "../gpucc/small_float/bfloat16.h"
#endif
