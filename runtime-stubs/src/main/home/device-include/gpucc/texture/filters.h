// Addressing and filtering, as the chapter "Texture Fetching" of CUDA's programming guide has them.
#pragma once
#include <gpucc/texture/texels.h>
#include <gpucc/texture/cubes.h>

namespace __gpucc::texture {

enum Shape { LINE = 1, PLANE, VOLUME, CUBE };
constexpr int axes(Shape shape) { return shape == CUBE ? 2 : shape; }

// Where to sample. `slice` is the layer or the face, and 0 in a volume.
struct Place {
  Triple at;
  int slice;
};

// In texels, and at most one beyond the edges.
template <class Settings> float position(Settings *s, int axis, float coordinate, int size) {
  float whole = __builtin_floorf(coordinate), fraction = __builtin_fminf(coordinate - whole, 0x1.fffffep-1f);
  if (s->addressing[axis] == __GPUCC_WRAP) coordinate = fraction;
  if (s->addressing[axis] == __GPUCC_MIRROR)
    coordinate = whole == 2 * __builtin_floorf(whole / 2) ? fraction : 1 - fraction;
  return __builtin_fminf(__builtin_fmaxf(s->normalized ? coordinate * size : coordinate, -1), size + 1);
}

// The texels around a place: the first of each axis, and the weight of the second.
// In a texture that has 8 bits.
struct Footprint {
  int first[3];
  float weight[3];
};

template <Shape S, class Settings> Footprint footprint(Settings *s, Image *image, Place place, bool linear) {
  const float at[] = {place.at.x, place.at.y, place.at.z};
  Footprint f = {{0, 0, place.slice}};
#pragma unroll
  for (int axis = 0; axis < axes(S); axis++) {
    float x = position(s, axis, at[axis], image->size[axis]), whole = __builtin_floorf(x);
    if constexpr (__is_same(Settings, Sampler)) {
      int steps = linear ? (int)((x - whole) * 256 + 0.5f) - 128 : 0;
      f.first[axis] = (int)whole + (steps >> 8);
      f.weight[axis] = (steps & 255) / 256.0f;
    } else {
      float first = linear ? __builtin_floorf(x - 0.5f) : whole;
      f.first[axis] = (int)first;
      f.weight[axis] = x - 0.5f - first;
    }
  }
  return f;
}

// Bit `axis` of `corner` chooses the second texel of that axis.
template <int N, Shape S, bool Plain, class Settings> Texel<N> tap(Settings *s, Image *image, Footprint f, int corner) {
  int index[] = {f.first[0] + (corner & 1), f.first[1] + (corner >> 1 & 1), f.first[2] + (corner >> 2)};
  bool outside = false;
  if constexpr (S == CUBE) {
    if (s->seamless) cross_seam(image->size[0], index[0], index[1], index[2]);
  }
#pragma unroll
  for (int axis = 0; axis < axes(S); axis++) {
    int i = index[axis], size = image->size[axis], inside = clamped(i, size);
    outside |= i != inside && s->addressing[axis] == __GPUCC_BORDER;
    index[axis] = i != inside && s->addressing[axis] == __GPUCC_WRAP ? size - 1 - inside : inside;
  }
  Texel<N> texel = load<N, Plain>(s, image, index[0], index[1], index[2]);
#pragma unroll
  for (int c = 0; c < N; c++) texel.channel[c] = outside ? s->border[c] : texel.channel[c];
  return texel;
}

// A texel without weight adds nothing, even if it is infinite.
template <int N> void accumulate(Texel<N> &sum, float weight, Texel<N> texel) {
#pragma unroll
  for (int c = 0; c < N; c++) {
    if (weight != 0)
      sum.channel[c] = as_bits(__builtin_fmaf(weight, as_float(texel.channel[c]), as_float(sum.channel[c])));
  }
}

template <Shape S> float weight_of(Footprint f, int corner) {
  float weight = 1;
#pragma unroll
  for (int axis = 0; axis < axes(S); axis++) weight *= corner >> axis & 1 ? f.weight[axis] : 1 - f.weight[axis];
  return weight;
}

// Conversions take much code, so they get one loop for every case.
template <class T, Shape S, class Settings> Texel<channels<T>> filter(Settings *s, Image *image, Place place) {
  constexpr int N = channels<T>, corners = 1 << axes(S);
  bool linear = __is_same(Channel<T>, float) && s->linear;
  Footprint f = footprint<S>(s, image, place, linear);
  Texel<N> sum = {};
  if (sizeof(Channel<T>) == 4 && needs_no_conversion<N>(s)) {
    if (!linear) return tap<N, S, true>(s, image, f, 0);
#pragma unroll
    for (int corner = 0; corner < corners; corner++)
      accumulate(sum, weight_of<S>(f, corner), tap<N, S, true>(s, image, f, corner));
    return sum;
  }
#pragma unroll 1
  for (int corner = 0; corner < corners; corner++) {
    Texel<N> texel = tap<N, S, false>(s, image, f, corner);
    if (!linear) return texel;
    accumulate(sum, weight_of<S>(f, corner), texel);
  }
  return sum;
}

template <class T, Shape S> T sample(Sampler *s, Place place, float level) {
  level = __builtin_fminf(__builtin_fmaxf(level + s->level_bias, s->min_level), s->max_level);
  bool blends = __is_same(Channel<T>, float) && s->linear_between_levels;
  int steps = blends ? (int)(level * 256 + 0.5f) : (int)(level + 0.5f) * 256;
  float weight = (steps & 255) / 256.0f;
  Texel<channels<T>> sum = {};
#pragma unroll 1
  for (int second = 0; second < 2; second++) {
    Texel<channels<T>> texel = filter<T, S>(s, &s->levels[(steps >> 8) + second], place);
    if (weight == 0) return result<T>(texel);
    accumulate(sum, second ? weight : 1 - weight, texel);
  }
  return result<T>(sum);
}

// The level at which the longer of two steps is one texel.
template <Shape S> float level_for(Sampler *s, Triple dx, Triple dy) {
  float width = s->levels[0].size[0], height = s->levels[0].size[1], depth = S == VOLUME ? s->levels[0].size[2] : 0;
  auto squared = [=](Triple d) {
    return d.x * width * (d.x * width) + d.y * height * (d.y * height) + d.z * depth * (d.z * depth);
  };
  return __builtin_amdgcn_logf(__builtin_fmaxf(squared(dx), squared(dy))) / 2;
}

}
