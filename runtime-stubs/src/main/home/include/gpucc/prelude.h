/* Read before every CUDA and HIP source file, on both sides. */
#ifndef __GPUCC_PRELUDE_H
#define __GPUCC_PRELUDE_H
#pragma GCC system_header

#include "base.h"
#include "scopes.h"

#ifdef __CUDACC__
#include "../cuda_runtime.h"
#elif defined(__GPUCC_HOST__)
#include "hip_implied.h"
#endif

#endif
