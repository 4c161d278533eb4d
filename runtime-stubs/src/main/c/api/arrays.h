/* Arrays: the memory of textures and surfaces. Their rows and slices lie densely in device memory. */
#ifndef GPUCC_ARRAYS_H
#define GPUCC_ARRAYS_H

#include "work.h"

/* The most texels along an axis, and in linear memory. */
enum { MAX_ARRAY_SIZE = 1 << 17, MAX_LINEAR_TEXELS = 1 << 30, MAX_LEVELS = 18 };

struct hipArray {
  struct hipArray *self;
  hipChannelFormatDesc format;
  hipExtent extent; /* as the program gave it, with 0 for an axis that it lacks */
  unsigned flags;
  int device;
  struct box texels;
  struct hipMipmappedArray *mipmap; /* of which it is a level */
  LIST_ENTRY(hipArray) link;
};

struct hipMipmappedArray {
  struct hipMipmappedArray *self;
  unsigned count;
  struct hipArray *levels[MAX_LEVELS];
};

/* 0 unless the format is valid. */
unsigned channel_count(hipChannelFormatDesc format);
static inline size_t texel_bytes(hipChannelFormatDesc format) { return channel_count(format) * format.x / 8; }

/* From the driver API's forms. What gpucc lacks gives a format that is not valid. */
hipChannelFormatDesc channels_of(unsigned array_format, unsigned count);
hipResourceDesc resource_of(const HIP_RESOURCE_DESC *resource);
hipError_t describe_resource(HIP_RESOURCE_DESC *resource, void *object, bool is_surface);

/* With 1 for an axis that it lacks. */
static inline hipExtent array_size(const struct hipArray *array) {
  return (hipExtent){array->extent.width, array->extent.height ?: 1, array->extent.depth ?: 1};
}

hipError_t array_check(const struct hipArray *array);
hipError_t mipmap_check(const struct hipMipmappedArray *mipmap);

/* A part of an array, whose corner and extent count bytes along a row. */
hipError_t array_box(const struct hipArray *array, hipPos corner, hipExtent extent, struct box *box);

/* These forget the current device's records. Their memory goes with all other allocations. */
void arrays_reset(void);
void textures_reset(void);

/* Forgets the bindings of a reference that is being unloaded, or with null those of the current device. */
void references_forget(const void *reference);

/* A program may change the settings of a texture reference after it has bound it. */
hipError_t references_refresh(void);

#endif
