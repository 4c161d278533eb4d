/* CUDA's driver API. Its structures have NVIDIA's layouts, so that a program may also find it with dlopen. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;
typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject, CUmemGenericAllocationHandle;
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct ihipModule_t *CUmodule, *CUlibrary;
typedef struct ihipModuleSymbol_t *CUfunction, *CUkernel;
typedef struct CUarray_st *CUarray;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef cudaStream_t CUstream;
typedef cudaEvent_t CUevent;
typedef cudaGraph_t CUgraph;
typedef cudaGraphNode_t CUgraphNode;
typedef cudaGraphExec_t CUgraphExec;
typedef cudaMemPool_t CUmemoryPool;

typedef enum cudaError_enum {
#define __GPUCC_ROW(name, value) name = value,
#include "gpucc/api/driver_errors.def"
#undef __GPUCC_ROW
} CUresult;

typedef struct __align__(128) CUtensorMap_st {
  cuuint64_t opaque[16];
} CUtensorMap;

#ifndef __GPUCC_DEVICE__
#include "gpucc/api/driver_host.h"
#endif

#endif
