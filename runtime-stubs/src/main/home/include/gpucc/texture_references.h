/* Texture and surface references, which CUDA 12 dropped. Programs now use their names for other things, so both
   sides see this file only if the program binds one. */
#pragma once

#ifndef __CUDACC__
#define __GPUCC_DECLARES_HIP
#endif
#include "api/begin.h"
#include "api/texture_reference.h"

template <class T, int Shape = 1, __GPUCC_API(TextureReadMode) Mode = __GPUCC_API(ReadModeElementType)>
struct texture : textureReference {
#ifdef __GPUCC_DEVICE__
  constexpr texture(int = 0, int = 0, int = 0) : textureReference() {}
#else
  texture(int isNormalized = 0, __GPUCC_API(TextureFilterMode) filter = __GPUCC_API(FilterModePoint),
          __GPUCC_API(TextureAddressMode) addressing = __GPUCC_API(AddressModeClamp))
      : textureReference{isNormalized, Mode, filter, {addressing, addressing, addressing}, __GPUCC_API(CreateChannelDesc)<T>()} {}
#endif
};

template <class T, int Shape = 1> struct surface : surfaceReference {
  constexpr surface() : surfaceReference() {}
  operator __GPUCC_API(SurfaceObject_t)() const { return surfaceObject; }
};

#ifdef __GPUCC_DEVICE__
#include <gpucc/texture/fetches.h>

namespace __gpucc::texture {
template <int N> struct Floats { using type = float; };
template <> struct Floats<2> { using type = float2; };
template <> struct Floats<4> { using type = float4; };
template <class T, int IsNormalized> struct Fetched { using type = T; };
template <class T> struct Fetched<T, 1> : Floats<channels<T>> {};
}

#define __GPUCC_FETCH(name)                                                                                           \
  template <class T, int Shape, __GPUCC_API(TextureReadMode) Mode, class... A>                                         \
  typename __gpucc::texture::Fetched<T, Mode>::type name(const texture<T, Shape, Mode> &reference, A... arguments) {  \
    return name<typename __gpucc::texture::Fetched<T, Mode>::type>(reference.textureObject, arguments...);            \
  }
#define __GPUCC_FETCHES(name) __GPUCC_FETCH(name) __GPUCC_FETCH(name##Lod) __GPUCC_FETCH(name##Grad)
__GPUCC_FETCH(tex1Dfetch)
__GPUCC_FETCHES(tex1D) __GPUCC_FETCHES(tex2D) __GPUCC_FETCHES(tex3D) __GPUCC_FETCHES(texCubemap)
__GPUCC_FETCHES(tex1DLayered) __GPUCC_FETCHES(tex2DLayered) __GPUCC_FETCHES(texCubemapLayered)
#undef __GPUCC_FETCH
#undef __GPUCC_FETCHES
#else
/* Each may leave out the format, which is then the reference's. */
#define __GPUCC_RESULT static inline __attribute__((unused)) __GPUCC_API(Error_t)
#define __GPUCC_FORMAT const __GPUCC_API(ChannelFormatDesc) &format
__GPUCC_RESULT __GPUCC_API(BindTexture)(size_t *offset, const textureReference &t, const void *from, __GPUCC_FORMAT,
                                        size_t size = ~0u) {
  return __GPUCC_API(BindTexture)(offset, &t, from, &format, size);
}
__GPUCC_RESULT __GPUCC_API(BindTexture)(size_t *offset, const textureReference &t, const void *from,
                                        size_t size = ~0u) {
  return __GPUCC_API(BindTexture)(offset, &t, from, &t.channelDesc, size);
}
__GPUCC_RESULT __GPUCC_API(BindTexture2D)(size_t *offset, const textureReference &t, const void *from, __GPUCC_FORMAT,
                                          size_t width, size_t height, size_t pitch) {
  return __GPUCC_API(BindTexture2D)(offset, &t, from, &format, width, height, pitch);
}
__GPUCC_RESULT __GPUCC_API(BindTexture2D)(size_t *offset, const textureReference &t, const void *from, size_t width,
                                          size_t height, size_t pitch) {
  return __GPUCC_API(BindTexture2D)(offset, &t, from, &t.channelDesc, width, height, pitch);
}
#define __GPUCC_TO_ARRAY(name, Reference, Array)                                                                     \
  __GPUCC_RESULT __GPUCC_API(name)(const Reference &t, __GPUCC_API(Array) array) { return __GPUCC_API(name)(&t, array, 0); } \
  __GPUCC_RESULT __GPUCC_API(name)(const Reference &t, __GPUCC_API(Array) array, __GPUCC_FORMAT) { return __GPUCC_API(name)(&t, array, &format); }
__GPUCC_TO_ARRAY(BindTextureToArray, textureReference, Array_const_t)
__GPUCC_TO_ARRAY(BindTextureToMipmappedArray, textureReference, MipmappedArray_const_t)
__GPUCC_TO_ARRAY(BindSurfaceToArray, surfaceReference, Array_const_t)
__GPUCC_RESULT __GPUCC_API(UnbindTexture)(const textureReference &t) { return __GPUCC_API(UnbindTexture)(&t); }
__GPUCC_RESULT __GPUCC_API(GetTextureAlignmentOffset)(size_t *offset, const textureReference &t) {
  return __GPUCC_API(GetTextureAlignmentOffset)(offset, &t);
}
#undef __GPUCC_RESULT
#undef __GPUCC_FORMAT
#undef __GPUCC_TO_ARRAY
#endif

#include "api/end.h"
