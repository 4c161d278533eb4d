/* The HIP runtime API and, in a HIP source file, the kernel language. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <stdint.h>
#include <stdlib.h>

#include "hip_runtime_api.h"
#include "../gpucc/language.h"

/* What __builtin_amdgcn_make_buffer_rsrc gives. */
typedef unsigned __amdgpu_buffer_rsrc_t __attribute__((vector_size(16)));

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, sharedBytes, stream, ...) \
  do {                                                                    \
    kernel<<<(grid), (block), (sharedBytes), (stream)>>>(__VA_ARGS__);    \
  } while (0)

#define __hip_ds_swizzle(x, pattern) __hip_ds_swizzle_N<(pattern)>(x)
#define __hip_ds_swizzlef(x, pattern) __hip_ds_swizzlef_N<(pattern)>(x)
#define __hip_move_dpp(x, control, rows, banks, bounded) __hip_move_dpp_N<(control), (rows), (banks), (bounded)>(x)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#endif
