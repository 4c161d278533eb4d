#pragma once
#include "cuda_bf16.h"
#define __GPUCC_FP8_CONSTANT(name) __NV_##name
#include "gpucc/small_float/fp8.h"
