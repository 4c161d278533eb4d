/* What an OpenCL image argument points to. The platform writes it, and the device library reads it.
   Program binaries depend on this layout. */
#ifndef __GPUCC_OPENCL_IMAGE_H
#define __GPUCC_OPENCL_IMAGE_H

#include "sampler.h"

/* After the numbers of the stored channels. */
enum { __GPUCC_READS_ZERO = 4, __GPUCC_READS_ONE };

struct __gpucc_opencl_image {
  struct __gpucc_image image;
  unsigned channels, channel_bytes;
  enum __gpucc_conversion conversion;
  /* Where red, green, blue and alpha are read from, and which of them each stored channel holds. */
  unsigned source[4], content[4];
  int order, data_type;
};

/* The stored form of one channel's 32 bits, in the low bytes of the result. */
static inline unsigned __gpucc_stored_channel(enum __gpucc_conversion conversion, unsigned bytes, unsigned bits) {
  unsigned highest = ~0u >> (32 - 8 * bytes);
  int most = highest >> 1, number = bits;
  float value;
  __builtin_memcpy(&value, &bits, sizeof value);
  if (conversion == __GPUCC_AS_STORED) return bits < highest ? bits : highest;
  if (conversion == __GPUCC_SIGNED) return number > most ? most : number < ~most ? ~most : number;
  if (conversion == __GPUCC_HALF) {
    _Float16 narrow = value;
    unsigned short stored;
    __builtin_memcpy(&stored, &narrow, sizeof stored);
    return stored;
  }
  if (value != value) return 0;
  if (conversion == __GPUCC_SNORM)
    return (int)__builtin_rintf(__builtin_fminf(__builtin_fmaxf(value * most, ~most), most));
  return (int)__builtin_rintf(__builtin_fminf(__builtin_fmaxf(value, 0), 1) * highest);
}

#endif
