/* The HIP runtime API, with the ABI of ROCm 6. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include "../gpucc/api/hip_markers.h"
#include "hip_vector_types.h"
#include "hip_version.h"

typedef enum hipError_t {
#define __GPUCC_ROW(name, value) name = value,
#include "../gpucc/api/hip_errors.def"
#undef __GPUCC_ROW
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorMapBufferObjectFailed = hipErrorMapFailed,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;

#include "../gpucc/api/hip_constants.h"

#define __GPUCC_DECLARES_HIP
#include "../gpucc/api/begin.h"
#include "../gpucc/api/types.h"
#ifndef __GPUCC_DEVICE__
#include "../gpucc/api/hip_host.h"
#endif
#include "../gpucc/api/end.h"

#endif
