/* The functions that go straight to the backend, and those about devices that need a little more. */
#include "runtime.h"

#define FORWARD(symbol, arguments)                                \
  hipError_t status = ready();                                    \
  return record(status != hipSuccess ? status : backend.symbol arguments);

#define __GPUCC_ADAPTED(name, parameters, arguments)
#define __GPUCC_FORWARDED(name, parameters, arguments) \
  hipError_t hip##name parameters { FORWARD(hip##name, arguments) } ALSO_CUDA(name)
#include <gpucc/api/functions.def>
#undef __GPUCC_FORWARDED
#define __GPUCC_FORWARDED(name, parameters, arguments) hipError_t hip##name parameters { FORWARD(hip##name, arguments) }
#include <gpucc/api/hip_functions.def>

hipError_t hipGetDeviceCount(int *count) {
  if (count) *count = 0;
  FORWARD(hipGetDeviceCount, (count))
}
ALSO_CUDA(GetDeviceCount)

hipError_t hipDeviceReset(void) {
  forget_sticky_error();
  heap_forget();
  FORWARD(hipDeviceReset, ())
}
ALSO_CUDA(DeviceReset)

hipError_t hipDeviceSetLimit(hipLimit limit, size_t value) {
  if (limit == hipLimitMallocHeapSize) return record(heap_set_size(value));
  if (limit == hipLimitPrintfFifoSize) return hipSuccess; /* A hint that ROCm would refuse. */
  FORWARD(hipDeviceSetLimit, (limit, value))
}
ALSO_CUDA(DeviceSetLimit)

hipError_t hipDeviceGetLimit(size_t *value, hipLimit limit) {
  if (value && limit != hipLimitStackSize && limit <= hipLimitMallocHeapSize) {
    *value = limit == hipLimitMallocHeapSize ? heap_size() : 1 << 20;
    return hipSuccess;
  }
  FORWARD(hipDeviceGetLimit, (value, limit))
}
ALSO_CUDA(DeviceGetLimit)

/* The one flag makes an event node in a captured graph, which ROCm 6 cannot. */
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return flags == hipEventRecordDefault ? hipEventRecord(event, stream) : record(hipErrorNotSupported);
}
ALSO_CUDA(EventRecordWithFlags)

/* The name under which stored objects may call it. */
EXPORT __typeof__(hipOccupancyMaxPotentialBlockSize) __gpuccBestBlockSize __attribute__((alias("hipOccupancyMaxPotentialBlockSize")));

/* CUDA programs see 32-lane warps and a compute capability that they know. */
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  hipError_t status = hipGetDevicePropertiesR0600((hipDeviceProp_t *)properties, device);
  if (status == hipSuccess) {
    properties->warpSize = 32;
    properties->major = 8;
    properties->minor = 0;
  }
  return (cudaError_t)status;
}

static int clamp(size_t value) { return value > __INT_MAX__ ? __INT_MAX__ : (int)value; }

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  cudaError_t status = cudaGetDeviceProperties(&properties, device);
  if (status != cudaSuccess) return status;
  switch (value ? attribute : cudaDevAttrMax) {
#define __GPUCC_ROW(cuda, driver, cudaValue, hip, hipValue, property) \
  case cuda:                                                          \
    *value = clamp(properties.property);                              \
    return cudaSuccess;
#include <gpucc/api/attributes.def>
#undef __GPUCC_ROW
  default:
    return (cudaError_t)record(hipErrorInvalidValue);
  }
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  hipError_t status = value ? hipGetDevicePropertiesR0600(&properties, device) : record(hipErrorInvalidValue);
  if (status != hipSuccess) return status;
  switch (attribute) {
#define __GPUCC_ROW(cuda, driver, cudaValue, hip, hipValue, property) \
  case hip:                                                           \
    *value = clamp(properties.property);                              \
    return hipSuccess;
#include <gpucc/api/attributes.def>
#undef __GPUCC_ROW
  default:
    return record(backend.hipDeviceGetAttribute(value, attribute, device));
  }
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  if (!version) return (cudaError_t)record(hipErrorInvalidValue);
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }
