/* The part of HIP's API that only host code needs. */
#include <stdint.h>

#include "hip_host_enums.h"

#define hipCreateTextureObject hipCreateTextureObject_v1
#define hipCreateSurfaceObject hipCreateSurfaceObject_v1
#define hipTexObjectCreate hipTexObjectCreate_v1
#define hipDeviceProp_t hipDeviceProp_tR0600
#define hipGetDeviceProperties hipGetDevicePropertiesR0600
#define hipChooseDevice hipChooseDeviceR0600

typedef struct hipUUID_t {
  char bytes[16];
} hipUUID_t, hipUUID;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;

#include "common_records.h"
#include "driver_records.h"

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

typedef struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  hipGraphInstantiateResult result_out;
  hipStream_t uploadStream;
} hipGraphInstantiateParams;

#include "hip_incomplete.h"
#include "host_records.h"
typedef hipPointerAttributes hipPointerAttribute_t;

#include "declarations.h"

static __inline__ hipError_t hipExtGetLastError(void) { return hipGetLastError(); }

static __inline__ int hipGetStreamDeviceId(hipStream_t stream) {
  int device;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

#ifdef __cplusplus
extern "C++" template <class T> inline hipError_t hipHostMalloc(T **pointer, size_t size, unsigned flags = 0) {
  return hipHostMalloc((void **)pointer, size, flags);
}
#endif
