// OpenCL's image functions, on the code of textures.
#ifndef __GPUCC_OPENCL_IMAGES_H
#define __GPUCC_OPENCL_IMAGES_H

#include "shapes.h"

#include <gpucc/opencl_image.h>
#include <gpucc/texture/filters.h>

namespace __cl::images {

namespace texture = ::__gpucc::texture;
using Description = const __attribute__((address_space(4))) __gpucc_opencl_image;
using Texel = texture::Texel<4>;

template <class Image> struct kind {
  static_assert(sizeof(Image) == 0, "the first argument is not an image of a kind that gpucc has");
};
template <int Axes, bool Layered> struct kind_with {
  static constexpr int axes = Axes, coordinates = Axes + Layered == 3 ? 4 : Axes + Layered;
  static constexpr bool is_layered = Layered;
};
template <> struct kind<image1d_t> : kind_with<1, false> {};
template <> struct kind<image1d_buffer_t> : kind_with<1, false> {};
template <> struct kind<image1d_array_t> : kind_with<1, true> {};
template <> struct kind<image2d_t> : kind_with<2, false> {};
template <> struct kind<image2d_array_t> : kind_with<2, true> {};
template <> struct kind<image3d_t> : kind_with<3, false> {};

template <class Image> __CL_INLINE Description *described(Image image) {
  static_assert(kind<Image>::axes > 0);
  return (Description *)(unsigned long)image;
}

// What the code of textures asks of a sampler. A sampler that the source spells out folds away.
struct Settings {
  unsigned channels, channel_bytes;
  __gpucc_conversion conversion;
  __gpucc_addressing addressing[3];
  bool normalized, linear;
  unsigned absent[4], border[4];
};

__CL_INLINE Settings settings_of(Description *image, uint sampler) {
  uint mode = sampler & (CLK_ADDRESS_REPEAT | CLK_ADDRESS_MIRRORED_REPEAT);
  __gpucc_addressing addressing = mode == CLK_ADDRESS_CLAMP             ? __GPUCC_BORDER
                                  : mode == CLK_ADDRESS_REPEAT          ? __GPUCC_WRAP
                                  : mode == CLK_ADDRESS_MIRRORED_REPEAT ? __GPUCC_MIRROR
                                                                        : __GPUCC_CLAMP;
  return {image->channels,
          image->channel_bytes,
          image->conversion,
          {addressing, addressing, addressing},
          (sampler & CLK_NORMALIZED_COORDS_TRUE) != 0,
          (sampler & CLK_FILTER_LINEAR) != 0};
}

__CL_INLINE uint chosen(Texel texel, uint which) {
  return which == 0   ? texel.channel[0]
         : which == 1 ? texel.channel[1]
         : which == 2 ? texel.channel[2]
                      : texel.channel[3];
}

template <class Image, class At> __CL_INLINE texture::Footprint place_of(At at) {
  static_assert(width<At> == kind<Image>::coordinates, "the coordinates do not suit this kind of image");
  constexpr int axes = kind<Image>::axes;
  return {{int(part(at, 0)), axes > 1 ? int(part(at, axes > 1)) : 0,
           axes > 2 || kind<Image>::is_layered ? int(part(at, axes > 2 ? 2 : axes * kind<Image>::is_layered)) : 0}};
}

// Integer coordinates stay integers, since a float cannot count the texels of a long buffer.
template <class T, class Image, class At> __CL_INLINE vec<T, 4> read(Image handle, uint sampler, At at) {
  constexpr int axes = kind<Image>::axes;
  constexpr auto shape = texture::Shape(axes);
  Description *image = described(handle);
  Settings settings = settings_of(image, sampler);
  texture::Footprint place = place_of<Image>(at);
  int &layer = place.first[2];
  if constexpr (kind<Image>::is_layered) {
    if constexpr (is_real<element<At>>)
      layer = __builtin_fminf(__builtin_fmaxf(__builtin_rintf(at[axes]), 0), image->image.size[2]);
    layer = texture::clamped(layer, image->image.size[2]);
  }
  Texel texel;
  if constexpr (is_real<element<At>>) {
    texture::Triple point = {float(part(at, 0)), float(part(at, axes > 1)), float(part(at, 2 * (axes > 2)))};
    texel = texture::filter<vec<T, 4>, shape>(&settings, &image->image, {point, axes > 2 ? 0 : layer});
  } else if (texture::needs_no_conversion<4>(&settings)) {
    texel = texture::tap<4, shape, true>(&settings, &image->image, place, 0);
  } else {
    texel = texture::tap<4, shape, false>(&settings, &image->image, place, 0);
  }
  return generate<4>([=](int c) {
    uint source = image->source[c];
    return source == __GPUCC_READS_ONE    ? T(1)
           : source == __GPUCC_READS_ZERO ? T(0)
                                          : __builtin_bit_cast(T, chosen(texel, source));
  });
}

// A write outside the image is left out, as by AMD's hardware.
template <class Image, class At> __CL_INLINE void write(Image handle, At at, Texel colour) {
  static_assert(width<At> == 1 || !is_real<element<At>>, "an image is written at integer coordinates");
  Description *image = described(handle);
  texture::Footprint place = place_of<Image>(at);
  if constexpr (kind<Image>::is_layered) place.first[2] = texture::clamped(place.first[2], image->image.size[2]);
  uint x = place.first[0], y = place.first[1], z = place.first[2], bytes = image->channel_bytes;
  if (x >= image->image.size[0] || y >= image->image.size[1] || z >= image->image.size[2]) return;
  ulong texel = image->image.texels + z * image->image.slice_bytes + y * image->image.row_bytes +
                ulong(x) * (bytes * image->channels);
  if (bytes == 4 && image->channels == 4) {
    *(texture::Global<uint4> *)texel = __builtin_bit_cast(uint4, colour);
    return;
  }
#pragma unroll 1
  for (uint c = 0; c < image->channels; c++) {
    uint stored = __gpucc_stored_channel(image->conversion, bytes, chosen(colour, image->content[c]));
    if (bytes == 4) ((texture::Global<uint> *)texel)[c] = stored;
    else if (bytes == 2) ((texture::Global<ushort> *)texel)[c] = stored;
    else ((texture::Global<uchar> *)texel)[c] = stored;
  }
}

}

namespace __cl::api {

#define __CL_IMAGE_ACCESS(suffix, T, Wide)                                                                          \
  template <class Image, class At> __CL_INLINE T##4 read_image##suffix(Image image, ulong sampler, At at) {         \
    return map([](Wide channel) { return T(channel); }, images::read<Wide>(image, sampler, at));                    \
  }                                                                                                                 \
  template <class Image, class At> __CL_INLINE T##4 read_image##suffix(Image image, At at) {                        \
    return read_image##suffix(image, CLK_ADDRESS_NONE, at);                                                         \
  }                                                                                                                 \
  template <class Image, class At> __CL_INLINE void write_image##suffix(Image image, At at, T##4 colour) {          \
    images::write(image, at, __builtin_bit_cast(images::Texel, map([](T channel) { return Wide(channel); }, colour))); \
  }
__CL_IMAGE_ACCESS(f, float, float)
__CL_IMAGE_ACCESS(h, half, float)
__CL_IMAGE_ACCESS(i, int, int)
__CL_IMAGE_ACCESS(ui, uint, uint)

template <class Image> __CL_INLINE int get_image_width(Image image) { return images::described(image)->image.size[0]; }
template <class Image> __CL_INLINE int get_image_height(Image image) { return images::described(image)->image.size[1]; }
__CL_INLINE int get_image_depth(image3d_t image) { return images::described(image)->image.size[2]; }
template <class Image> __CL_INLINE size_t get_image_array_size(Image image) {
  return images::described(image)->image.size[2];
}
template <class Image> __CL_INLINE int get_image_channel_data_type(Image image) {
  return images::described(image)->data_type;
}
template <class Image> __CL_INLINE int get_image_channel_order(Image image) { return images::described(image)->order; }
template <class Image> __CL_INLINE auto get_image_dim(Image image) {
  if constexpr (same<Image, image3d_t>)
    return int4{get_image_width(image), get_image_height(image), get_image_depth(image), 0};
  else return int2{get_image_width(image), get_image_height(image)};
}

}

#endif
