/* The settings of a texture reference. It is a device variable, whose host's side has the settings and whose
   device's side has the object that stands for them. */
struct textureReference {
  int normalized;
  __GPUCC_API(TextureReadMode) readMode;
  __GPUCC_API(TextureFilterMode) filterMode;
  __GPUCC_API(TextureAddressMode) addressMode[3];
  __GPUCC_API(ChannelFormatDesc) channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  __GPUCC_API(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  __GPUCC_API(TextureObject_t) textureObject;
};

struct surfaceReference {
  __GPUCC_API(SurfaceObject_t) surfaceObject;
};
