#pragma once
#define __CUDA_FP8_H__
#include "cuda_bf16.h"
#define __GPUCC_FP8_CONSTANT(name) __NV_##name
#include "gpucc/small_float/fp8.h"
