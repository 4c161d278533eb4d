/* Copies. Each form becomes the copy of a box, which goes by the addresses, as with unified addressing. */
#include "allocations.h"
#include "arrays.h"
#include "capture.h"
#include "registry.h"
#include "services.h"

static hipError_t check_side(struct box box, hipExtent extent, struct allocation allocation) {
  REQUIRE_VALID(box.address);
  REQUIRE(extent.width <= box.pitch, hipErrorInvalidPitchValue);
  size_t span = box_span(box, extent);
  REQUIRE_VALID(span > 0 && (!allocation.start || allocation_holds(allocation, box.address, span)));
  return hipSuccess;
}

static bool is_for_kernels(hipMemoryType type) { return type == hipMemoryTypeDevice || type == hipMemoryTypeManaged; }

/* Like the real runtimes, this forgives a direction that is stated the wrong way round. It refuses
   a side that is said to be the device's and is no memory at all. */
static hipError_t checked(struct box to, struct box from, hipExtent extent, hipMemcpyKind kind, struct work *work) {
  if (kind == hipMemcpyDeviceToDeviceNoCU) kind = hipMemcpyDeviceToDevice;
  REQUIRE(kind <= hipMemcpyDefault, hipErrorInvalidMemcpyDirection);
  *work = (struct work){COPY};
  if (extent_is_empty(extent)) return hipSuccess;
  bool to_device = kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice;
  bool from_device = kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice;
  struct allocation target = (to_device ? allocation_on_device : allocation_at)(to.address);
  struct allocation source = (from_device ? allocation_on_device : allocation_at)(from.address);
  TRY(check_side(to, extent, target));
  TRY(check_side(from, extent, source));
  REQUIRE_VALID(!to_device || target.start || is_for_kernels(source.type));
  REQUIRE_VALID(!from_device || source.start || is_for_kernels(target.type));
  extent = boxes_merge(&to, &from, extent);
  work->copy = (struct copy){to, from, extent, target.type, source.type, target.origin == MAPPED || source.origin == MAPPED};
  return hipSuccess;
}

static hipError_t copy_of_bytes(void *to, const void *from, size_t size, hipMemcpyKind kind, struct work *work) {
  return checked(box_of_rows(to, size), box_of_rows(from, size), (hipExtent){size, 1, 1}, kind, work);
}

/* A side is an array or a pointer. Positions in an array count texels. */
static hipError_t side_of(hipArray_t array, hipPitchedPtr pointer, hipPos corner, hipExtent bytes, struct box *box) {
  if (!array) return *box = box_at(pointer, corner), hipSuccess;
  REQUIRE_VALID(!pointer.ptr && corner.x <= MAX_ARRAY_SIZE);
  corner.x *= texel_bytes(array->format);
  return array_box(array, corner, bytes, box);
}

/* With an array on either side, the extent counts texels too. */
hipError_t copy_of_box(const hipMemcpy3DParms *p, struct work *work) {
  REQUIRE_VALID(p);
  hipArray_t array = p->srcArray ?: p->dstArray;
  hipExtent bytes = p->extent;
  if (array) {
    TRY(array_check(array) ?: array_check(p->dstArray ?: array));
    REQUIRE_VALID(bytes.width <= MAX_ARRAY_SIZE && texel_bytes(array->format) == texel_bytes((p->dstArray ?: array)->format));
    bytes.width *= texel_bytes(array->format);
  }
  struct box to, from;
  TRY(side_of(p->dstArray, p->dstPtr, p->dstPos, bytes, &to));
  TRY(side_of(p->srcArray, p->srcPtr, p->srcPos, bytes, &from));
  return checked(to, from, bytes, p->kind, work);
}

/* If it must find the direction of rows itself, ROCm 6.0 counts an offset into pinned or managed memory twice. */
static hipMemcpyKind direction_of_rows(const struct copy *copy) {
  if (copy->from_type == hipMemoryTypeUnregistered) {
    return copy->to_type == hipMemoryTypeUnregistered ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  }
  return copy->to_type == hipMemoryTypeUnregistered ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

static hipError_t copy_pieces(char *to, char *from, const struct copy *copy, hipStream_t stream) {
  for (size_t y = 0; y < copy->extent.height; y++, to += copy->to.pitch, from += copy->from.pitch) {
    for (size_t done = 0, size; done < copy->extent.width; done += size) {
      size = allocation_piece(to + done, allocation_piece(from + done, copy->extent.width - done));
      TRY(backend.hipMemcpyAsync(to + done, from + done, size, hipMemcpyDefault, stream));
    }
  }
  return hipSuccess;
}

static hipError_t copy_slice(char *to, char *from, const struct copy *copy, hipStream_t stream) {
  hipExtent extent = copy->extent;
  size_t to_span = box_span(copy->to, extent), from_span = box_span(copy->from, extent);
  if (copy->in_mappings && (allocation_piece(to, to_span) < to_span || allocation_piece(from, from_span) < from_span)) {
    return copy_pieces(to, from, copy, stream);
  }
  if (extent.height == 1) return backend.hipMemcpyAsync(to, from, extent.width, hipMemcpyDefault, stream);
  return backend.hipMemcpy2DAsync(to, copy->to.pitch, from, copy->from.pitch, extent.width, extent.height, direction_of_rows(copy), stream);
}

hipError_t copy_run(const struct copy *copy, struct stream *stream) {
  hipExtent extent = copy->extent;
  for (size_t z = 0; z < extent.depth; z++) {
    char *to = copy->to.address + z * copy->to.slice_pitch, *from = copy->from.address + z * copy->from.slice_pitch;
    hipError_t status = copy_slice(to, from, copy, stream->handle);
    if (status != hipSuccess) return settle(stream->device, status);
  }
  return hipSuccess;
}

enum waiting { ASYNC, BLOCKING };

/* When a copy returns, by CUDA's "API synchronization behavior". A device takes a source in
   pageable memory before it returns, but ROCm may pin rows of it and read them later. */
static bool must_wait(const struct copy *copy, enum waiting waiting) {
  if (extent_is_empty(copy->extent)) return false;
  if (waiting == BLOCKING) return copy->to_type != hipMemoryTypeDevice || copy->from_type != hipMemoryTypeDevice;
  if (copy->from_type == hipMemoryTypeUnregistered && copy->extent.height > 1) return true;
  return copy->to_type == hipMemoryTypeUnregistered || (!is_for_kernels(copy->to_type) && !is_for_kernels(copy->from_type));
}

/* `status` is that of making `work`. */
static hipError_t start(hipError_t status, const struct work *work, hipStream_t handle, enum waiting waiting) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  TRY(status);
  if (waiting == BLOCKING) TRY(capture_forbid_stream_wait(stream));
  TRY(submit(stream, work));
  return !stream->capture && must_wait(&work->copy, waiting) ? stream_wait(stream) : hipSuccess;
}

static hipError_t copy_bytes(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream, enum waiting waiting) {
  struct work work;
  return start(copy_of_bytes(to, from, size, kind, &work), &work, stream, waiting);
}

hipError_t api_MemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
  return copy_bytes(to, from, size, kind, stream, BLOCKING);
}

hipError_t api_MemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
  return copy_bytes(to, from, size, kind, stream, ASYNC);
}

hipError_t api_Memcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
  return copy_bytes(to, from, size, kind, NULL, BLOCKING);
}

#define DIRECTED(name, source_type, kind)                                                      \
  hipError_t api_##name(void *to, source_type from, size_t size) {                             \
    return copy_bytes(to, from, size, kind, NULL, BLOCKING);                                   \
  }                                                                                            \
  hipError_t api_##name##Async(void *to, source_type from, size_t size, hipStream_t stream) {  \
    return copy_bytes(to, from, size, kind, stream, ASYNC);                                    \
  }
DIRECTED(MemcpyHtoD, const void *, hipMemcpyHostToDevice)
DIRECTED(MemcpyDtoH, hipDeviceptr_t, hipMemcpyDeviceToHost)
DIRECTED(MemcpyDtoD, hipDeviceptr_t, hipMemcpyDeviceToDevice)

hipError_t api_MemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size, hipStream_t stream) {
  TRY(device_check(to_device));
  TRY(device_check(from_device));
  return api_MemcpyDtoDAsync(to, (void *)from, size, stream);
}

static hipError_t synchronize(int device) {
  TRY(device_check(device));
  ON_DEVICE(device);
  return api_DeviceSynchronize();
}

/* CUDA orders it with all work on both devices and on the current one. */
hipError_t api_MemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
  TRY(synchronize(to_device));
  TRY(synchronize(from_device));
  TRY(api_MemcpyDtoD(to, (void *)from, size));
  return api_DeviceSynchronize();
}

hipError_t api_Memcpy3DPeerAsync(const hipMemcpy3DPeerParms *p, hipStream_t stream) {
  REQUIRE_VALID(p);
  TRY(device_check(p->srcDevice) ?: device_check(p->dstDevice));
  hipMemcpy3DParms copy = {p->srcArray, p->srcPos, p->srcPtr, p->dstArray, p->dstPos, p->dstPtr, p->extent, hipMemcpyDeviceToDevice};
  return api_Memcpy3DAsync(&copy, stream);
}

hipError_t api_Memcpy3DPeer(const hipMemcpy3DPeerParms *p) {
  REQUIRE_VALID(p);
  return synchronize(p->dstDevice) ?: synchronize(p->srcDevice) ?: api_Memcpy3DPeerAsync(p, NULL) ?: api_DeviceSynchronize();
}

static hipError_t copy_rows(struct box to, struct box from, size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream,
                            enum waiting waiting) {
  struct work work;
  return start(checked(to, from, (hipExtent){width, height, 1}, kind, &work), &work, stream, waiting);
}

hipError_t api_Memcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                        hipMemcpyKind kind) {
  return copy_rows(box_of_rows(to, to_pitch), box_of_rows(from, from_pitch), width, height, kind, NULL, BLOCKING);
}

hipError_t api_Memcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                             hipMemcpyKind kind, hipStream_t stream) {
  return copy_rows(box_of_rows(to, to_pitch), box_of_rows(from, from_pitch), width, height, kind, stream, ASYNC);
}

hipError_t api_Memcpy3D(const hipMemcpy3DParms *copy) {
  struct work work;
  return start(copy_of_box(copy, &work), &work, NULL, BLOCKING);
}

hipError_t api_Memcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t stream) {
  struct work work;
  return start(copy_of_box(copy, &work), &work, stream, ASYNC);
}

hipError_t symbol_part(const void *symbol, size_t offset, size_t size, hipMemcpyKind kind, hipMemcpyKind direction, char **address) {
  size_t whole;
  TRY(registry_variable(symbol, (void **)address, &whole));
  REQUIRE_VALID(offset <= whole && size <= whole - offset);
  REQUIRE(kind == direction || kind == hipMemcpyDeviceToDevice || kind == hipMemcpyDefault, hipErrorInvalidMemcpyDirection);
  *address += offset;
  return hipSuccess;
}

static hipError_t to_symbol(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind,
                            hipStream_t stream, enum waiting waiting) {
  char *to;
  TRY(symbol_part(symbol, offset, size, kind, hipMemcpyHostToDevice, &to));
  return copy_bytes(to, from, size, kind, stream, waiting);
}

static hipError_t from_symbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind, hipStream_t stream,
                              enum waiting waiting) {
  char *from;
  TRY(symbol_part(symbol, offset, size, kind, hipMemcpyDeviceToHost, &from));
  return copy_bytes(to, from, size, kind, stream, waiting);
}

hipError_t api_MemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind) {
  return to_symbol(symbol, from, size, offset, kind, NULL, BLOCKING);
}

hipError_t api_MemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind,
                                   hipStream_t stream) {
  return to_symbol(symbol, from, size, offset, kind, stream, ASYNC);
}

hipError_t api_MemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
  return from_symbol(to, symbol, size, offset, kind, NULL, BLOCKING);
}

hipError_t api_MemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind,
                                     hipStream_t stream) {
  return from_symbol(to, symbol, size, offset, kind, stream, ASYNC);
}
