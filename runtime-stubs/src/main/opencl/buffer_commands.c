#include "memory.h"

cl_int region_of_buffer(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, struct region *region) {
  TRY(check_on(queue, buffer, MEMORY));
  REQUIRE(!is_image(buffer), CL_INVALID_MEM_OBJECT);
  REQUIRE_VALID(offset <= buffer->size && size <= buffer->size - offset);
  struct extent extent = {size, 1, 1};
  *region = (struct region){buffer, box_without_gaps(buffer->device.start + offset, extent), extent};
  return CL_SUCCESS;
}

static struct region on_host(const void *start, struct extent extent) { return (struct region){NULL, box_without_gaps(start, extent), extent}; }

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void *host, WAITS) {
  struct region from;
  TRY(region_of_buffer(queue, buffer, offset, size, &from));
  return enqueue_copy(ORDER(CL_COMMAND_READ_BUFFER, blocks), on_host(host, from.extent), from);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, const void *host, WAITS) {
  struct region to;
  TRY(region_of_buffer(queue, buffer, offset, size, &to));
  return enqueue_copy(ORDER(CL_COMMAND_WRITE_BUFFER, blocks), to, on_host(host, to.extent));
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset, size_t target_offset, size_t size, WAITS) {
  struct region from, to;
  TRY(region_of_buffer(queue, source, source_offset, size, &from) ?: region_of_buffer(queue, target, target_offset, size, &to));
  return enqueue_copy(ORDER(CL_COMMAND_COPY_BUFFER, false), to, from);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset, size_t size, WAITS) {
  struct region to;
  TRY(region_of_buffer(queue, buffer, offset, size, &to));
  return enqueue_fill(ORDER(CL_COMMAND_FILL_BUFFER, false), to, pattern, pattern_size);
}

/* Narrows a region, whose width says how many bytes there are, to a rectangle in it. */
static cl_int narrow(struct region *region, const size_t *origin, const size_t *size, size_t row_pitch, size_t slice_pitch) {
  typedef unsigned __int128 wide;
  size_t room = region->extent.width;
  REQUIRE_VALID(region->box.start && origin && size && size[0] > 0 && size[1] > 0 && size[2] > 0);
  row_pitch = row_pitch ?: size[0];
  wide slice = slice_pitch ?: (wide)size[1] * row_pitch;
  REQUIRE_VALID(row_pitch >= size[0] && slice >= (wide)size[1] * row_pitch && slice % row_pitch == 0 && slice <= SIZE_MAX / 4);
  wide first = origin[2] * slice + (wide)origin[1] * row_pitch + origin[0];
  REQUIRE_VALID(first + (size[2] - 1) * slice + (wide)(size[1] - 1) * row_pitch + size[0] <= room);
  region->box = (struct box){region->box.start + first, row_pitch, slice};
  region->extent = (struct extent){size[0], size[1], size[2]};
  return CL_SUCCESS;
}

static cl_int in_buffer(cl_command_queue queue, cl_mem buffer, const size_t *origin, const size_t *size, size_t row_pitch, size_t slice_pitch,
                        struct region *region) {
  TRY(region_of_buffer(queue, buffer, 0, 0, region));
  region->extent.width = buffer->size;
  return narrow(region, origin, size, row_pitch, slice_pitch);
}

#define RECTANGLES \
  const size_t *origin, const size_t *host_origin, const size_t *size, size_t row_pitch, size_t slice_pitch, size_t host_row, size_t host_slice

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, RECTANGLES, void *host, WAITS) {
  struct region from, to = on_host(host, (struct extent){SIZE_MAX / 2});
  TRY(in_buffer(queue, buffer, origin, size, row_pitch, slice_pitch, &from) ?: narrow(&to, host_origin, size, host_row, host_slice));
  return enqueue_copy(ORDER(CL_COMMAND_READ_BUFFER_RECT, blocks), to, from);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks, RECTANGLES, const void *host, WAITS) {
  struct region to, from = on_host(host, (struct extent){SIZE_MAX / 2});
  TRY(in_buffer(queue, buffer, origin, size, row_pitch, slice_pitch, &to) ?: narrow(&from, host_origin, size, host_row, host_slice));
  return enqueue_copy(ORDER(CL_COMMAND_WRITE_BUFFER_RECT, blocks), to, from);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin, const size_t *target_origin,
                               const size_t *size, size_t source_row, size_t source_slice, size_t target_row, size_t target_slice, WAITS) {
  struct region from, to;
  TRY(in_buffer(queue, source, source_origin, size, source_row, source_slice, &from));
  TRY(in_buffer(queue, target, target_origin, size, target_row, target_slice, &to));
  REQUIRE_VALID(source != target || from.box.row_pitch == to.box.row_pitch || from.box.slice_pitch == to.box.slice_pitch);
  return enqueue_copy(ORDER(CL_COMMAND_COPY_BUFFER_RECT, false), to, from);
}
