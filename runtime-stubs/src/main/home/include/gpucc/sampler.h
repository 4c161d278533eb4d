/* What a texture or surface object points to. The runtime library writes it, and the device library reads it. */
#ifndef __GPUCC_SAMPLER_H
#define __GPUCC_SAMPLER_H

/* One mipmap level. Its slices are the planes of a volume, or layers, or the faces of cubes. */
struct __gpucc_image {
  unsigned long texels, row_bytes, slice_bytes;
  int size[3];
};

/* How a channel becomes 32 bits. */
enum __gpucc_conversion { __GPUCC_AS_STORED, __GPUCC_SIGNED, __GPUCC_HALF, __GPUCC_UNORM, __GPUCC_SNORM, __GPUCC_SRGB };

/* In the order of both APIs. */
enum __gpucc_addressing { __GPUCC_WRAP, __GPUCC_CLAMP, __GPUCC_MIRROR, __GPUCC_BORDER };

struct __gpucc_sampler {
  unsigned channels, channel_bytes;
  enum __gpucc_conversion conversion;
  enum __gpucc_addressing addressing[3];
  unsigned normalized, linear, linear_between_levels, seamless;
  /* What the channels that a texel lacks read as, and what lies outside the image. */
  unsigned absent[4], border[4];
  /* The range lies within the levels. */
  float level_bias, min_level, max_level;
  struct __gpucc_image levels[18];
};

#endif
