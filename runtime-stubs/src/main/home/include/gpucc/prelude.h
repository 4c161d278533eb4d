/* Read before every CUDA and HIP source file, on both sides. */
#ifndef __GPUCC_PRELUDE_H
#define __GPUCC_PRELUDE_H
#pragma GCC system_header

#include "base.h"
#include "scopes.h"

/* gpucc's NVTX does nothing, so CCCL need not read its wrappers. */
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif

#ifdef __CUDACC__
#include "../cuda_runtime.h"
#elif defined(__GPUCC_HOST__)
#include "hip_implied.h"
#endif

#endif
