/* The types of arrays, textures and surfaces. Included once per API, like types.h. */

typedef struct __GPUCC_API(Array) * __GPUCC_API(Array_t);
typedef const struct __GPUCC_API(Array) * __GPUCC_API(Array_const_t);
typedef struct __GPUCC_API(MipmappedArray) * __GPUCC_API(MipmappedArray_t);
typedef const struct __GPUCC_API(MipmappedArray) * __GPUCC_API(MipmappedArray_const_t);

#ifndef __GPUCC_REFERENCES_NAMED
#define __GPUCC_REFERENCES_NAMED
typedef struct textureReference textureReference;
typedef struct surfaceReference surfaceReference;
#endif

typedef struct __GPUCC_API(ChannelFormatDesc) {
  int x, y, z, w;
  __GPUCC_API(ChannelFormatKind) f;
} __GPUCC_API(ChannelFormatDesc);

typedef struct __GPUCC_API(ResourceDesc) {
  __GPUCC_API(ResourceType) resType;
  union {
    struct {
      __GPUCC_API(Array_t) array;
    } array;
    struct {
      __GPUCC_API(MipmappedArray_t) mipmap;
    } mipmap;
    struct {
      void *devPtr;
      __GPUCC_API(ChannelFormatDesc) desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      __GPUCC_API(ChannelFormatDesc) desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
  __GPUCC_NOT_IN_HIP(unsigned flags;)
} __GPUCC_API(ResourceDesc);

typedef struct __GPUCC_API(TextureDesc) {
  __GPUCC_API(TextureAddressMode) addressMode[3];
  __GPUCC_API(TextureFilterMode) filterMode;
  __GPUCC_API(TextureReadMode) readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  __GPUCC_API(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
} __GPUCC_API(TextureDesc);
