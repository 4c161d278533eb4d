/* Read before every CUDA and HIP source file, on both sides. */
#ifndef __GPUCC_PRELUDE_H
#define __GPUCC_PRELUDE_H
#pragma GCC system_header

#include "base.h"

#ifdef __CUDACC__
#include "../cuda_runtime.h"
#endif

#endif
