#pragma once
#define __CUDA_FP16_H__
#include "vector_types.h"
#ifdef __cplusplus
#include "gpucc/small_float/half.h"
#endif
