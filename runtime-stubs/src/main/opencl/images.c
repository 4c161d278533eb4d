/* Image formats, and making images. Every image has three axes: a layer is a slice, also in one dimension. */
#include "memory.h"

enum { ZERO = __GPUCC_READS_ZERO, ONE = __GPUCC_READS_ONE };

static const struct data_type {
  cl_channel_type name;
  unsigned bytes;
  enum __gpucc_conversion conversion;
} data_types[] = {{CL_SNORM_INT8, 1, __GPUCC_SNORM},        {CL_SNORM_INT16, 2, __GPUCC_SNORM},        {CL_UNORM_INT8, 1, __GPUCC_UNORM},
                  {CL_UNORM_INT16, 2, __GPUCC_UNORM},       {CL_SIGNED_INT8, 1, __GPUCC_SIGNED},       {CL_SIGNED_INT16, 2, __GPUCC_SIGNED},
                  {CL_SIGNED_INT32, 4, __GPUCC_SIGNED},     {CL_UNSIGNED_INT8, 1, __GPUCC_AS_STORED},  {CL_UNSIGNED_INT16, 2, __GPUCC_AS_STORED},
                  {CL_UNSIGNED_INT32, 4, __GPUCC_AS_STORED}, {CL_HALF_FLOAT, 2, __GPUCC_HALF},         {CL_FLOAT, 4, __GPUCC_AS_STORED}};

static const struct channel_order {
  cl_channel_order name;
  unsigned channels, source[4];
  enum { ANY_TYPE, BYTES, REALS } takes;
} orders[] = {{CL_R, 1, {0, ZERO, ZERO, ONE}},    {CL_A, 1, {ZERO, ZERO, ZERO, 0}},        {CL_RG, 2, {0, 1, ZERO, ONE}},
              {CL_RA, 2, {0, ZERO, ZERO, 1}},     {CL_RGBA, 4, {0, 1, 2, 3}},              {CL_BGRA, 4, {2, 1, 0, 3}, BYTES},
              {CL_ARGB, 4, {1, 2, 3, 0}, BYTES},  {CL_INTENSITY, 1, {0, 0, 0, 0}, REALS},  {CL_LUMINANCE, 1, {0, 0, 0, ONE}, REALS}};

static bool suit(const struct channel_order *order, const struct data_type *type) {
  bool is_integer = type->name >= CL_SIGNED_INT8 && type->name <= CL_UNSIGNED_INT32;
  return order->takes == ANY_TYPE || (order->takes == BYTES ? type->bytes == 1 : !is_integer);
}

static cl_int describe_format(const cl_image_format *format, struct __gpucc_opencl_image *image) {
  REQUIRE(format, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  cl_channel_order order_name = format->image_channel_order;
  cl_channel_type type_name = format->image_channel_data_type;
  REQUIRE(order_name >= CL_R && order_name <= CL_ABGR && type_name >= CL_SNORM_INT8 && type_name <= CL_UNORM_INT_101010_2,
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  for (const struct channel_order *order = orders; order < orders + COUNT(orders); order++) {
    for (const struct data_type *type = data_types; type < data_types + COUNT(data_types); type++) {
      if (order->name != order_name || type->name != type_name) continue;
      REQUIRE(suit(order, type), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
      *image = (struct __gpucc_opencl_image){{0}, order->channels, type->bytes, type->conversion, .order = order_name, .data_type = type_name};
      for (int c = 3; c >= 0; c--) {
        image->source[c] = order->source[c];
        if (order->source[c] < ZERO) image->content[order->source[c]] = c;
      }
      return CL_SUCCESS;
    }
  }
  return CL_IMAGE_FORMAT_NOT_SUPPORTED;
}

static bool is_image_type(cl_mem_object_type type) { return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER; }

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type image_type, cl_uint room, cl_image_format *list,
                                  cl_uint *count) {
  TRY(check(context, CONTEXT) ?: memory_check_flags(flags & ~CL_MEM_KERNEL_READ_AND_WRITE));
  REQUIRE_VALID(is_image_type(image_type) && (room > 0 || !list));
  cl_uint found = 0;
  for (const struct channel_order *order = orders; order < orders + COUNT(orders); order++) {
    for (const struct data_type *type = data_types; type < data_types + COUNT(data_types); type++) {
      if (suit(order, type) && found++ < room && list) list[found - 1] = (cl_image_format){order->name, type->name};
    }
  }
  if (count) *count = found;
  return CL_SUCCESS;
}

static cl_int describe_size(const cl_image_desc *shape, int *size) {
  cl_mem_object_type type = shape->image_type;
  const size_t sizes[] = {shape->image_width, has_rows(type) ? shape->image_height : 1,
                          is_layered(type) ? shape->image_array_size : type == CL_MEM_OBJECT_IMAGE3D ? shape->image_depth : 1};
  for (int axis = 0; axis < 3; axis++) {
    REQUIRE(sizes[axis] > 0 && sizes[axis] <= (type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? LONGEST_BUFFER_IMAGE : LONGEST_IMAGE_AXIS), CL_INVALID_IMAGE_SIZE);
    size[axis] = sizes[axis];
  }
  return CL_SUCCESS;
}

/* `bad_pitch` is the error for pitches, in which the older functions differ. */
static cl_int create(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *shape, void *host, cl_int bad_pitch, cl_mem *made) {
  struct __gpucc_opencl_image image;
  TRY(check(context, CONTEXT) ?: memory_check_flags(flags) ?: describe_format(format, &image));
  REQUIRE(shape && is_image_type(shape->image_type) && shape->num_mip_levels == 0 && shape->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR);
  cl_mem buffer = shape->buffer;
  REQUIRE(!buffer || shape->image_type != CL_MEM_OBJECT_IMAGE2D, CL_INVALID_OPERATION);
  REQUIRE(!buffer == (shape->image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER), CL_INVALID_IMAGE_DESCRIPTOR);
  REQUIRE(!buffer || (check(buffer, MEMORY) == CL_SUCCESS && !is_image(buffer) && buffer->base.context == context), CL_INVALID_IMAGE_DESCRIPTOR);
  TRY(memory_check_new(properties, &flags, host, buffer) ?: describe_size(shape, image.image.size));
  size_t texel = image.channels * image.channel_bytes;
  struct extent extent = {image.image.size[0] * texel, image.image.size[1], image.image.size[2]};
  REQUIRE(!buffer || extent.width <= buffer->size, CL_INVALID_IMAGE_SIZE);
  struct box from = {host, shape->image_row_pitch ?: extent.width};
  from.slice_pitch = (has_slices(shape->image_type) ? shape->image_slice_pitch : 0) ?: from.row_pitch * extent.height;
  REQUIRE(host || (shape->image_row_pitch == 0 && shape->image_slice_pitch == 0), bad_pitch);
  REQUIRE(from.row_pitch >= extent.width && from.row_pitch % texel == 0, bad_pitch);
  REQUIRE(from.slice_pitch / from.row_pitch >= extent.height && from.slice_pitch % from.row_pitch == 0, bad_pitch);

  cl_mem memory;
  TRY(memory_new(context, properties, flags, extent, from, buffer, 0, &memory));
  image.image.texels = (uintptr_t)memory->device.start;
  image.image.row_bytes = memory->device.row_pitch;
  image.image.slice_bytes = memory->device.slice_pitch;
  memory->type = shape->image_type;
  memory->image = image;
  struct extent bytes = {sizeof image, 1, 1};
  cl_int status = storage_new(context, bytes, box_without_gaps(&image, bytes), &memory->description);
  if (status == CL_SUCCESS) *made = memory;
  else release(memory);
  return status;
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *shape, void *host, cl_int *status) {
  CREATE(cl_mem, create(context, properties, flags, format, shape, host, CL_INVALID_IMAGE_DESCRIPTOR, &made));
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *shape, void *host, cl_int *status) {
  return clCreateImageWithProperties(context, NULL, flags, format, shape, host, status);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height, size_t row_pitch,
                       void *host, cl_int *status) {
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = row_pitch};
  CREATE(cl_mem, create(context, NULL, flags, format, &shape, host, CL_INVALID_IMAGE_SIZE, &made));
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height, size_t depth,
                       size_t row_pitch, size_t slice_pitch, void *host, cl_int *status) {
  cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D, width, height, depth > 1 ? depth : 0, 0, row_pitch, slice_pitch};
  CREATE(cl_mem, create(context, NULL, flags, format, &shape, host, CL_INVALID_IMAGE_SIZE, &made));
}

cl_int clGetImageInfo(cl_mem memory, cl_image_info name, QUERY) {
  REQUIRE(check(memory, MEMORY) == CL_SUCCESS && is_image(memory), CL_INVALID_MEM_OBJECT);
  const int *size = memory->image.image.size;
  struct box seen = memory->flags & CL_MEM_USE_HOST_PTR ? memory->host : memory->device;
  switch (name) {
  case CL_IMAGE_FORMAT: return GIVE(cl_image_format, {memory->image.order, memory->image.data_type});
  case CL_IMAGE_ELEMENT_SIZE: return GIVE(size_t, texel_bytes(memory));
  case CL_IMAGE_ROW_PITCH: return GIVE(size_t, seen.row_pitch);
  case CL_IMAGE_SLICE_PITCH: return GIVE(size_t, has_slices(memory->type) ? seen.slice_pitch : 0);
  case CL_IMAGE_WIDTH: return GIVE(size_t, size[0]);
  case CL_IMAGE_HEIGHT: return GIVE(size_t, has_rows(memory->type) ? size[1] : 0);
  case CL_IMAGE_DEPTH: return GIVE(size_t, memory->type == CL_MEM_OBJECT_IMAGE3D ? size[2] : 0);
  case CL_IMAGE_ARRAY_SIZE: return GIVE(size_t, is_layered(memory->type) ? size[2] : 0);
  case CL_IMAGE_BUFFER: return GIVE(cl_mem, memory->parent);
  case CL_IMAGE_NUM_MIP_LEVELS:
  case CL_IMAGE_NUM_SAMPLES: return GIVE(cl_uint, 0);
  default: return CL_INVALID_VALUE;
  }
}
