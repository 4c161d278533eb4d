// Device functions that gpucc does not have. Using one is an error that says so.
#pragma once

#define __GPUCC_NO_TEXTURES \
  __attribute__((unavailable("gpucc does not support textures and surfaces; read the data from global memory")))
#define __GPUCC_TEXTURE_FUNCTION(name) template <class T = float, class... A> __GPUCC_NO_TEXTURES T name(A...);
__GPUCC_TEXTURE_FUNCTION(tex1D)
__GPUCC_TEXTURE_FUNCTION(tex1Dfetch)
__GPUCC_TEXTURE_FUNCTION(tex1DLayered)
__GPUCC_TEXTURE_FUNCTION(tex2D)
__GPUCC_TEXTURE_FUNCTION(tex2DLayered)
__GPUCC_TEXTURE_FUNCTION(tex2DLod)
__GPUCC_TEXTURE_FUNCTION(tex2Dgather)
__GPUCC_TEXTURE_FUNCTION(tex3D)
__GPUCC_TEXTURE_FUNCTION(texCubemap)
__GPUCC_TEXTURE_FUNCTION(surf1Dread)
__GPUCC_TEXTURE_FUNCTION(surf1Dwrite)
__GPUCC_TEXTURE_FUNCTION(surf2Dread)
__GPUCC_TEXTURE_FUNCTION(surf2Dwrite)
__GPUCC_TEXTURE_FUNCTION(surf3Dread)
__GPUCC_TEXTURE_FUNCTION(surf3Dwrite)

struct __GPUCC_NO_TEXTURES cudaTextureObject_t {};
struct __GPUCC_NO_TEXTURES cudaSurfaceObject_t {};
struct __GPUCC_NO_TEXTURES hipTextureObject_t {};
struct __GPUCC_NO_TEXTURES hipSurfaceObject_t {};
