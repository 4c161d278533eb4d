/* The CUDA runtime API. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include "vector_types.h"

#define CUDART_VERSION 12040
#define CUDARTAPI
#define CUDART_CB

typedef hipStream_t cudaStream_t;
#define cudaStreamDefault 0
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)

typedef enum cudaError {
#define __GPUCC_ROW(cuda, hip, value, text) cuda = value,
#include "gpucc/api/errors.def"
#undef __GPUCC_ROW
  cudaErrorInvalidHostPointer = 16,
  cudaErrorDevicesUnavailable = 46,
  cudaErrorNotPermitted = 800
} cudaError_t;

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
typedef enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap } cudaSurfaceBoundaryMode;
#define cudaArrayDefault 0
#define cudaArrayLayered 1
#define cudaArraySurfaceLoadStore 2
#define cudaArrayCubemap 4
#define cudaArrayTextureGather 8
#define cudaCreateTextureObject cudaCreateTextureObject_v1
#define cudaCreateSurfaceObject cudaCreateSurfaceObject_v1

#define __GPUCC_API(name) cuda##name
#define __GPUCC_MAKE(name) make_cuda##name
#define __GPUCC_PROPERTIES cudaDeviceProp
#include "gpucc/api/types.h"

#ifndef __GPUCC_DEVICE__
typedef struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
} cudaKernelNodeParams;

typedef struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} cudaMemsetParams;

typedef struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;

#include "gpucc/api/declarations.h"

typedef enum cudaDeviceAttr {
#define __GPUCC_CUDA_ROW(name, driver, value, property) name = value,
#define __GPUCC_HIP_ROW(name, value, property)
#include "gpucc/api/attributes.def"
  cudaDevAttrMax = 148
} cudaDeviceAttr;

enum { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0, cudaSharedmemCarveoutMaxShared = 100 };

__GPUCC_BEGIN_C
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDriverGetVersion(int *version);
__GPUCC_END_C

static __inline__ cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
static __inline__ cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#ifdef __cplusplus
extern "C++" inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info) {
  info->errorFromNode = 0;
  return cudaGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}
#endif
#endif

#undef __GPUCC_API
#undef __GPUCC_MAKE
#undef __GPUCC_PROPERTIES

#endif
