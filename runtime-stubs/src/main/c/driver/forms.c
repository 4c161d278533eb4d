#include "forms.h"

#include "../api/allocations.h"
#include "../api/properties.h"

hipMemcpy3DParms *copy_node(const CUDA_MEMCPY3D *copy, hipMemcpy3DParms *room) { return copy_parameters(COPY_3D(copy), room) ? NULL : room; }

/* The other kinds have one layout, and some of them take results. */
hipGraphNodeParams *node_parameters(CUgraphNodeParams *p, hipGraphNodeParams *room) {
  if (!p || p->type > CU_GRAPH_NODE_TYPE_MEMSET) return (hipGraphNodeParams *)p;
  const CUDA_KERNEL_NODE_PARAMS *launch = &p->kernel;
  const CUDA_MEMSET_NODE_PARAMS_v2 *f = &p->memset;
  *room = (hipGraphNodeParams){(hipGraphNodeType)p->type};
  if (p->type == CU_GRAPH_NODE_TYPE_KERNEL) room->kernel = *KERNEL_NODE(launch);
  if (p->type == CU_GRAPH_NODE_TYPE_MEMSET) room->memset = (hipMemsetParams){(void *)f->dst, f->elementSize, f->height, f->pitch, f->value, f->width};
  return p->type != CU_GRAPH_NODE_TYPE_MEMCPY || copy_node(&p->memcpy.copyParams, &room->memcpy.copyParams) ? room : NULL;
}

hipError_t get_kernel_node(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch) {
  hipKernelNodeParams p;
  CUfunction function;
  TRY(api_GraphKernelNodeGetParams(node, &p) ?: api_GetFuncBySymbol(&function, p.func));
  return GIVE(launch, ((CUDA_KERNEL_NODE_PARAMS){function, p.gridDim.x, p.gridDim.y, p.gridDim.z, p.blockDim.x, p.blockDim.y, p.blockDim.z,
                                                 p.sharedMemBytes, p.kernelParams}));
}

static CUmemorytype type_of(hipArray_t array, void *pointer) {
  return array ? CU_MEMORYTYPE_ARRAY : allocation_at(pointer).type == hipMemoryTypeDevice ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
}

hipError_t get_copy_node(CUgraphNode node, CUDA_MEMCPY3D *copy) {
  hipMemcpy3DParms p;
  TRY(api_GraphMemcpyNodeGetParams(node, &p));
  hipArray_t array = p.srcArray ?: p.dstArray;
  if (array) TRY(array_check(array));
  size_t unit = array ? texel_bytes(array->format) : 1;
#define SIDE(s)                                                                                                            \
  p.s##Pos.x * (p.s##Array ? unit : 1), p.s##Pos.y, p.s##Pos.z, 0, type_of(p.s##Array, p.s##Ptr.ptr), p.s##Ptr.ptr,         \
  (CUdeviceptr)p.s##Ptr.ptr, (CUarray)p.s##Array, NULL, p.s##Ptr.pitch, p.s##Ptr.ysize
  return GIVE(copy, ((CUDA_MEMCPY3D){SIDE(src), SIDE(dst), p.extent.width * unit, p.extent.height, p.extent.depth}));
}

hipError_t clear_edges(CUgraphEdgeData *edges, const size_t *count) {
  REQUIRE_VALID(count);
  if (edges) memset(edges, 0, *count * sizeof *edges);
  return hipSuccess;
}

hipError_t describe_device(CUdevprop *properties, int device) {
  cudaDeviceProp p;
  TRY(cuda_GetDeviceProperties(&p, device));
  return GIVE(properties, ((CUdevprop){p.maxThreadsPerBlock, {p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2]},
                                       {p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]}, p.sharedMemPerBlock,
                                       as_attribute(p.totalConstMem), p.warpSize, as_attribute(p.memPitch), p.regsPerBlock, p.clockRate,
                                       p.textureAlignment}));
}

/* Each operation is a barrier already. */
static hipError_t run_operation(CUstream stream, const CUstreamBatchMemOpParams *operation) {
  const __typeof__(operation->waitValue) *o = &operation->waitValue;
  switch (operation->operation) {
  case CU_STREAM_MEM_OP_WAIT_VALUE_32: return api_StreamWaitValue32(stream, (void *)o->address, o->value, CONDITION(o->flags), -1);
  case CU_STREAM_MEM_OP_WAIT_VALUE_64: return api_StreamWaitValue64(stream, (void *)o->address, o->value64, CONDITION(o->flags), -1);
  case CU_STREAM_MEM_OP_WRITE_VALUE_32: return api_StreamWriteValue32(stream, (void *)o->address, o->value, 0);
  case CU_STREAM_MEM_OP_WRITE_VALUE_64: return api_StreamWriteValue64(stream, (void *)o->address, o->value64, 0);
  case CU_STREAM_MEM_OP_BARRIER:
  case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES: return hipSuccess;
  }
  return hipErrorInvalidValue;
}

hipError_t run_batch(CUstream stream, unsigned count, const CUstreamBatchMemOpParams *operations) {
  REQUIRE_VALID(operations);
  for (unsigned i = 0; i < count; i++) TRY(run_operation(stream, &operations[i]));
  return hipSuccess;
}

/* In NVIDIA's library this symbol has the parameters of CUDA 11. */
#undef cuGetProcAddress
EXPORT CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags) {
  return cuGetProcAddress_v2(name, function, version, flags, NULL) ?: *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}
