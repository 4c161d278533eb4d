#include "memory.h"

cl_int region_of_image(cl_command_queue queue, cl_mem image, const size_t *origin, const size_t *size, struct region *region) {
  TRY(check_on(queue, image, MEMORY));
  REQUIRE(is_image(image), CL_INVALID_MEM_OBJECT);
  REQUIRE_VALID(origin && size);
  /* The program counts the layers of an array of lines as rows. */
  int y = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 2 : 1, z = 3 - y;
  const int given[] = {0, y, z};
  for (int axis = 0; axis < 3; axis++) {
    size_t whole = image->image.image.size[axis], first = origin[given[axis]], count = size[given[axis]];
    REQUIRE_VALID(count > 0 && first < whole && count <= whole - first);
  }
  struct box box = image->device;
  box.start += origin[0] * texel_bytes(image) + origin[y] * box.row_pitch + origin[z] * box.slice_pitch;
  *region = (struct region){image, box, {size[0] * texel_bytes(image), size[y], size[z]}};
  return CL_SUCCESS;
}

static cl_int on_host(struct region image, const void *start, size_t row_pitch, size_t slice_pitch, struct region *host) {
  REQUIRE_VALID(slice_pitch == 0 || has_slices(image.memory->type));
  row_pitch = row_pitch ?: image.extent.width;
  slice_pitch = slice_pitch ?: row_pitch * image.extent.height;
  REQUIRE_VALID(row_pitch >= image.extent.width && slice_pitch / row_pitch >= image.extent.height);
  *host = (struct region){NULL, {(char *)start, row_pitch, slice_pitch}, image.extent};
  return CL_SUCCESS;
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin, const size_t *size, size_t row_pitch,
                          size_t slice_pitch, void *host, WAITS) {
  struct region from, to;
  TRY(region_of_image(queue, image, origin, size, &from) ?: on_host(from, host, row_pitch, slice_pitch, &to));
  return enqueue_copy(ORDER(CL_COMMAND_READ_IMAGE, blocks), to, from);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t *origin, const size_t *size, size_t row_pitch,
                           size_t slice_pitch, const void *host, WAITS) {
  struct region from, to;
  TRY(region_of_image(queue, image, origin, size, &to) ?: on_host(to, host, row_pitch, slice_pitch, &from));
  return enqueue_copy(ORDER(CL_COMMAND_WRITE_IMAGE, blocks), to, from);
}

/* Gives the layers of an array of lines the place of rows, as they have in the other kinds of image. */
static struct region as_counted(struct region region) {
  if (region.memory->type != CL_MEM_OBJECT_IMAGE1D_ARRAY) return region;
  region.extent = (struct extent){region.extent.width, region.extent.depth, 1};
  return region;
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin, const size_t *target_origin,
                          const size_t *size, WAITS) {
  struct region from, to;
  TRY(region_of_image(queue, source, source_origin, size, &from) ?: region_of_image(queue, target, target_origin, size, &to));
  REQUIRE(source->image.order == target->image.order && source->image.data_type == target->image.data_type, CL_IMAGE_FORMAT_MISMATCH);
  return enqueue_copy(ORDER(CL_COMMAND_COPY_IMAGE, false), as_counted(to), as_counted(from));
}

static cl_int in_buffer(cl_command_queue queue, struct region image, cl_mem buffer, size_t offset, struct region *region) {
  struct extent extent = image.extent;
  REQUIRE(!buffer || buffer != image.memory->parent, CL_INVALID_MEM_OBJECT);
  TRY(region_of_buffer(queue, buffer, offset, extent.width * extent.height * extent.depth, region));
  *region = (struct region){buffer, box_without_gaps(region->box.start, extent), extent};
  return CL_SUCCESS;
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin, const size_t *size, size_t offset, WAITS) {
  struct region from, to;
  TRY(region_of_image(queue, image, origin, size, &from) ?: in_buffer(queue, from, buffer, offset, &to));
  return enqueue_copy(ORDER(CL_COMMAND_COPY_IMAGE_TO_BUFFER, false), to, from);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset, const size_t *origin, const size_t *size, WAITS) {
  struct region from, to;
  TRY(region_of_image(queue, image, origin, size, &to) ?: in_buffer(queue, to, buffer, offset, &from));
  return enqueue_copy(ORDER(CL_COMMAND_COPY_BUFFER_TO_IMAGE, false), to, from);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin, const size_t *size, WAITS) {
  struct region to;
  TRY(region_of_image(queue, image, origin, size, &to));
  REQUIRE_VALID(colour);
  const struct __gpucc_opencl_image *format = &image->image;
  unsigned given[4];
  char texel[sizeof given];
  memcpy(given, colour, sizeof given);
  for (unsigned c = 0; c < format->channels; c++) {
    unsigned stored = __gpucc_stored_channel(format->conversion, format->channel_bytes, given[format->content[c]]);
    memcpy(texel + c * format->channel_bytes, &stored, format->channel_bytes);
  }
  return enqueue_fill(ORDER(CL_COMMAND_FILL_IMAGE, false), to, texel, texel_bytes(image));
}
