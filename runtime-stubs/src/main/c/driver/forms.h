/* What the rows of driver.def use, to turn the driver API's arguments into the runtime's. */
#ifndef GPUCC_FORMS_H
#define GPUCC_FORMS_H

#include "../api/arrays.h"

/* Does something in a context, which is the current one if it is null. */
#define IN(context, action)                                                             \
  ({                                                                                    \
    bool is_valid_ = !context || device_check(context_device(context)) == hipSuccess;   \
    ON_DEVICE(context && is_valid_ ? context_device(context) : current_device());       \
    is_valid_ ? action : hipErrorInvalidContext;                                        \
  })

#define ORDINAL(location) (location.type == CU_MEM_LOCATION_TYPE_DEVICE ? location.id : hipCpuDeviceId)

/* A wait sees all earlier writes of other devices, so there is nothing to flush. */
#define CONDITION(flags) (flags & ~CU_STREAM_WAIT_VALUE_FLUSH)

#define FILL_ROWS(unit, stream) fill_rows((hipMemsetParams){(void *)to, unit, height, pitch, value, width}, stream)

static inline hipMemoryType memory_type(CUmemorytype type) {
  return type == CU_MEMORYTYPE_ARRAY ? hipMemoryTypeArray : type == CU_MEMORYTYPE_UNIFIED ? hipMemoryTypeUnified : (hipMemoryType)type;
}

/* Each of these gives null for null. */
#define PLACE(c, s) memory_type((c)->s##MemoryType), (c)->s##Host, (void *)(c)->s##Device, (hipArray_t)(c)->s##Array, (c)->s##Pitch
#define COPY_2D(c) \
  (c ? &(hip_Memcpy2D){c->srcXInBytes, c->srcY, PLACE(c, src), c->dstXInBytes, c->dstY, PLACE(c, dst), c->WidthInBytes, c->Height} : NULL)
#define SIDE_3D(c, s) (c)->s##XInBytes, (c)->s##Y, (c)->s##Z, (c)->s##LOD, PLACE(c, s), (c)->s##Height
#define COPY_3D(c) (c ? &(HIP_MEMCPY3D){SIDE_3D(c, src), SIDE_3D(c, dst), (c)->WidthInBytes, (c)->Height, (c)->Depth} : NULL)
#define COPY_NODE(c) copy_node(c, &(hipMemcpy3DParms){0})
#define GRID(p) {(p)->gridDimX, (p)->gridDimY, (p)->gridDimZ}
#define BLOCK(p) {(p)->blockDimX, (p)->blockDimY, (p)->blockDimZ}
#define CONFIG(p) (p ? &(hipLaunchConfig_t){GRID(p), BLOCK(p), p->sharedMemBytes, p->hStream, (hipLaunchAttribute *)p->attrs, p->numAttrs} : NULL)
#define KERNEL_NODE(p) \
  (p ? &(hipKernelNodeParams){BLOCK(p), (p)->extra, (p)->func ?: (p)->kern, GRID(p), (p)->kernelParams, (p)->sharedMemBytes} : NULL)

/* Does something with `converted`, the runtime's form of a node's parameters. */
#define WITH_NODE(parameters, action)                                                    \
  ({                                                                                     \
    hipGraphNodeParams room_, *converted = node_parameters(parameters, &room_);          \
    action;                                                                              \
  })

hipMemcpy3DParms *copy_node(const CUDA_MEMCPY3D *copy, hipMemcpy3DParms *room);
hipGraphNodeParams *node_parameters(CUgraphNodeParams *parameters, hipGraphNodeParams *room);
hipError_t get_kernel_node(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch);
hipError_t get_copy_node(CUgraphNode node, CUDA_MEMCPY3D *copy);
hipError_t clear_edges(CUgraphEdgeData *edges, const size_t *count);
hipError_t describe_device(CUdevprop *properties, int device);
hipError_t run_batch(CUstream stream, unsigned count, const CUstreamBatchMemOpParams *operations);

#endif
