/* What every CUDA and HIP header needs: the execution-space words, dim3 and the stream type. */
#ifndef __GPUCC_BASE_H
#define __GPUCC_BASE_H

#include <stddef.h>

#if defined(__GPUCC_DEVICE__) || defined(__GPUCC_HOST__)
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#endif

/* On the host __noinline__ is no macro, because libstdc++ writes __attribute__((__noinline__)). The host
   rewriter treats it as a keyword, and acts on the attributes above and removes them. */
#ifdef __GPUCC_DEVICE__
#define __noinline__ __attribute__((noinline))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __launch_bounds__(...)
#endif

#ifdef __cplusplus
#define __forceinline__ inline __attribute__((always_inline))
#else
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif

#ifdef __GPUCC_HOST__
#include "host_markers.h"
#endif

#if (defined(__GPUCC_DEVICE__) || defined(__GPUCC_HOST__)) && defined(__cplusplus)
#include "lambda_traits.h"
#include "closures.h"
#endif

#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __grid_constant__

#ifdef __cplusplus
#define __GPUCC_DEFAULT(value) = value
#define __GPUCC_ANY_ARGUMENTS (...)
#define __GPUCC_BEGIN_C extern "C" {
#define __GPUCC_END_C }
#else
#define __GPUCC_DEFAULT(value)
#if __STDC_VERSION__ > 201710L
#define __GPUCC_ANY_ARGUMENTS (...)
#else
#define __GPUCC_ANY_ARGUMENTS ()
#endif
#define __GPUCC_BEGIN_C
#define __GPUCC_END_C
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __GPUCC_CONSTEXPR constexpr
#else
#define __GPUCC_CONSTEXPR
#endif

/* Where stream 0 is to be each thread's own stream, every function has a second symbol. The
   postfix is the one that ROCm's objects ask for. */
#define __GPUCC_QUOTED(name) #name
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define __GPUCC_FOR_DEFAULT_STREAM(name) __asm__(__GPUCC_QUOTED(name) "_spt")
#else
#define __GPUCC_FOR_DEFAULT_STREAM(name)
#endif

typedef struct ihipStream_t *hipStream_t;

#endif
