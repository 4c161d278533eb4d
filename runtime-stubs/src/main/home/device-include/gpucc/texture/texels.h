// Reading one texel. A fetch computes N channels, each as 32 bits.
#pragma once
#include <gpucc/sampler.h>

namespace __gpucc::texture {

#ifdef __CUDACC__
using Object = cudaTextureObject_t;
#elif !defined(__OPENCL_VERSION__)
using Object = hipTextureObject_t;
#endif

// No kernel changes a sampler, so one that the whole wave uses is read by scalar loads.
using Sampler = const __attribute__((address_space(4))) __gpucc_sampler;
using Image = const __attribute__((address_space(4))) __gpucc_image;
template <class T> using Global = __attribute__((address_space(1))) T;

template <class Handle> Sampler *sampler_of(Handle handle) { return (Sampler *)(unsigned long)handle; }

inline float as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
inline unsigned as_bits(float value) { return __builtin_bit_cast(unsigned, value); }
inline int clamped(int index, int size) { return index < 0 ? 0 : index >= size ? size - 1 : index; }

template <int N> struct Texel {
  unsigned channel[N];
};

// Here and in the filters, `Settings` is a Sampler, or OpenCL's image and sampler under the same names.
template <class Settings> unsigned converted(Settings *s, unsigned stored, int channel) {
  unsigned spare = 32 - 8 * s->channel_bytes;
  int extended = (int)(stored << spare) >> spare;
  if (s->conversion == __GPUCC_AS_STORED) return stored;
  if (s->conversion == __GPUCC_SIGNED) return extended;
  if (s->conversion == __GPUCC_HALF) return as_bits(__builtin_bit_cast(_Float16, (unsigned short)stored));
  bool is_signed = s->conversion == __GPUCC_SNORM;
  float value = __builtin_fmaxf(float(is_signed ? extended : (int)stored) / float(~0u >> (spare + is_signed)), -1);
  if (s->conversion != __GPUCC_SRGB || channel == 3) return as_bits(value);
  if (value <= 0.04045f) return as_bits(value * (1 / 12.92f));
  return as_bits(__builtin_amdgcn_exp2f(2.4f * __builtin_amdgcn_logf((value + 0.055f) * (1 / 1.055f))));
}

template <int N, class Settings> bool needs_no_conversion(Settings *s) {
  return s->channel_bytes == 4 && s->channels == N;
}

// `Plain` says what needs_no_conversion does.
template <int N, bool Plain, class Settings> Texel<N> load(Settings *s, Image *image, int x, int y, int slice) {
  unsigned long row = image->texels + (unsigned)slice * image->slice_bytes + (unsigned)y * image->row_bytes;
  Texel<N> texel;
#pragma unroll
  for (int c = 0; c < N; c++) {
    if constexpr (Plain) {
      texel.channel[c] = ((Global<unsigned> *)row)[(unsigned long)(unsigned)x * N + c];
    } else if (c < s->channels) {
      unsigned long at = row + ((unsigned long)(unsigned)x * s->channels + c) * s->channel_bytes;
      unsigned bytes = s->channel_bytes;
      texel.channel[c] = converted(s,
                                   bytes == 4   ? *(Global<unsigned> *)at
                                   : bytes == 2 ? *(Global<unsigned short> *)at
                                                : *(Global<unsigned char> *)at,
                                   c);
    } else {
      texel.channel[c] = s->absent[c];
    }
  }
  return texel;
}

// The scalar and vector types that a fetch can give.
template <class T> auto channel_of(T *vector, int) -> decltype(vector->x);
template <class T> T channel_of(T *scalar, long);
template <class T> using Channel = decltype(channel_of((T *)0, 0));
template <class T> constexpr int channels = sizeof(T) / sizeof(Channel<T>);

template <class T> T result(Texel<channels<T>> texel) {
  using C = Channel<T>;
  static_assert(!__is_class(C) && sizeof(C) <= 4 && channels<T> != 3,
                "a texture gives floats, or integers of up to 32 bits, alone or in vectors of 2 or 4");
  C values[channels<T>];
#pragma unroll
  for (int c = 0; c < channels<T>; c++)
    values[c] = __is_same(C, float) ? C(as_float(texel.channel[c])) : C(texel.channel[c]);
  return __builtin_bit_cast(T, values);
}

}
