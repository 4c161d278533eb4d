/* NVTX's names for the driver API's objects. */
#pragma once
#pragma GCC system_header
#include "../cuda.h"
#include "nvToolsExt.h"

__GPUCC_NVTX_TEXT(void, NameCuDevice, CUdevice __device, )
__GPUCC_NVTX_TEXT(void, NameCuContext, CUcontext __context, )
__GPUCC_NVTX_TEXT(void, NameCuStream, CUstream __stream, )
__GPUCC_NVTX_TEXT(void, NameCuEvent, CUevent __event, )

#define nvtxNameCuDevice __GPUCC_NVTX_NATIVE(NameCuDevice)
#define nvtxNameCuContext __GPUCC_NVTX_NATIVE(NameCuContext)
#define nvtxNameCuStream __GPUCC_NVTX_NATIVE(NameCuStream)
#define nvtxNameCuEvent __GPUCC_NVTX_NATIVE(NameCuEvent)
