/* Arrays and textures as the driver API describes them. */
#include "arrays.h"

static const struct {
  hipArray_Format name;
  int bits;
  hipChannelFormatKind kind;
} formats[] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, 8, hipChannelFormatKindUnsigned},   {HIP_AD_FORMAT_SIGNED_INT8, 8, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_UNSIGNED_INT16, 16, hipChannelFormatKindUnsigned}, {HIP_AD_FORMAT_SIGNED_INT16, 16, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_UNSIGNED_INT32, 32, hipChannelFormatKindUnsigned}, {HIP_AD_FORMAT_SIGNED_INT32, 32, hipChannelFormatKindSigned},
    {HIP_AD_FORMAT_HALF, 16, hipChannelFormatKindFloat},              {HIP_AD_FORMAT_FLOAT, 32, hipChannelFormatKindFloat}};

hipChannelFormatDesc channels_of(unsigned name, unsigned count) {
  for (size_t i = 0; i < COUNT(formats) && count > 0 && count <= 4; i++) {
    int bits = formats[i].bits;
    if (formats[i].name == name) return (hipChannelFormatDesc){bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, formats[i].kind};
  }
  return (hipChannelFormatDesc){0};
}

static hipArray_Format name_of(hipChannelFormatDesc format) {
  size_t i = 0;
  while (formats[i].bits != format.x || formats[i].kind != format.f) i++;
  return formats[i].name;
}

#define SHAPE(d) ADDRESS(channels_of(d->Format, d->NumChannels)), (hipExtent){d->Width, d->Height, d->Depth}

hipError_t api_Array3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *d) {
  return d ? api_Malloc3DArray(array, SHAPE(d), d->Flags) : hipErrorInvalidValue;
}

hipError_t api_ArrayCreate(hipArray_t *array, const HIP_ARRAY_DESCRIPTOR *d) {
  return api_Array3DCreate(array, d ? &(HIP_ARRAY3D_DESCRIPTOR){d->Width, d->Height, 0, d->Format, d->NumChannels} : NULL);
}

hipError_t api_MipmappedArrayCreate(hipMipmappedArray_t *mipmap, const HIP_ARRAY3D_DESCRIPTOR *d, unsigned levels) {
  return d ? api_MallocMipmappedArray(mipmap, SHAPE(d), levels, d->Flags) : hipErrorInvalidValue;
}

hipError_t api_Array3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *d, hipArray_t a) {
  TRY(array_check(a));
  return GIVE(d, ((HIP_ARRAY3D_DESCRIPTOR){a->extent.width, a->extent.height, a->extent.depth, name_of(a->format), channel_count(a->format), a->flags}));
}

hipError_t api_ArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *d, hipArray_t a) {
  return array_check(a) ?: GIVE(d, ((HIP_ARRAY_DESCRIPTOR){a->extent.width, a->extent.height, name_of(a->format), channel_count(a->format)}));
}

hipError_t api_ArrayDestroy(hipArray_t array) { return api_FreeArray(array); }
hipError_t api_MipmappedArrayDestroy(hipMipmappedArray_t mipmap) { return api_FreeMipmappedArray(mipmap); }
hipError_t api_MipmappedArrayGetLevel(hipArray_t *array, hipMipmappedArray_t mipmap, unsigned level) { return api_GetMipmappedArrayLevel(array, mipmap, level); }

/* Every kind starts with a handle or an address, and linear memory starts as pitched memory does. */
hipResourceDesc resource_of(const HIP_RESOURCE_DESC *r) {
  const __typeof__(r->res.pitch2D) *p = &r->res.pitch2D;
  return (hipResourceDesc){(hipResourceType)r->resType,
                           .res.pitch2D = {p->devPtr, channels_of(p->format, p->numChannels), p->width, p->height, p->pitchInBytes}};
}

hipError_t describe_resource(HIP_RESOURCE_DESC *resource, void *object, bool is_surface) {
  hipResourceDesc r;
  TRY(is_surface ? api_GetSurfaceObjectResourceDesc(&r, object) : api_GetTextureObjectResourceDesc(&r, object));
  const __typeof__(r.res.pitch2D) *p = &r.res.pitch2D;
  TRY(GIVE(resource, ((HIP_RESOURCE_DESC){(HIPresourcetype)r.resType, .res.pitch2D = {p->devPtr}})));
  if (r.resType < hipResourceTypeLinear) return hipSuccess;
  resource->res.pitch2D = (__typeof__(resource->res.pitch2D)){p->devPtr, name_of(p->desc), channel_count(p->desc), p->width, p->height, p->pitchInBytes};
  return hipSuccess;
}

hipError_t api_TexObjectCreate_v1(hipTextureObject_t *object, const HIP_RESOURCE_DESC *resource, const HIP_TEXTURE_DESC *t,
                                  const HIP_RESOURCE_VIEW_DESC *view) {
  REQUIRE_VALID(resource && t);
  hipTextureDesc sampling = {.filterMode = (hipTextureFilterMode)t->filterMode,
                             .readMode = t->flags & CU_TRSF_READ_AS_INTEGER ? hipReadModeElementType : hipReadModeNormalizedFloat,
                             .sRGB = !!(t->flags & CU_TRSF_SRGB),
                             .normalizedCoords = !!(t->flags & CU_TRSF_NORMALIZED_COORDINATES),
                             .maxAnisotropy = t->maxAnisotropy,
                             .mipmapFilterMode = (hipTextureFilterMode)t->mipmapFilterMode,
                             t->mipmapLevelBias, t->minMipmapLevelClamp, t->maxMipmapLevelClamp,
                             !!(t->flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION), !!(t->flags & CU_TRSF_SEAMLESS_CUBEMAP)};
  memcpy(sampling.addressMode, t->addressMode, sizeof t->addressMode);
  memcpy(sampling.borderColor, t->borderColor, sizeof t->borderColor);
  return api_CreateTextureObject_v1(object, ADDRESS(resource_of(resource)), &sampling, (const hipResourceViewDesc *)view);
}

hipError_t api_TexObjectGetTextureDesc(HIP_TEXTURE_DESC *t, hipTextureObject_t object) {
  hipTextureDesc s;
  TRY(api_GetTextureObjectTextureDesc(&s, object));
  REQUIRE_VALID(t);
  unsigned flags = (s.readMode == hipReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) | (s.sRGB ? CU_TRSF_SRGB : 0) |
                   (s.normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) | (s.seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0) |
                   (s.disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0);
  *t = (HIP_TEXTURE_DESC){.filterMode = (HIPfilter_mode)s.filterMode, flags, s.maxAnisotropy, (HIPfilter_mode)s.mipmapFilterMode,
                          s.mipmapLevelBias, s.minMipmapLevelClamp, s.maxMipmapLevelClamp};
  memcpy(t->addressMode, s.addressMode, sizeof t->addressMode);
  memcpy(t->borderColor, s.borderColor, sizeof t->borderColor);
  return hipSuccess;
}

hipError_t api_TexObjectDestroy(hipTextureObject_t object) { return api_DestroyTextureObject(object); }
hipError_t api_TexObjectGetResourceDesc(HIP_RESOURCE_DESC *resource, hipTextureObject_t object) { return describe_resource(resource, object, false); }

hipError_t api_TexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *view, hipTextureObject_t object) {
  return api_GetTextureObjectResourceViewDesc((hipResourceViewDesc *)view, object);
}
