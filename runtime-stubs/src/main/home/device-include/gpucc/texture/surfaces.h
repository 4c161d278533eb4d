// The surface functions: plain loads and stores of an array's bytes. `x` counts bytes.
#pragma once
#include <gpucc/texture/texels.h>

namespace __gpucc::surface {

#ifdef __CUDACC__
using Object = cudaSurfaceObject_t;
constexpr int clamps = cudaBoundaryModeClamp, traps = cudaBoundaryModeTrap, by_default = traps;
#else
using Object = hipSurfaceObject_t;
constexpr int clamps = hipBoundaryModeClamp, traps = hipBoundaryModeTrap, by_default = hipBoundaryModeZero;
#endif

// Null if the access is to be left out.
template <class T> T *address(Object object, int x, int y, int slice, int mode) {
  texture::Image *image = texture::sampler_of(object)->levels;
  int count = image->row_bytes / sizeof(T), column = texture::clamped(x / (int)sizeof(T), count) * sizeof(T);
  int row = texture::clamped(y, image->size[1]), plane = texture::clamped(slice, image->size[2]);
  bool outside = count == 0 || column != x || row != y || plane != slice;
  if (x % sizeof(T) != 0 || (outside && mode == traps)) __builtin_trap();
  if (count == 0 || (outside && mode != clamps)) return nullptr;
  return (T *)(texture::Global<T> *)(image->texels + plane * image->slice_bytes + row * image->row_bytes + column);
}

template <class T> T read(const T *address) { return address ? *address : T(); }

template <class T> void write(T *address, T value) {
  if (address) *address = value;
}

}

#define __GPUCC_SURFACE(name, y, slice, ...)                                                                                        \
  template <class T> T name##read(__gpucc::surface::Object object, __VA_ARGS__, int mode = __gpucc::surface::by_default) {          \
    return __gpucc::surface::read(__gpucc::surface::address<T>(object, x, y, slice, mode));                                         \
  }                                                                                                                                 \
  template <class T> void name##read(T *out, __gpucc::surface::Object object, __VA_ARGS__, int mode = __gpucc::surface::by_default) { \
    *out = __gpucc::surface::read(__gpucc::surface::address<T>(object, x, y, slice, mode));                                         \
  }                                                                                                                                 \
  template <class T> void name##write(T value, __gpucc::surface::Object object, __VA_ARGS__, int mode = __gpucc::surface::by_default) { \
    __gpucc::surface::write(__gpucc::surface::address<T>(object, x, y, slice, mode), value);                                        \
  }

__GPUCC_SURFACE(surf1D, 0, 0, int x)
__GPUCC_SURFACE(surf2D, y, 0, int x, int y)
__GPUCC_SURFACE(surf3D, y, z, int x, int y, int z)
__GPUCC_SURFACE(surf1DLayered, 0, layer, int x, int layer)
__GPUCC_SURFACE(surf2DLayered, y, layer, int x, int y, int layer)
__GPUCC_SURFACE(surfCubemap, y, face, int x, int y, int face)
__GPUCC_SURFACE(surfCubemapLayered, y, layer_face, int x, int y, int layer_face)
#undef __GPUCC_SURFACE
