/* The CUDA runtime API and, in a CUDA source file, the kernel language. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "gpucc/language.h"

#endif
