#pragma once
#include "hip_bf16.h"
#define __GPUCC_FP8_CONSTANT(name) __HIP_##name
#include "../gpucc/small_float/fp8.h"
