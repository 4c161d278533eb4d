// The texture functions. They sample in software, so they also work on GPUs that have no samplers.
#pragma once
#include <gpucc/texture/filters.h>

namespace __gpucc::texture {

template <Shape S> Place place_of(Sampler *s, Triple at, int layer) {
  int slices = s->levels[0].size[2];
  if constexpr (S != CUBE) return {at, clamped(layer, slices)};
  int face = face_of(at);
  return {place_on_face(face, at), 6 * clamped(layer, slices / 6) + face};
}

template <class T, Shape S> T at_level(Object object, Triple at, int layer, float level) {
  Sampler *s = sampler_of(object);
  return sample<T, S>(s, place_of<S>(s, at, layer), level);
}

inline Triple triple(float d) { return {d}; }
inline Triple triple(float2 d) { return {d.x, d.y}; }
inline Triple triple(float4 d) { return {d.x, d.y, d.z}; }

template <class T, Shape S> T by_gradients(Object object, Triple at, int layer, Triple dx, Triple dy) {
  if constexpr (S == CUBE) dx = gradient_on_face(face_of(at), at, dx), dy = gradient_on_face(face_of(at), at, dy);
  return at_level<T, S>(object, at, layer, level_for<S>(sampler_of(object), dx, dy));
}

}

#define __GPUCC_TEXTURE_LIST(...) __VA_ARGS__

// Each function has a form that stores its result, and one that also says that the texels were resident.
#define __GPUCC_FETCH(name, parameters, ...)                                                                         \
  template <class T> T name(__gpucc::texture::Object object, __GPUCC_TEXTURE_LIST parameters) { return __VA_ARGS__; }         \
  template <class T> void name(T *out, __gpucc::texture::Object object, __GPUCC_TEXTURE_LIST parameters) { *out = __VA_ARGS__; } \
  template <class T> T name(__gpucc::texture::Object object, __GPUCC_TEXTURE_LIST parameters, bool *resident) { return *resident = true, __VA_ARGS__; }

#define __GPUCC_FETCHES(name, shape, Gradient, parameters, layer, ...)                                                            \
  __GPUCC_FETCH(name, parameters, __gpucc::texture::at_level<T, __gpucc::texture::shape>(object, {__VA_ARGS__}, layer, 0))        \
  __GPUCC_FETCH(name##Lod, (__GPUCC_TEXTURE_LIST parameters, float level),                                                                \
                __gpucc::texture::at_level<T, __gpucc::texture::shape>(object, {__VA_ARGS__}, layer, level))                      \
  __GPUCC_FETCH(name##Grad, (__GPUCC_TEXTURE_LIST parameters, Gradient dx, Gradient dy),                                                  \
                __gpucc::texture::by_gradients<T, __gpucc::texture::shape>(object, {__VA_ARGS__}, layer, __gpucc::texture::triple(dx), \
                                                                           __gpucc::texture::triple(dy)))

__GPUCC_FETCHES(tex1D, LINE, float, (float x), 0, x)
__GPUCC_FETCHES(tex2D, PLANE, float2, (float x, float y), 0, x, y)
__GPUCC_FETCHES(tex3D, VOLUME, float4, (float x, float y, float z), 0, x, y, z)
__GPUCC_FETCHES(texCubemap, CUBE, float4, (float x, float y, float z), 0, x, y, z)
__GPUCC_FETCHES(tex1DLayered, LINE, float, (float x, int layer), layer, x)
__GPUCC_FETCHES(tex2DLayered, PLANE, float2, (float x, float y, int layer), layer, x, y)
__GPUCC_FETCHES(texCubemapLayered, CUBE, float4, (float x, float y, float z, int layer), layer, x, y, z)
#undef __GPUCC_FETCHES
#undef __GPUCC_FETCH
#undef __GPUCC_TEXTURE_LIST

// An index outside the memory gives zeros.
template <class T> T tex1Dfetch(__gpucc::texture::Object object, int x) {
  using namespace __gpucc::texture;
  Sampler *s = sampler_of(object);
  Texel<channels<T>> texel = {};
  if ((unsigned)x < s->levels[0].size[0]) {
    texel = needs_no_conversion<channels<T>>(s) ? load<channels<T>, true>(s, s->levels, x, 0, 0)
                                                : load<channels<T>, false>(s, s->levels, x, 0, 0);
  }
  return result<T>(texel);
}
template <class T> void tex1Dfetch(T *out, __gpucc::texture::Object object, int x) { *out = tex1Dfetch<T>(object, x); }

// One channel of the four texels that linear filtering would use, anticlockwise from the lower left.
template <class T> T tex2Dgather(__gpucc::texture::Object object, float x, float y, int channel = 0) {
  using namespace __gpucc::texture;
  Sampler *s = sampler_of(object);
  Footprint f = footprint<PLANE>(s, s->levels, {{x, y}}, true);
  Texel<4> gathered = {};
#pragma unroll 1
  for (int i = 0; i < 4; i++) {
    Texel<4> t = tap<4, PLANE, false>(s, s->levels, f, i < 2 ? 2 + i : 3 - i);
    unsigned value = channel == 0   ? t.channel[0]
                     : channel == 1 ? t.channel[1]
                     : channel == 2 ? t.channel[2]
                                    : t.channel[3];
    gathered = {{gathered.channel[1], gathered.channel[2], gathered.channel[3], value}};
  }
  return result<T>(gathered);
}
template <class T> void tex2Dgather(T *out, __gpucc::texture::Object object, float x, float y, int channel = 0) {
  *out = tex2Dgather<T>(object, x, y, channel);
}
template <class T> T tex2Dgather(__gpucc::texture::Object object, float x, float y, bool *resident, int channel = 0) {
  return *resident = true, tex2Dgather<T>(object, x, y, channel);
}
