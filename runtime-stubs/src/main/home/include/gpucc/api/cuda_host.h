/* The part of CUDA's runtime API that only host code needs. */
#include "cuda_host_enums.h"

#define cudaCreateTextureObject cudaCreateTextureObject_v1
#define cudaCreateSurfaceObject cudaCreateSurfaceObject_v1
#define cudaFuncGetAttributes cudaFuncGetAttributes_v2
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v2

typedef struct cudaUUID_t {
  char bytes[16];
} cudaUUID_t, CUuuid;
typedef struct ihipModuleSymbol_t *cudaFunction_t, *cudaKernel_t;
typedef struct ihipModule_t *cudaLibrary_t;

#include "common_records.h"

typedef struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
} cudaKernelNodeParams, cudaKernelNodeParamsV2;

typedef struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} cudaMemsetParams, cudaMemsetParamsV2;

typedef struct cudaGraphInstantiateParams {
  unsigned long long flags;
  cudaStream_t uploadStream;
  cudaGraphNode_t errNode_out;
  cudaGraphInstantiateResult result_out;
} cudaGraphInstantiateParams;

typedef cudaHostNodeParams cudaHostNodeParamsV2;
typedef cudaMemAllocNodeParams cudaMemAllocNodeParamsV2;

#include "cuda_incomplete.h"
#include "host_records.h"
#include "declarations.h"

static __inline__ cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
static __inline__ cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }

#ifdef __cplusplus
#include "cuda_overloads.h"
#endif
