/* The core of CUDA's driver API. Many programs include this header only for the runtime API. */
#ifndef __GPUCC_CUDA_H
#define __GPUCC_CUDA_H

#include <stdint.h>
#include <stdlib.h>

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI

#define CU_STREAM_LEGACY cudaStreamLegacy
#define CU_STREAM_PER_THREAD cudaStreamPerThread

/* These are HIP's values, so one reader serves both. */
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define CU_LAUNCH_PARAM_END ((void *)3)

typedef unsigned long long CUdeviceptr;

#ifndef __GPUCC_DEVICE__
typedef int CUdevice;
typedef struct CUctx_st *CUcontext;
typedef struct ihipModule_t *CUmodule;
typedef struct ihipModuleSymbol_t *CUfunction;
typedef cudaStream_t CUstream;
typedef cudaEvent_t CUevent;

typedef enum cudaError_enum {
#define __GPUCC_ROW(name, value) name = value,
#include "gpucc/api/driver_errors.def"
#undef __GPUCC_ROW
} CUresult;

typedef enum CUdevice_attribute_enum {
#define __GPUCC_CUDA_ROW(name, driver, value, property) CU_DEVICE_ATTRIBUTE_##driver = value,
#define __GPUCC_HIP_ROW(name, value, property)
#include "gpucc/api/attributes.def"
  CU_DEVICE_ATTRIBUTE_MAX = cudaDevAttrMax
} CUdevice_attribute;

typedef enum CUfunction_attribute_enum { __GPUCC_FUNCTION_ATTRIBUTES(CU) } CUfunction_attribute;

enum {
  CU_CTX_SCHED_AUTO = 0, CU_CTX_SCHED_SPIN = 1, CU_CTX_SCHED_YIELD = 2, CU_CTX_SCHED_BLOCKING_SYNC = 4, CU_CTX_MAP_HOST = 8,
  CU_STREAM_DEFAULT = 0, CU_STREAM_NON_BLOCKING = 1,
  CU_EVENT_DEFAULT = 0, CU_EVENT_BLOCKING_SYNC = 1, CU_EVENT_DISABLE_TIMING = 2,
  CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST = 2,
  CU_MEMHOSTALLOC_PORTABLE = 1, CU_MEMHOSTALLOC_DEVICEMAP = 2, CU_MEMHOSTALLOC_WRITECOMBINED = 4
};

__GPUCC_BEGIN_C
#define __GPUCC_ROW(name, parameters, action) CUresult cu##name parameters __GPUCC_FOR_DEFAULT_STREAM(cu##name);
#include "gpucc/api/driver.def"
#undef __GPUCC_ROW
__GPUCC_END_C
#endif

#endif
