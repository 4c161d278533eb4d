/* The types of arrays, textures and surfaces. Included once per API, like types.h. */

typedef struct __GPUCC_API(Array) *__GPUCC_API(Array_t);
typedef const struct __GPUCC_API(Array) *__GPUCC_API(Array_const_t);
typedef struct __GPUCC_API(MipmappedArray) *__GPUCC_API(MipmappedArray_t);
typedef const struct __GPUCC_API(MipmappedArray) *__GPUCC_API(MipmappedArray_const_t);

typedef enum __GPUCC_API(ChannelFormatKind) {
  __GPUCC_API(ChannelFormatKindSigned), __GPUCC_API(ChannelFormatKindUnsigned), __GPUCC_API(ChannelFormatKindFloat),
  __GPUCC_API(ChannelFormatKindNone)
} __GPUCC_API(ChannelFormatKind);

typedef enum __GPUCC_API(TextureAddressMode) {
  __GPUCC_API(AddressModeWrap), __GPUCC_API(AddressModeClamp), __GPUCC_API(AddressModeMirror), __GPUCC_API(AddressModeBorder)
} __GPUCC_API(TextureAddressMode);

typedef enum __GPUCC_API(TextureFilterMode) {
  __GPUCC_API(FilterModePoint), __GPUCC_API(FilterModeLinear)
} __GPUCC_API(TextureFilterMode);

typedef enum __GPUCC_API(TextureReadMode) {
  __GPUCC_API(ReadModeElementType), __GPUCC_API(ReadModeNormalizedFloat)
} __GPUCC_API(TextureReadMode);

typedef enum __GPUCC_API(ResourceType) {
  __GPUCC_API(ResourceTypeArray), __GPUCC_API(ResourceTypeMipmappedArray), __GPUCC_API(ResourceTypeLinear),
  __GPUCC_API(ResourceTypePitch2D)
} __GPUCC_API(ResourceType);

typedef struct __GPUCC_API(ChannelFormatDesc) {
  int x, y, z, w;
  __GPUCC_API(ChannelFormatKind) f;
} __GPUCC_API(ChannelFormatDesc);

typedef struct __GPUCC_API(ResourceDesc) {
  __GPUCC_API(ResourceType) resType;
  union {
    struct { __GPUCC_API(Array_t) array; } array;
    struct { __GPUCC_API(MipmappedArray_t) mipmap; } mipmap;
    struct { void *devPtr; __GPUCC_API(ChannelFormatDesc) desc; size_t sizeInBytes; } linear;
    struct { void *devPtr; __GPUCC_API(ChannelFormatDesc) desc; size_t width, height, pitchInBytes; } pitch2D;
  } res;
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

#ifndef __GPUCC_DEVICE__
typedef enum __GPUCC_API(ResourceViewFormat) {
  __GPUCC_API(ResViewFormatNone), __GPUCC_API(ResViewFormatUnsignedChar1), __GPUCC_API(ResViewFormatUnsignedChar2),
  __GPUCC_API(ResViewFormatUnsignedChar4), __GPUCC_API(ResViewFormatSignedChar1), __GPUCC_API(ResViewFormatSignedChar2),
  __GPUCC_API(ResViewFormatSignedChar4), __GPUCC_API(ResViewFormatUnsignedShort1), __GPUCC_API(ResViewFormatUnsignedShort2),
  __GPUCC_API(ResViewFormatUnsignedShort4), __GPUCC_API(ResViewFormatSignedShort1), __GPUCC_API(ResViewFormatSignedShort2),
  __GPUCC_API(ResViewFormatSignedShort4), __GPUCC_API(ResViewFormatUnsignedInt1), __GPUCC_API(ResViewFormatUnsignedInt2),
  __GPUCC_API(ResViewFormatUnsignedInt4), __GPUCC_API(ResViewFormatSignedInt1), __GPUCC_API(ResViewFormatSignedInt2),
  __GPUCC_API(ResViewFormatSignedInt4), __GPUCC_API(ResViewFormatHalf1), __GPUCC_API(ResViewFormatHalf2),
  __GPUCC_API(ResViewFormatHalf4), __GPUCC_API(ResViewFormatFloat1), __GPUCC_API(ResViewFormatFloat2),
  __GPUCC_API(ResViewFormatFloat4), __GPUCC_API(ResViewFormatUnsignedBlockCompressed1),
  __GPUCC_API(ResViewFormatUnsignedBlockCompressed2), __GPUCC_API(ResViewFormatUnsignedBlockCompressed3),
  __GPUCC_API(ResViewFormatUnsignedBlockCompressed4), __GPUCC_API(ResViewFormatSignedBlockCompressed4),
  __GPUCC_API(ResViewFormatUnsignedBlockCompressed5), __GPUCC_API(ResViewFormatSignedBlockCompressed5),
  __GPUCC_API(ResViewFormatUnsignedBlockCompressed6H), __GPUCC_API(ResViewFormatSignedBlockCompressed6H),
  __GPUCC_API(ResViewFormatUnsignedBlockCompressed7)
} __GPUCC_API(ResourceViewFormat);

typedef struct __GPUCC_API(ResourceViewDesc) {
  __GPUCC_API(ResourceViewFormat) format;
  size_t width, height, depth;
  unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer;
} __GPUCC_API(ResourceViewDesc);
#endif
