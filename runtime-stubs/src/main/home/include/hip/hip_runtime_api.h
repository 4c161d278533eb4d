/* The HIP runtime API, with the ABI of ROCm 6. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include "hip_vector_types.h"
#include "hip_version.h"

#define hipStreamDefault 0
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define HIP_SYMBOL(name) name
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)

typedef enum hipError_t {
#define __GPUCC_ROW(cuda, hip, value, text) hip = value,
#include "../gpucc/api/errors.def"
#undef __GPUCC_ROW
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;

typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
typedef enum hipSurfaceBoundaryMode { hipBoundaryModeZero, hipBoundaryModeTrap, hipBoundaryModeClamp } hipSurfaceBoundaryMode;
#define hipArrayDefault 0
#define hipArrayLayered 1
#define hipArraySurfaceLoadStore 2
#define hipArrayCubemap 4
#define hipArrayTextureGather 8
#define hipCreateTextureObject hipCreateTextureObject_v1
#define hipCreateSurfaceObject hipCreateSurfaceObject_v1

#define __GPUCC_API(name) hip##name
#define __GPUCC_MAKE(name) make_hip##name
#define __GPUCC_PROPERTIES hipDeviceProp_tR0600
#include "../gpucc/api/types.h"

#ifndef __GPUCC_DEVICE__
typedef struct hipKernelNodeParams {
  dim3 blockDim;
  void **extra, *func;
  dim3 gridDim;
  void **kernelParams;
  unsigned sharedMemBytes;
} hipKernelNodeParams;

typedef struct hipMemsetParams {
  void *dst;
  unsigned elementSize;
  size_t height, pitch;
  unsigned value;
  size_t width;
} hipMemsetParams;

#define hipDeviceProp_t hipDeviceProp_tR0600
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
typedef hipLimit hipLimit_t;
typedef hipFuncCache hipFuncCache_t;
typedef hipPointerAttributes hipPointerAttribute_t;
typedef hipUUID_t hipUUID;

#define hipHostMallocDefault 0u
#define hipHostMallocPortable 1u
#define hipHostMallocMapped 2u
#define hipHostMallocWriteCombined 4u
#define hipHostMallocCoherent 0x40000000u
#define hipHostMallocNonCoherent 0x80000000u
#define hipDeviceMallocDefault 0u
#define hipDeviceMallocFinegrained 1u

typedef enum hipFunction_attribute { __GPUCC_FUNCTION_ATTRIBUTES(HIP) } hipFunction_attribute;

/* ROCm ignores them, as there is nothing left to compile when a module is loaded. */
typedef enum hipJitOption {
  hipJitOptionMaxRegisters, hipJitOptionThreadsPerBlock, hipJitOptionWallTime, hipJitOptionInfoLogBuffer,
  hipJitOptionInfoLogBufferSizeBytes, hipJitOptionErrorLogBuffer, hipJitOptionErrorLogBufferSizeBytes,
  hipJitOptionOptimizationLevel
} hipJitOption;

typedef enum hipDeviceAttribute_t {
#define __GPUCC_CUDA_ROW(name, driver, value, property)
#define __GPUCC_HIP_ROW(name, value, property) name = value,
#include "../gpucc/api/attributes.def"
  hipDeviceAttributeClockInstructionRate = 10000,
  hipDeviceAttributeWallClockRate = 10017
} hipDeviceAttribute_t;

#define __GPUCC_DECLARES_HIP
#include "../gpucc/api/declarations.h"
#undef __GPUCC_DECLARES_HIP

#ifdef __cplusplus
extern "C++" template <class T> inline hipError_t hipHostMalloc(T **pointer, size_t size, unsigned flags = 0) {
  return hipHostMalloc((void **)pointer, size, flags);
}
#endif
#endif

#undef __GPUCC_API
#undef __GPUCC_MAKE
#undef __GPUCC_PROPERTIES

#endif
