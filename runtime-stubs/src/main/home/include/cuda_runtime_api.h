/* The CUDA runtime API. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__

#include "gpucc/api/cuda_markers.h"
#include "vector_types.h"

#define CUDART_VERSION 12040
#define __CUDART_API_VERSION CUDART_VERSION

/* The handles are HIP's. Other libraries declare them by these tags, without this header. */
#define CUstream_st ihipStream_t
#define CUevent_st ihipEvent_t
#define CUgraph_st ihipGraph
#define CUgraphExec_st hipGraphExec
#define CUgraphNode_st hipGraphNode
#define CUfunc_st ihipModuleSymbol_t
#define CUmod_st ihipModule_t
#define CUmemPoolHandle_st ihipMemPoolHandle_t
#define CUuuid_st cudaUUID_t

typedef hipStream_t cudaStream_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

typedef enum cudaError {
#define __GPUCC_ROW(name, value) name = value,
#include "gpucc/api/cuda_errors.def"
#undef __GPUCC_ROW
} cudaError_t;

#include "gpucc/api/cuda_constants.h"

#include "gpucc/api/begin.h"
#include "gpucc/api/types.h"
#ifndef __GPUCC_DEVICE__
#include "gpucc/api/cuda_host.h"
#endif
#include "gpucc/api/end.h"

#endif
