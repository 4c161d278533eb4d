/* The graph nodes whose parameters CUDA and HIP put in different orders, which programs rely on. */
#include "runtime.h"

static hipError_t prepare_node(const hipKernelNodeParams *node) {
  return node ? prepare_launch(node->func, node->gridDim, node->blockDim) : hipErrorInvalidValue;
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count,
                                 const hipKernelNodeParams *launch) {
  hipError_t status = prepare_node(launch);
  return record(status != hipSuccess ? status : backend.hipGraphAddKernelNode(node, graph, after, count, launch));
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipKernelNodeParams *launch) {
  hipError_t status = prepare_node(launch);
  return record(status != hipSuccess ? status : backend.hipGraphExecKernelNodeSetParams(executable, node, launch));
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count,
                                 const hipMemsetParams *fill) {
  hipError_t status = ready();
  return record(status != hipSuccess ? status : backend.hipGraphAddMemsetNode(node, graph, after, count, fill));
}

#define AS_HIP_LAUNCH(p) \
  (p ? &(hipKernelNodeParams){p->blockDim, p->extra, p->func, p->gridDim, p->kernelParams, p->sharedMemBytes} : NULL)

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                   const cudaKernelNodeParams *launch) {
  return (cudaError_t)hipGraphAddKernelNode(node, graph, after, count, AS_HIP_LAUNCH(launch));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node, const cudaKernelNodeParams *launch) {
  return (cudaError_t)hipGraphExecKernelNodeSetParams(executable, node, AS_HIP_LAUNCH(launch));
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count,
                                   const cudaMemsetParams *fill) {
  if (!fill) return (cudaError_t)record(hipErrorInvalidValue);
  hipMemsetParams same = {fill->dst, fill->elementSize, fill->height, fill->pitch, fill->value, fill->width};
  return (cudaError_t)hipGraphAddMemsetNode(node, graph, after, count, &same);
}
