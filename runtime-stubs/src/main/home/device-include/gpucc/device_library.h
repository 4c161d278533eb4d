// The device functions that need no #include. gpucc parses and compiles only those that are used.
#pragma once

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;

#include <gpucc/atomics.h>
#include <gpucc/warp.h>
#include <gpucc/block.h>
#include <gpucc/integer_intrinsics.h>
#include <gpucc/simd_intrinsics.h>
#include <gpucc/float_intrinsics.h>
#include <gpucc/memory_intrinsics.h>
#include <gpucc/unsupported.h>
