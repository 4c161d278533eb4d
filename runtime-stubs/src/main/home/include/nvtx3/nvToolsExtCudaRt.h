/* NVTX's names for the runtime API's objects. */
#pragma once
#pragma GCC system_header
#include "../cuda_runtime_api.h"
#include "nvToolsExt.h"

__GPUCC_NVTX_TEXT(void, NameCudaDevice, int __device, )
__GPUCC_NVTX_TEXT(void, NameCudaStream, cudaStream_t __stream, )
__GPUCC_NVTX_TEXT(void, NameCudaEvent, cudaEvent_t __event, )

#define nvtxNameCudaDevice __GPUCC_NVTX_NATIVE(NameCudaDevice)
#define nvtxNameCudaStream __GPUCC_NVTX_NATIVE(NameCudaStream)
#define nvtxNameCudaEvent __GPUCC_NVTX_NATIVE(NameCudaEvent)
