// The texture and surface instructions of a PTX module. The translation calls no templates.
#pragma once
#include <cuda_runtime_api.h>
#include <gpucc/texture/fetches.h>
#include <gpucc/texture/surfaces.h>

#define __GPUCC_PTX_TEX(geometry, shape, T)                                                                                     \
  inline T##4 __gpucc_ptx_tex_##geometry##_##T(unsigned long object, int layer, float x, float y, float z, float level) {      \
    return __gpucc::texture::at_level<T##4, __gpucc::texture::shape>(object, {x, y, z}, layer, level);                          \
  }                                                                                                                             \
  inline T##4 __gpucc_ptx_tex_##geometry##_##T(unsigned long object, int layer, float x, float y, float z, float xx, float xy, \
                                               float xz, float yx, float yy, float yz) {                                        \
    return __gpucc::texture::by_gradients<T##4, __gpucc::texture::shape>(object, {x, y, z}, layer, {xx, xy, xz}, {yx, yy, yz}); \
  }
#define __GPUCC_PTX_TEXTURES(T)                                                                                 \
  __GPUCC_PTX_TEX(1d, LINE, T) __GPUCC_PTX_TEX(2d, PLANE, T) __GPUCC_PTX_TEX(3d, VOLUME, T) __GPUCC_PTX_TEX(cube, CUBE, T) \
  inline T##4 __gpucc_ptx_tex_index_##T(unsigned long object, int x) { return tex1Dfetch<T##4>(object, x); }   \
  inline T##4 __gpucc_ptx_tex_gather_##T(unsigned long object, float x, float y, int channel) { return tex2Dgather<T##4>(object, x, y, channel); }
__GPUCC_PTX_TEXTURES(float)
__GPUCC_PTX_TEXTURES(uint)

namespace __gpucc::surface {
struct Words {
  unsigned long low, high;
};

// One of `layer` and `z` is 0. The modes are numbered zero, clamp, trap.
template <class T> T *ptx_address(unsigned long object, int layer, int x, int y, int z, int mode) {
  return address<T>(object, x, y, layer + z, mode == 2 ? traps : mode == 1 ? clamps : cudaBoundaryModeZero);
}
}

#define __GPUCC_PTX_SURFACE(bytes, T)                                                                                                     \
  inline __gpucc::surface::Words __gpucc_ptx_suld_##bytes(unsigned long object, int layer, int x, int y, int z, int mode) {              \
    __gpucc::surface::Words words = {};                                                                                                   \
    T value = __gpucc::surface::read(__gpucc::surface::ptx_address<T>(object, layer, x, y, z, mode));                                     \
    __builtin_memcpy(&words, &value, bytes);                                                                                              \
    return words;                                                                                                                         \
  }                                                                                                                                       \
  inline void __gpucc_ptx_sust_##bytes(unsigned long object, int layer, int x, int y, int z, int mode, unsigned long low, unsigned long high) { \
    __gpucc::surface::Words words = {low, high};                                                                                          \
    T value;                                                                                                                              \
    __builtin_memcpy(&value, &words, bytes);                                                                                              \
    __gpucc::surface::write(__gpucc::surface::ptx_address<T>(object, layer, x, y, z, mode), value);                                       \
  }
__GPUCC_PTX_SURFACE(1, unsigned char)
__GPUCC_PTX_SURFACE(2, unsigned short)
__GPUCC_PTX_SURFACE(4, unsigned)
__GPUCC_PTX_SURFACE(8, unsigned long)
__GPUCC_PTX_SURFACE(16, uint4)
