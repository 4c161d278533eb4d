#pragma once
#define __CUDA_BF16_H__
#include "cuda_fp16.h"
#ifdef __cplusplus
#define __GPUCC_BRAIN(suffix) __nv_##suffix
#include "gpucc/small_float/bfloat16.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
