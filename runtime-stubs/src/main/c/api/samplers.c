#include "samplers.h"

#include <math.h>

#include "allocations.h"

_Static_assert(COUNT((struct __gpucc_sampler){0}.levels) == MAX_LEVELS, "a sampler must hold every level");

/* The texels that a texture reads. */
struct source {
  hipChannelFormatDesc format;
  unsigned flags, level_count;
  struct __gpucc_image *levels;
};

static void add_level(struct source *source, const struct hipArray *array) {
  hipExtent size = array_size(array);
  source->format = array->format;
  source->flags = array->flags;
  source->levels[source->level_count++] =
      (struct __gpucc_image){(uintptr_t)array->texels.address, array->texels.pitch, array->texels.slice_pitch, {size.width, size.height, size.depth}};
}

static hipError_t take_memory(struct source *source, void *start, hipChannelFormatDesc format, size_t width, size_t height, size_t pitch) {
  size_t bytes = texel_bytes(format);
  REQUIRE_VALID(width <= MAX_LINEAR_TEXELS && height <= MAX_ARRAY_SIZE && width * bytes <= pitch && ((uintptr_t)start | pitch) % bytes == 0);
  struct allocation allocation = allocation_on_device(start);
  size_t span = box_span(box_of_rows(start, pitch), (hipExtent){width * bytes, height, 1});
  REQUIRE_VALID(allocation.start && span > 0 && allocation_holds(allocation, start, span));
  *source = (struct source){format, 0, 1, source->levels};
  *source->levels = (struct __gpucc_image){(uintptr_t)start, pitch, 0, {width, height, 1}};
  return hipSuccess;
}

static hipError_t take_resource(struct source *source, const hipResourceDesc *resource) {
  const __typeof__(resource->res) *r = &resource->res;
  size_t bytes = texel_bytes(r->linear.desc);
  switch (resource->resType) {
  case hipResourceTypeArray:
    TRY(array_check(r->array.array));
    add_level(source, r->array.array);
    return hipSuccess;
  case hipResourceTypeMipmappedArray:
    TRY(mipmap_check(r->mipmap.mipmap));
    for (unsigned i = 0; i < r->mipmap.mipmap->count; i++) add_level(source, r->mipmap.mipmap->levels[i]);
    return hipSuccess;
  case hipResourceTypeLinear:
    REQUIRE(bytes, hipErrorInvalidChannelDescriptor);
    return take_memory(source, r->linear.devPtr, r->linear.desc, r->linear.sizeInBytes / bytes, 1, r->linear.sizeInBytes / bytes * bytes);
  case hipResourceTypePitch2D:
    REQUIRE(bytes, hipErrorInvalidChannelDescriptor);
    REQUIRE_VALID(r->pitch2D.width > 0 && r->pitch2D.width <= MAX_ARRAY_SIZE && r->pitch2D.height > 0);
    return take_memory(source, r->pitch2D.devPtr, r->pitch2D.desc, r->pitch2D.width, r->pitch2D.height, r->pitch2D.pitchInBytes);
  }
  return hipErrorInvalidValue;
}

/* The formats come in threes, of 1, 2 and 4 channels. */
static hipChannelFormatDesc format_of_view(hipResourceViewFormat format) {
  static const hipChannelFormatDesc types[] = {
      {8, .f = hipChannelFormatKindUnsigned},  {8, .f = hipChannelFormatKindSigned},    {16, .f = hipChannelFormatKindUnsigned},
      {16, .f = hipChannelFormatKindSigned},   {32, .f = hipChannelFormatKindUnsigned}, {32, .f = hipChannelFormatKindSigned},
      {16, .f = hipChannelFormatKindFloat},    {32, .f = hipChannelFormatKindFloat}};
  hipChannelFormatDesc type = types[(format - 1) / 3];
  if ((format - 1) % 3 > 0) type.y = type.x;
  if ((format - 1) % 3 > 1) type.z = type.w = type.x;
  return type;
}

static hipError_t apply_view(struct source *source, const hipResourceViewDesc *view) {
  REQUIRE(view->format <= hipResViewFormatFloat4, hipErrorNotSupported);
  hipChannelFormatDesc format = view->format == hipResViewFormatNone ? source->format : format_of_view(view->format);
  const int *size = source->levels->size, faces = source->flags & hipArrayCubemap ? 6 : 1;
  REQUIRE_VALID(texel_bytes(format) == texel_bytes(source->format));
  REQUIRE_VALID(view->width == size[0] && (view->height ?: 1) == size[1] && (view->depth ?: 1) == size[2]);
  REQUIRE_VALID(view->firstMipmapLevel <= view->lastMipmapLevel && view->lastMipmapLevel < source->level_count);
  REQUIRE_VALID(view->firstLayer <= view->lastLayer && view->lastLayer < (source->flags & hipArrayLayered ? size[2] / faces : 1));
  source->format = format;
  source->level_count = view->lastMipmapLevel - view->firstMipmapLevel + 1;
  memmove(source->levels, source->levels + view->firstMipmapLevel, source->level_count * sizeof *source->levels);
  for (unsigned i = 0; source->flags & hipArrayLayered && i < source->level_count; i++) {
    source->levels[i].texels += view->firstLayer * faces * source->levels[i].slice_bytes;
    source->levels[i].size[2] = (view->lastLayer - view->firstLayer + 1) * faces;
  }
  return hipSuccess;
}

static enum __gpucc_conversion conversion_of(hipChannelFormatDesc format, const hipTextureDesc *sampling) {
  bool is_signed = format.f == hipChannelFormatKindSigned;
  if (format.x == 32) return __GPUCC_AS_STORED;
  if (format.f == hipChannelFormatKindFloat) return __GPUCC_HALF;
  if (sampling->readMode == hipReadModeElementType) return is_signed ? __GPUCC_SIGNED : __GPUCC_AS_STORED;
  return is_signed ? __GPUCC_SNORM : sampling->sRGB && format.x == 8 ? __GPUCC_SRGB : __GPUCC_UNORM;
}

static hipError_t set_filters(struct __gpucc_sampler *s, const hipTextureDesc *sampling, const struct source *source, bool gives_floats) {
  REQUIRE_VALID(sampling->filterMode <= hipFilterModeLinear && sampling->mipmapFilterMode <= hipFilterModeLinear);
  REQUIRE_VALID(!sampling->seamlessCubemap || source->flags & hipArrayCubemap);
  s->linear = sampling->filterMode == hipFilterModeLinear;
  REQUIRE(gives_floats || !s->linear, hipErrorInvalidFilterSetting);
  s->linear_between_levels = gives_floats && sampling->mipmapFilterMode == hipFilterModeLinear;
  s->seamless = sampling->seamlessCubemap && s->linear;
  s->normalized = sampling->normalizedCoords || source->flags & hipArrayCubemap;
  for (int axis = 0; axis < 3; axis++) {
    hipTextureAddressMode mode = sampling->addressMode[axis];
    REQUIRE_VALID(mode <= hipAddressModeBorder);
    bool applies = !sampling->seamlessCubemap && (sampling->normalizedCoords || mode == hipAddressModeBorder);
    s->addressing[axis] = applies ? (enum __gpucc_addressing)mode : __GPUCC_CLAMP;
  }
  s->level_bias = sampling->mipmapLevelBias;
  s->max_level = fminf(fmaxf(sampling->maxMipmapLevelClamp, 0), source->level_count - 1);
  s->min_level = fminf(fmaxf(sampling->minMipmapLevelClamp, 0), s->max_level);
  return hipSuccess;
}

hipError_t sampler_make(const hipResourceDesc *resource, const hipTextureDesc *sampling, const hipResourceViewDesc *view,
                        struct __gpucc_sampler *s) {
  *s = (struct __gpucc_sampler){0};
  struct source source = {.levels = s->levels};
  TRY(take_resource(&source, resource));
  REQUIRE_VALID(!view || resource->resType <= hipResourceTypeMipmappedArray);
  if (view) TRY(apply_view(&source, view));
  REQUIRE_VALID(sampling->readMode <= hipReadModeNormalizedFloat && (sampling->normalizedCoords || resource->resType != hipResourceTypeMipmappedArray));
  s->channels = channel_count(source.format);
  s->channel_bytes = source.format.x / 8;
  s->conversion = conversion_of(source.format, sampling);
  bool gives_floats = source.format.f == hipChannelFormatKindFloat || s->conversion >= __GPUCC_UNORM;
  memcpy(&s->absent[3], gives_floats ? (void *)&(float){1} : &(int){1}, sizeof(int));
  memcpy(s->border, sampling->borderColor, sizeof s->border);
  return set_filters(s, resource->resType == hipResourceTypeLinear ? &(hipTextureDesc){0} : sampling, &source, gives_floats);
}
