#pragma once
#define __CUDA_FP8_H__
#include "cuda_bf16.h"
#define __GPUCC_FP8_CONSTANT(name) __NV_##name
#include "gpucc/small_float/fp8.h"

#ifdef __cplusplus
/* The block scales of CUDA 12.8, which gpucc lacks. */
struct __nv_fp8_e8m0;
struct __nv_fp8x2_e8m0;
struct __nv_fp8x4_e8m0;
template <class... A> int __nv_cvt_bfloat162raw_to_e8m0x2(A...) = delete;
template <class... A> int __nv_cvt_bfloat16raw_to_e8m0(A...) = delete;
template <class... A> int __nv_cvt_double2_to_e8m0x2(A...) = delete;
template <class... A> int __nv_cvt_double_to_e8m0(A...) = delete;
template <class... A> int __nv_cvt_e8m0_to_bf16raw(A...) = delete;
template <class... A> int __nv_cvt_e8m0x2_to_bf162raw(A...) = delete;
template <class... A> int __nv_cvt_float2_to_e8m0x2(A...) = delete;
template <class... A> int __nv_cvt_float_to_e8m0(A...) = delete;
#endif
