/* Copies as the driver API describes them, and batches of copies. Each becomes an ordinary copy. */
#include "arrays.h"
#include "streams.h"

/* One side of a copy. A pitch or a height of 0 leaves no gap. */
static hipError_t side(hipMemoryType type, const void *host, void *device, hipArray_t given, hipPos corner, size_t pitch, size_t height,
                       hipExtent bytes, hipArray_t *array, hipPos *position, hipPitchedPtr *pointer) {
  *position = corner;
  if (type == hipMemoryTypeArray) {
    TRY(array_check(*array = given));
    REQUIRE_VALID((corner.x | bytes.width) % texel_bytes(given->format) == 0);
    position->x /= texel_bytes(given->format);
    return hipSuccess;
  }
  REQUIRE_VALID(type == hipMemoryTypeHost || type == hipMemoryTypeDevice || type == hipMemoryTypeManaged || type == hipMemoryTypeUnified);
  *pointer = (hipPitchedPtr){type == hipMemoryTypeHost ? (void *)host : device, pitch ?: corner.x + bytes.width, bytes.width,
                             height ?: corner.y + bytes.height};
  return hipSuccess;
}

hipError_t copy_parameters(const HIP_MEMCPY3D *c, hipMemcpy3DParms *p) {
  REQUIRE_VALID(c && c->srcLOD == 0 && c->dstLOD == 0);
  *p = (hipMemcpy3DParms){.extent = {c->WidthInBytes, c->Height, c->Depth}, .kind = hipMemcpyDefault};
#define SIDE(s)                                                                                                         \
  side(c->s##MemoryType, c->s##Host, c->s##Device, c->s##Array, (hipPos){c->s##XInBytes, c->s##Y, c->s##Z}, c->s##Pitch, \
       c->s##Height, p->extent, &p->s##Array, &p->s##Pos, &p->s##Ptr)
  TRY(SIDE(src) ?: SIDE(dst));
  if (p->srcArray || p->dstArray) p->extent.width /= texel_bytes((p->srcArray ?: p->dstArray)->format);
  return hipSuccess;
}

hipError_t api_DrvMemcpy3D(const HIP_MEMCPY3D *copy) {
  hipMemcpy3DParms p;
  return copy_parameters(copy, &p) ?: api_Memcpy3D(&p);
}

hipError_t api_DrvMemcpy3DAsync(const HIP_MEMCPY3D *copy, hipStream_t stream) {
  hipMemcpy3DParms p;
  return copy_parameters(copy, &p) ?: api_Memcpy3DAsync(&p, stream);
}

#define FLAT_SIDE(s) c->s##XInBytes, c->s##Y, 0, 0, c->s##MemoryType, c->s##Host, c->s##Device, c->s##Array, c->s##Pitch, 0
#define AS_ONE_SLICE (c ? &(HIP_MEMCPY3D){FLAT_SIDE(src), FLAT_SIDE(dst), c->WidthInBytes, c->Height, 1} : NULL)

hipError_t api_MemcpyParam2D(const hip_Memcpy2D *c) { return api_DrvMemcpy3D(AS_ONE_SLICE); }
hipError_t api_MemcpyParam2DAsync(const hip_Memcpy2D *c, hipStream_t stream) { return api_DrvMemcpy3DAsync(AS_ONE_SLICE, stream); }
hipError_t api_DrvMemcpy2DUnaligned(const hip_Memcpy2D *c) { return api_MemcpyParam2D(c); }

hipError_t api_MemcpyHtoA(hipArray_t to, size_t at, const void *from, size_t size) { return api_MemcpyToArray(to, at, 0, from, size, hipMemcpyDefault); }
hipError_t api_MemcpyAtoH(void *to, hipArray_t from, size_t at, size_t size) { return api_MemcpyFromArray(to, from, at, 0, size, hipMemcpyDefault); }
hipError_t api_MemcpyDtoA(hipArray_t to, size_t at, hipDeviceptr_t from, size_t size) { return api_MemcpyHtoA(to, at, from, size); }
hipError_t api_MemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t at, size_t size) { return api_MemcpyAtoH(to, from, at, size); }

hipError_t api_MemcpyHtoAAsync(hipArray_t to, size_t at, const void *from, size_t size, hipStream_t stream) {
  return api_MemcpyToArrayAsync(to, at, 0, from, size, hipMemcpyDefault, stream);
}

hipError_t api_MemcpyAtoHAsync(void *to, hipArray_t from, size_t at, size_t size, hipStream_t stream) {
  return api_MemcpyFromArrayAsync(to, from, at, 0, size, hipMemcpyDefault, stream);
}

hipError_t api_MemcpyAtoA(hipArray_t to, size_t to_at, hipArray_t from, size_t from_at, size_t size) {
  return api_MemcpyArrayToArray(to, to_at, 0, from, from_at, 0, size, hipMemcpyDefault);
}

/* The program may change such a source as soon as the call returns. */
static hipError_t end_batch(hipStream_t stream, bool has_passing_source) { return has_passing_source ? api_StreamSynchronize(stream) : hipSuccess; }

hipError_t cuda_MemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes, size_t count, cudaMemcpyAttributes *attributes,
                                 size_t *firsts, size_t attribute_count, cudaStream_t stream) {
  REQUIRE_VALID(to && from && sizes && attributes && attribute_count > 0);
  bool passing = false;
  for (size_t i = 0; i < attribute_count; i++) passing |= attributes[i].srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall;
  for (size_t i = 0; i < count; i++) TRY(api_MemcpyAsync(to[i], from[i], sizes[i], hipMemcpyDefault, stream));
  return end_batch(stream, passing);
}

static hipError_t operand(cudaMemcpy3DOperand o, cudaExtent extent, size_t unit, hipArray_t *array, hipPos *position, hipPitchedPtr *pointer) {
  REQUIRE_VALID(o.type == cudaMemcpyOperandTypePointer || o.type == cudaMemcpyOperandTypeArray);
  if (o.type == cudaMemcpyOperandTypePointer) {
    *pointer = (hipPitchedPtr){o.op.ptr.ptr, (o.op.ptr.rowLength ?: extent.width) * unit, 0, o.op.ptr.layerHeight ?: extent.height};
  } else {
    *array = (hipArray_t)o.op.array.array;
    *position = (hipPos){o.op.array.offset.x, o.op.array.offset.y, o.op.array.offset.z};
  }
  return hipSuccess;
}

hipError_t cuda_Memcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp *copies, unsigned long long flags, cudaStream_t stream) {
  REQUIRE_VALID(copies && flags == 0);
  bool passing = false;
  for (cudaMemcpy3DBatchOp *c = copies; c < copies + count; c++) {
    hipMemcpy3DParms p = {.extent = {c->extent.width, c->extent.height, c->extent.depth}, .kind = hipMemcpyDefault};
    cudaMemcpy3DOperand *with_array = c->src.type == cudaMemcpyOperandTypeArray ? &c->src : &c->dst;
    hipArray_t array = with_array->type == cudaMemcpyOperandTypeArray ? (hipArray_t)with_array->op.array.array : NULL;
    if (array) TRY(array_check(array));
    size_t unit = array ? texel_bytes(array->format) : 1;
    TRY(operand(c->src, c->extent, unit, &p.srcArray, &p.srcPos, &p.srcPtr) ?: operand(c->dst, c->extent, unit, &p.dstArray, &p.dstPos, &p.dstPtr));
    TRY(api_Memcpy3DAsync(&p, stream));
    passing |= c->srcAccessOrder == cudaMemcpySrcAccessOrderDuringApiCall;
  }
  return end_batch(stream, passing);
}
