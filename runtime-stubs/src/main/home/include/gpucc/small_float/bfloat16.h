/* bfloat16, under the name that the including header gives as __GPUCC_BRAIN(suffix). */
#pragma once
#pragma GCC system_header

#include "format.h"

#define __GPUCC_H __GPUCC_BRAIN(bfloat16)
#define __GPUCC_H2 __GPUCC_BRAIN(bfloat162)
#define __GPUCC_FORMAT __gpucc_small::Brain
#define __GPUCC_NAME(a, b) a##bfloat16##b
#if defined(__CUDA_NO_BFLOAT16_OPERATORS__)
#define __GPUCC_NO_OPERATORS
#endif
#if defined(__CUDA_NO_BFLOAT162_OPERATORS__)
#define __GPUCC_NO_PAIR_OPERATORS
#endif
#if defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
#define __GPUCC_NO_CONVERSIONS
#endif
#include "type.def"

inline __GPUCC_BRAIN(bfloat162) __bfloat162bfloat162(__GPUCC_BRAIN(bfloat16) h) { return {h, h}; }

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
