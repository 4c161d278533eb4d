/* The functions whose CUDA form is not HIP's. */
#include "properties.h"
#include "registry.h"

/* CUDA programs see 32-lane warps, and the compute capability that they were compiled for. */
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  hipError_t status = hipGetDevicePropertiesR0600((hipDeviceProp_t *)properties, device);
  if (status == hipSuccess) {
    int architecture = registry_architecture();
    properties->warpSize = 32;
    properties->major = architecture / 100;
    properties->minor = architecture / 10 % 10;
  }
  return (cudaError_t)status;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  cudaError_t status = cudaGetDeviceProperties(&properties, device);
  if (status != cudaSuccess) return status;
  switch (value ? attribute : cudaDevAttrMax) {
#define __GPUCC_CUDA_ROW(name, driver, number, property) \
  case name: *value = as_attribute(properties.property); return cudaSuccess;
#define __GPUCC_HIP_ROW(name, value, property)
#include <gpucc/api/attributes.def>
  default:
    return (cudaError_t)record(hipErrorInvalidValue);
  }
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  if (!version) return (cudaError_t)record(hipErrorInvalidValue);
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version) { return cudaRuntimeGetVersion(version); }

/* The parameters of these nodes come in different orders, which programs rely on. */

#define AS_HIP_LAUNCH(p) \
  (p ? &(hipKernelNodeParams){p->blockDim, p->extra, p->func, p->gridDim, p->kernelParams, p->sharedMemBytes} : NULL)
#define AS_HIP_FILL(p) (p ? &(hipMemsetParams){p->dst, p->elementSize, p->height, p->pitch, p->value, p->width} : NULL)

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                   const cudaKernelNodeParams *launch) {
  return (cudaError_t)hipGraphAddKernelNode(node, graph, after, count, AS_HIP_LAUNCH(launch));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, const cudaKernelNodeParams *launch) {
  return (cudaError_t)hipGraphExecKernelNodeSetParams(executable, node, AS_HIP_LAUNCH(launch));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                   const cudaMemsetParams *fill) {
  return (cudaError_t)hipGraphAddMemsetNode(node, graph, after, count, AS_HIP_FILL(fill));
}
