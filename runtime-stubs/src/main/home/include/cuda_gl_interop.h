/* gpucc shares no memory with OpenGL. These are declared, so that a program can take its other paths. */
#pragma once
#include <GL/gl.h>

#include "cuda_runtime_api.h"

#ifndef __GPUCC_DEVICE__
typedef enum cudaGLDeviceList {
  cudaGLDeviceListAll = 1,
  cudaGLDeviceListCurrentFrame,
  cudaGLDeviceListNextFrame
} cudaGLDeviceList;
typedef enum cudaGLMapFlags { cudaGLMapFlagsNone, cudaGLMapFlagsReadOnly, cudaGLMapFlagsWriteDiscard } cudaGLMapFlags;

__GPUCC_BEGIN_C
#define __GPUCC_UNSUPPORTED(name) cudaError_t name __GPUCC_ANY_ARGUMENTS;
#include "gpucc/api/cuda_graphics.def"
#undef __GPUCC_UNSUPPORTED
__GPUCC_END_C
#endif
