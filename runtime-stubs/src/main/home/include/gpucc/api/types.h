/* The types that CUDA and HIP share, and that device code may name too. Included once per API, with
   __GPUCC_API(name) giving the prefix. Layouts are those of ROCm 6, so calls need no conversion. */

typedef struct ihipEvent_t *__GPUCC_API(Event_t);
typedef struct ihipGraph *__GPUCC_API(Graph_t);
typedef struct hipGraphNode *__GPUCC_API(GraphNode_t);
typedef struct hipGraphExec *__GPUCC_API(GraphExec_t);
typedef struct ihipMemPoolHandle_t *__GPUCC_API(MemPool_t);
typedef void (*__GPUCC_API(HostFn_t))(void *data);
typedef void (*__GPUCC_API(StreamCallback_t))(hipStream_t stream, __GPUCC_API(Error_t) status, void *data);

typedef struct __GPUCC_API(Extent) {
  size_t width, height, depth;
} __GPUCC_API(Extent);

typedef struct __GPUCC_API(Pos) {
  size_t x, y, z;
} __GPUCC_API(Pos);

typedef struct __GPUCC_API(PitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
} __GPUCC_API(PitchedPtr);

#include "texture_types.h"
