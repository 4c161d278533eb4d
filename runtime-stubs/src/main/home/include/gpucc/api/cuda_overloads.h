/* CUDA 13's forms of functions that had fewer parameters in CUDA 12. An edge with a port may be taken for a
   whole dependency, so the data of edges is left out. */

#define __GPUCC_RESULT static inline cudaError_t
#define __GPUCC_EDGES(name)                                                                                            \
  __GPUCC_RESULT name(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, const cudaGraphEdgeData *, \
                      size_t count) { return name(graph, from, to, count); }
#define __GPUCC_NEIGHBOURS(name)                                                                             \
  __GPUCC_RESULT name(cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *data, size_t *count) { \
    return __gpuccClearEdges(data, count), name(node, nodes, count);                                         \
  }

extern "C++" {

static inline void __gpuccClearEdges(void *data, const size_t *count) {
  if (data && count) __builtin_memset(data, 0, *count * sizeof(cudaGraphEdgeData));
}

__GPUCC_EDGES(cudaGraphAddDependencies)
__GPUCC_EDGES(cudaGraphRemoveDependencies)
__GPUCC_NEIGHBOURS(cudaGraphNodeGetDependencies)
__GPUCC_NEIGHBOURS(cudaGraphNodeGetDependentNodes)

__GPUCC_RESULT cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, cudaGraphEdgeData *data,
                                 size_t *count) {
  return __gpuccClearEdges(data, count), cudaGraphGetEdges(graph, from, to, count);
}
__GPUCC_RESULT cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                const cudaGraphEdgeData *, size_t count, cudaGraphNodeParams *parameters) {
  return cudaGraphAddNode(node, graph, after, count, parameters);
}
__GPUCC_RESULT cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *state, unsigned long long *id,
                                        cudaGraph_t *graph, const cudaGraphNode_t **after,
                                        const cudaGraphEdgeData **data, size_t *count) {
  return cudaStreamGetCaptureInfo_v3(stream, state, id, graph, after, data, count);
}
template <class __Count>
__GPUCC_RESULT cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after,
                                                   const cudaGraphEdgeData *, __Count count, unsigned flags) {
  return cudaStreamUpdateCaptureDependencies(stream, after, count, flags);
}
__GPUCC_RESULT cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info) {
  info->errorFromNode = 0;
  return cudaGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

template <class T> __GPUCC_RESULT cudaGetKernel(cudaKernel_t *handle, T *kernel) {
  return cudaGetKernel(handle, (const void *)kernel);
}
template <class T> __GPUCC_RESULT cudaFuncGetName(const char **name, T *kernel) {
  return cudaFuncGetName(name, (const void *)kernel);
}

template <class T> void __gpuccDelete(void *object) { delete static_cast<T *>(object); }
template <class T>
__GPUCC_RESULT cudaUserObjectCreate(cudaUserObject_t *handle, T *object, unsigned count, unsigned flags) {
  return cudaUserObjectCreate(handle, object, __gpuccDelete<T>, count, flags);
}
}

#undef __GPUCC_RESULT
#undef __GPUCC_EDGES
#undef __GPUCC_NEIGHBOURS
