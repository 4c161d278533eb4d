/* Buffers, images and samplers. An image is rows of texels with no gaps, so every transfer is a copy of
   a box of bytes. */
#ifndef GPUCC_OPENCL_MEMORY_H
#define GPUCC_OPENCL_MEMORY_H

#include <gpucc/opencl_image.h>

#include "commands.h"

enum { LONGEST_IMAGE_AXIS = 16384, LONGEST_BUFFER_IMAGE = 1 << 30 };
enum { HOST_MAY_NOT_READ = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS, HOST_MAY_NOT_WRITE = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS };

struct box {
  char *start;
  size_t row_pitch, slice_pitch;
};

/* The width is in bytes. */
struct extent {
  size_t width, height, depth;
};

struct _cl_mem {
  struct object base;
  cl_mem_object_type type;
  cl_mem_flags flags;
  struct properties properties;
  size_t size;
  cl_mem parent; /* retained; the buffer of a sub-buffer or of an image */
  size_t offset;
  struct box device;
  /* Where mappings appear: the program's memory, or a copy that the first mapping makes. */
  struct box host;
  LIST_HEAD(, mapping) mappings; /* with those of all that lie in it */

  struct __gpucc_opencl_image image;
  void *description; /* the same, on the device */
};

struct _cl_sampler {
  struct object base;
  cl_bool is_normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
  struct properties properties;
};

/* The value of a sampler_t. */
cl_ulong sampler_bits(cl_sampler sampler);

static inline bool is_image(cl_mem memory) { return memory->type != CL_MEM_OBJECT_BUFFER; }
static inline bool is_layered(cl_mem_object_type type) { return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY; }
static inline bool has_slices(cl_mem_object_type type) { return is_layered(type) || type == CL_MEM_OBJECT_IMAGE3D; }
static inline bool has_rows(cl_mem_object_type type) { return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE2D_ARRAY; }
static inline size_t texel_bytes(cl_mem image) { return image->image.channels * image->image.channel_bytes; }

cl_int memory_check_flags(cl_mem_flags flags);

/* Checks what a new buffer and a new image share. With a parent, it adds what the flags inherit. */
cl_int memory_check_new(const cl_mem_properties *properties, cl_mem_flags *flags, const void *host, cl_mem parent);

/* Allocates an object and fills it from the host's box, or places it in its parent. */
cl_int memory_new(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, struct extent extent, struct box host,
                  cl_mem parent, size_t offset, cl_mem *made);

/* Memory that all of a context's devices can use. `from` may be empty. */
cl_int storage_new(cl_context context, struct extent extent, struct box from, void **storage);
void storage_free(cl_context context, void *storage);

cl_uint mappings_count(cl_mem memory);
void mappings_discard(cl_mem memory);

/* A checked part of a memory object, or of the program's memory. */
struct region {
  cl_mem memory; /* null on the host */
  struct box box;
  struct extent extent;
};

cl_int region_of_buffer(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size, struct region *region);
cl_int region_of_image(cl_command_queue queue, cl_mem image, const size_t *origin, const size_t *size, struct region *region);
bool regions_overlap(struct region one, struct region other);

static inline struct box box_without_gaps(const void *start, struct extent extent) {
  return (struct box){(char *)start, extent.width, extent.width * extent.height};
}

hipError_t box_copy(struct box to, struct box from, struct extent extent, hipStream_t stream);

/* The regions have one extent. */
struct work copy_work(struct region to, struct region from);

/* These check the host's access, or that two regions are apart. */
cl_int enqueue_copy(struct order order, struct region to, struct region from);
cl_int enqueue_fill(struct order order, struct region to, const void *pattern, size_t size);

#endif
