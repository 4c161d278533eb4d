/* The functions whose CUDA form is not HIP's. */
#include "properties.h"
#include "registry.h"

/* CUDA programs see 32-lane warps, and the compute capability that they were compiled for. */
hipError_t cuda_GetDeviceProperties(cudaDeviceProp *properties, int device) {
  TRY(api_GetDevicePropertiesR0600((hipDeviceProp_t *)properties, device));
  int architecture = registry_architecture();
  properties->warpSize = 32;
  properties->major = architecture / 100;
  properties->minor = architecture / 10 % 10;
  return hipSuccess;
}

/* The driver API's attributes have the same numbers. The others are about features that no AMD GPU has. */
hipError_t cuda_DeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp p;
  TRY(cuda_GetDeviceProperties(&p, device));
  REQUIRE_VALID(attribute > 0 && attribute < cudaDevAttrMax);
  switch ((int)attribute) {
#define CUDA(name, property) \
  case cudaDevAttr##name: return GIVE(value, as_attribute(p.property));
#define HIP(name, property)
#include "attributes.def"
  case CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED:
    return api_DeviceGetAttribute(value, hipDeviceAttributeVirtualMemoryManagementSupported, device);
  case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
  case cudaDevAttrHostMemoryPoolsSupported:
  case cudaDevAttrMemSyncDomainCount: return GIVE(value, 1);
  default: return GIVE(value, 0);
  }
}

/* Every device has the capability that the program was compiled for. */
hipError_t cuda_ChooseDevice(int *device, const cudaDeviceProp *wanted) {
  REQUIRE_VALID(wanted);
  hipDeviceProp_t rest = *(const hipDeviceProp_t *)wanted;
  rest.major = rest.minor = 0;
  return api_ChooseDeviceR0600(device, &rest);
}

hipError_t cuda_RuntimeGetVersion(int *version) { return GIVE(version, CUDART_VERSION); }
hipError_t cuda_DriverGetVersion(int *version) { return GIVE(version, CUDART_VERSION); }

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int from, int to) {
  if (attribute == cudaDevP2PAttrOnlyPartialNativeAtomicSupported) attribute = cudaDevP2PAttrNativeAtomicSupported;
  return (cudaError_t)hipDeviceGetP2PAttribute(value, attribute - cudaDevP2PAttrPerformanceRank, from, to);
}

/* CUDA's structure goes on after HIP's, with members about clusters. */
cudaError_t cudaFuncGetAttributes_v2(cudaFuncAttributes *attributes, const void *kernel) {
  if (attributes) *attributes = (cudaFuncAttributes){0};
  return (cudaError_t)hipFuncGetAttributes((hipFuncAttributes *)attributes, kernel);
}
PER_THREAD_FORM(cudaError_t, cudaFuncGetAttributes_v2, (cudaFuncAttributes *attributes, const void *kernel), (attributes, kernel))

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return (cudaError_t)hipGraphKernelNodeCopyAttributes(from, to);
}

/* These structures have their members in different orders, which programs rely on. */

#define LAUNCH_AS(type, p)                                                                                           \
  (type){.func = (p)->func, .gridDim = (p)->gridDim, .blockDim = (p)->blockDim, .sharedMemBytes = (p)->sharedMemBytes, \
         .kernelParams = (p)->kernelParams, .extra = (p)->extra}
#define FILL_AS(type, p) \
  (type){.dst = (p)->dst, .pitch = (p)->pitch, .value = (p)->value, .elementSize = (p)->elementSize, .width = (p)->width, .height = (p)->height}

#define FORMS(Kind, Parameters, AS)                                                                                          \
  cudaError_t cudaGraphAdd##Kind##Node(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count, \
                                       const cuda##Parameters *p) {                                                          \
    return (cudaError_t)hipGraphAdd##Kind##Node(node, graph, after, count, p ? &AS(hip##Parameters, p) : NULL);              \
  }                                                                                                                          \
  cudaError_t cudaGraph##Kind##NodeSetParams(cudaGraphNode_t node, const cuda##Parameters *p) {                              \
    return (cudaError_t)hipGraph##Kind##NodeSetParams(node, p ? &AS(hip##Parameters, p) : NULL);                             \
  }                                                                                                                          \
  cudaError_t cudaGraphExec##Kind##NodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, const cuda##Parameters *p) { \
    return (cudaError_t)hipGraphExec##Kind##NodeSetParams(executable, node, p ? &AS(hip##Parameters, p) : NULL);             \
  }                                                                                                                          \
  cudaError_t cudaGraph##Kind##NodeGetParams(cudaGraphNode_t node, cuda##Parameters *p) {                                    \
    hip##Parameters found;                                                                                                   \
    hipError_t status = hipGraph##Kind##NodeGetParams(node, p ? &found : NULL);                                              \
    if (status == hipSuccess) *p = AS(cuda##Parameters, &found);                                                             \
    return (cudaError_t)status;                                                                                              \
  }
FORMS(Kernel, KernelNodeParams, LAUNCH_AS)
FORMS(Memset, MemsetParams, FILL_AS)

/* The other kinds have one layout, and some of them take results. */
static hipGraphNodeParams *converted(cudaGraphNodeParams *p, hipGraphNodeParams *room) {
  if (!p || (p->type != cudaGraphNodeTypeKernel && p->type != cudaGraphNodeTypeMemset)) return (hipGraphNodeParams *)p;
  room->type = (hipGraphNodeType)p->type;
  if (p->type == cudaGraphNodeTypeKernel) room->kernel = LAUNCH_AS(hipKernelNodeParams, &p->kernel);
  else room->memset = FILL_AS(hipMemsetParams, &p->memset);
  return room;
}
#define CONVERTED(p) converted(p, &(hipGraphNodeParams){0})

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count, cudaGraphNodeParams *p) {
  return (cudaError_t)hipGraphAddNode(node, graph, after, count, CONVERTED(p));
}

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams *p) { return (cudaError_t)hipGraphNodeSetParams(node, CONVERTED(p)); }

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, cudaGraphNodeParams *p) {
  return (cudaError_t)hipGraphExecNodeSetParams(executable, node, CONVERTED(p));
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphInstantiateParams *p) {
  if (!p) return (cudaError_t)record(hipErrorInvalidValue);
  hipGraphInstantiateParams same = {.flags = p->flags, .uploadStream = p->uploadStream};
  hipError_t status = hipGraphInstantiateWithParams(executable, graph, &same);
  p->errNode_out = same.errNode_out;
  p->result_out = (cudaGraphInstantiateResult)same.result_out;
  return (cudaError_t)status;
}
