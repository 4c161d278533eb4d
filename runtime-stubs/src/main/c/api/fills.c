/* Fills. Each form becomes the fill of a box. */
#include "allocations.h"
#include "capture.h"

static hipError_t checked(struct box to, hipExtent extent, unsigned value, unsigned unit, struct work *work) {
  *work = (struct work){FILL};
  if (extent_is_empty(extent)) return hipSuccess;
  struct allocation allocation = allocation_on_device(to.address);
  size_t span = box_span(to, extent);
  REQUIRE_VALID(extent.width <= to.pitch && (uintptr_t)to.address % unit == 0);
  REQUIRE_VALID(allocation.start && span > 0 && allocation_holds(allocation, to.address, span));
  work->fill = (struct fill){to, boxes_merge(&to, &to, extent), value, unit, allocation.type, allocation.origin == MAPPED};
  return hipSuccess;
}

/* The pitch counts only if there are several rows. */
hipError_t fill_of_node(const hipMemsetParams *p, struct work *work) {
  size_t width;
  REQUIRE_VALID(p && (p->elementSize == 1 || p->elementSize == 2 || p->elementSize == 4));
  REQUIRE_VALID(!__builtin_mul_overflow(p->width, p->elementSize, &width));
  return checked(box_of_rows(p->dst, p->height > 1 ? p->pitch : width), (hipExtent){width, p->height, 1}, p->value, p->elementSize, work);
}

static hipError_t fill_row(const struct fill *fill, char *row, hipStream_t stream) {
  for (size_t left = fill->extent.width, size; left > 0; left -= size, row += size) {
    size = fill->in_mappings ? allocation_piece(row, left) : left;
    TRY(fill->unit == 4   ? backend.hipMemsetD32Async(row, fill->value, size / 4, stream)
        : fill->unit == 2 ? backend.hipMemsetD16Async(row, fill->value, size / 2, stream)
                          : backend.hipMemsetD8Async(row, fill->value, size, stream));
  }
  return hipSuccess;
}

/* ROCm's fill of rows ignores the pitch in memory that the host can reach. */
hipError_t fill_run(const struct fill *fill, struct stream *stream) {
  hipExtent extent = fill->extent;
  for (size_t z = 0; z < extent.depth; z++) {
    char *slice = fill->to.address + z * fill->to.slice_pitch;
    if (fill->unit == 1 && extent.height > 1 && fill->type == hipMemoryTypeDevice && !fill->in_mappings) {
      TRY(backend.hipMemset2DAsync(slice, fill->to.pitch, fill->value, extent.width, extent.height, stream->handle));
    } else {
      for (size_t y = 0; y < extent.height; y++) TRY(fill_row(fill, slice + y * fill->to.pitch, stream->handle));
    }
  }
  return hipSuccess;
}

/* A call without a stream passes none, and waits if the host could see the memory. */
static hipError_t start(hipError_t status, const struct work *work, const hipStream_t *handle) {
  struct stream *stream;
  TRY(stream_for_work(handle ? *handle : NULL, &stream));
  TRY(status);
  if (!handle) TRY(capture_forbid_stream_wait(stream));
  TRY(submit(stream, work));
  bool host_sees_it = work->fill.type == hipMemoryTypeHost || work->fill.type == hipMemoryTypeManaged;
  return !handle && host_sees_it ? stream_wait(stream) : hipSuccess;
}

hipError_t fill_rows(hipMemsetParams rows, const hipStream_t *stream) {
  struct work work;
  return start(fill_of_node(&rows, &work), &work, stream);
}

static hipError_t fill_elements(void *to, unsigned value, unsigned unit, size_t count, const hipStream_t *stream) {
  return fill_rows((hipMemsetParams){.dst = to, .elementSize = unit, .height = 1, .value = value, .width = count}, stream);
}

#define ELEMENTS(name, type, unit)                                                                                    \
  hipError_t api_##name(void *to, type value, size_t count) { return fill_elements(to, value, unit, count, NULL); }   \
  hipError_t api_##name##Async(void *to, type value, size_t count, hipStream_t stream) {                              \
    return fill_elements(to, value, unit, count, &stream);                                                            \
  }
ELEMENTS(Memset, int, 1)
ELEMENTS(MemsetD8, unsigned char, 1)
ELEMENTS(MemsetD16, unsigned short, 2)
ELEMENTS(MemsetD32, int, 4)

static hipError_t fill_box(struct box to, int value, hipExtent extent, const hipStream_t *stream) {
  struct work work;
  return start(checked(to, extent, (unsigned char)value, 1, &work), &work, stream);
}

hipError_t api_Memset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return fill_box(box_of_rows(to, pitch), value, (hipExtent){width, height, 1}, NULL);
}

hipError_t api_Memset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
  return fill_box(box_of_rows(to, pitch), value, (hipExtent){width, height, 1}, &stream);
}

hipError_t api_Memset3D(hipPitchedPtr to, int value, hipExtent extent) { return fill_box(box_at(to, (hipPos){0}), value, extent, NULL); }

hipError_t api_Memset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return fill_box(box_at(to, (hipPos){0}), value, extent, &stream);
}
