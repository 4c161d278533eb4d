/* Copies and fills of boxes of bytes. */
#include "memory.h"

enum { LONGEST_PATTERN = 128 };

static bool has_no_gaps(struct box box, struct extent extent) {
  return (extent.height == 1 || box.row_pitch == extent.width) && (extent.depth == 1 || box.slice_pitch == extent.width * extent.height);
}

hipError_t box_copy(struct box to, struct box from, struct extent extent, hipStream_t stream) {
  if (has_no_gaps(to, extent) && has_no_gaps(from, extent)) {
    return hipMemcpyAsync(to.start, from.start, extent.width * extent.height * extent.depth, hipMemcpyDefault, stream);
  }
  if (extent.height == 1) {
    return hipMemcpy2DAsync(to.start, to.slice_pitch, from.start, from.slice_pitch, extent.width, extent.depth, hipMemcpyDefault, stream);
  }
  hipError_t status = hipSuccess;
  for (size_t z = 0; z < extent.depth && status == hipSuccess; z++) {
    status = hipMemcpy2DAsync(to.start + z * to.slice_pitch, to.row_pitch, from.start + z * from.slice_pitch, from.row_pitch, extent.width,
                              extent.height, hipMemcpyDefault, stream);
  }
  return status;
}

static const char *row_of(struct region region, size_t index) {
  return region.box.start + index / region.extent.height * region.box.slice_pitch + index % region.extent.height * region.box.row_pitch;
}

/* Each region's rows ascend, so the one that is behind catches up. */
bool regions_overlap(struct region one, struct region other) {
  size_t rows = one.extent.height * one.extent.depth, other_rows = other.extent.height * other.extent.depth;
  for (size_t i = 0, j = 0; i < rows && j < other_rows;) {
    if (row_of(one, i) + one.extent.width <= row_of(other, j)) i++;
    else if (row_of(other, j) + other.extent.width <= row_of(one, i)) j++;
    else return true;
  }
  return false;
}

struct copy {
  struct box to, from;
  struct extent extent;
};

static hipError_t start_copy(void *data, hipStream_t stream) {
  struct copy *copy = data;
  return box_copy(copy->to, copy->from, copy->extent, stream);
}

struct work copy_work(struct region to, struct region from) {
  struct work work = {to.extent.width > 0 ? start_copy : NULL, NEW(struct copy, to.box, from.box, to.extent)};
  work_hold(&work, to.memory);
  work_hold(&work, from.memory);
  return work;
}

cl_int enqueue_copy(struct order order, struct region to, struct region from) {
  REQUIRE_VALID(to.box.start && from.box.start);
  if (!to.memory) REQUIRE(!(from.memory->flags & HOST_MAY_NOT_READ), CL_INVALID_OPERATION);
  else if (!from.memory) REQUIRE(!(to.memory->flags & HOST_MAY_NOT_WRITE), CL_INVALID_OPERATION);
  else REQUIRE(!regions_overlap(to, from), CL_MEM_COPY_OVERLAP);
  return enqueue(order, copy_work(to, from));
}

struct fill {
  struct box to;
  struct extent extent;
  size_t size;
  char pattern[LONGEST_PATTERN];
};

/* Copies the part that is filled next to itself, until it is `whole` steps long along an axis. */
static hipError_t spread(struct box box, struct extent *done, size_t *length, size_t whole, size_t step, hipStream_t stream) {
  hipError_t status = hipSuccess;
  for (size_t filled = *length; filled < whole && status == hipSuccess; filled += *length) {
    *length = filled < whole - filled ? filled : whole - filled;
    status = box_copy((struct box){box.start + filled * step, box.row_pitch, box.slice_pitch}, box, *done, stream);
  }
  *length = whole;
  return status;
}

static hipError_t start_fill(void *data, hipStream_t stream) {
  struct fill *fill = data;
  struct extent whole = fill->extent, done = {fill->size, 1, 1};
  if (has_no_gaps(fill->to, whole)) whole = (struct extent){whole.width * whole.height * whole.depth, 1, 1};
  uint32_t word;
  memcpy(&word, fill->pattern, sizeof word);
  if (fill->size <= sizeof word) done.width = whole.width;
  hipError_t status = fill->size == 1   ? hipMemsetD8Async(fill->to.start, word, whole.width, stream)
                      : fill->size == 2 ? hipMemsetD16Async(fill->to.start, word, whole.width / 2, stream)
                      : fill->size == 4 ? hipMemsetD32Async(fill->to.start, word, whole.width / 4, stream)
                                        : hipMemcpyAsync(fill->to.start, fill->pattern, fill->size, hipMemcpyDefault, stream);
  status = status ?: spread(fill->to, &done, &done.width, whole.width, 1, stream);
  status = status ?: spread(fill->to, &done, &done.height, whole.height, fill->to.row_pitch, stream);
  return status ?: spread(fill->to, &done, &done.depth, whole.depth, fill->to.slice_pitch, stream);
}

cl_int enqueue_fill(struct order order, struct region to, const void *pattern, size_t size) {
  REQUIRE_VALID(pattern && size <= LONGEST_PATTERN && __builtin_popcountl(size) == 1);
  REQUIRE_VALID((to.box.start - to.memory->device.start) % size == 0 && to.extent.width % size == 0);
  while (size > 1 && memcmp(pattern, (const char *)pattern + size / 2, size / 2) == 0) size /= 2;
  struct fill *fill = NEW(struct fill, to.box, to.extent, size);
  memcpy(fill->pattern, pattern, size);
  struct work work = {to.extent.width > 0 ? start_fill : NULL, fill};
  work_hold(&work, to.memory);
  return enqueue(order, work);
}
