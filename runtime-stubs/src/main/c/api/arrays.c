#include "arrays.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct index arrays = EMPTY_INDEX, mipmaps = EMPTY_INDEX;
static LIST_HEAD(, hipArray) all;

unsigned channel_count(hipChannelFormatDesc f) {
  bool known_width = f.x == 16 || f.x == 32 || (f.x == 8 && f.f != hipChannelFormatKindFloat);
  if (!known_width || f.f > hipChannelFormatKindFloat || f.z != f.w) return 0;
  if (f.y == f.x) return f.z == f.x ? 4 : f.z == 0 ? 2 : 0;
  return f.y == 0 && f.z == 0;
}

hipError_t array_check(const struct hipArray *array) {
  TRY(usable());
  return index_find(&arrays, array) ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t mipmap_check(const struct hipMipmappedArray *mipmap) {
  TRY(usable());
  return index_find(&mipmaps, mipmap) ? hipSuccess : hipErrorInvalidHandle;
}

static bool fits(size_t start, size_t count, size_t size) { return start <= size && count <= size - start; }

hipError_t array_box(const struct hipArray *array, hipPos corner, hipExtent extent, struct box *box) {
  TRY(array_check(array));
  hipExtent size = array_size(array);
  REQUIRE_VALID(fits(corner.x, extent.width, array->texels.pitch) && fits(corner.y, extent.height, size.height) &&
                fits(corner.z, extent.depth, size.depth));
  *box = box_at((hipPitchedPtr){array->texels.address, array->texels.pitch, .ysize = size.height}, corner);
  return hipSuccess;
}

static hipError_t check_shape(const hipChannelFormatDesc *format, hipExtent e, unsigned flags) {
  REQUIRE_VALID(format && flags < 2 * hipArrayTextureGather);
  REQUIRE(channel_count(*format), hipErrorInvalidChannelDescriptor);
  REQUIRE_VALID(e.width > 0 && e.width <= MAX_ARRAY_SIZE && e.height <= MAX_ARRAY_SIZE && e.depth <= MAX_ARRAY_SIZE);
  REQUIRE_VALID(flags & hipArrayLayered ? e.depth > 0 : e.height > 0 || e.depth == 0);
  REQUIRE_VALID(!(flags & hipArrayCubemap) || (e.width == e.height && (flags & hipArrayLayered ? e.depth % 6 == 0 : e.depth == 6)));
  REQUIRE_VALID(!(flags & hipArrayTextureGather) || (e.height > 0 && e.depth == 0));
  return hipSuccess;
}

hipError_t api_Malloc3DArray(hipArray_t *handle, const hipChannelFormatDesc *format, hipExtent extent, unsigned flags) {
  REQUIRE_VALID(handle);
  TRY(check_shape(format, extent, flags));
  struct hipArray value = {NULL, *format, extent, flags, current_device()};
  value.texels.pitch = extent.width * texel_bytes(*format);
  value.texels.slice_pitch = value.texels.pitch * array_size(&value).height;
  TRY(api_Malloc((void **)&value.texels.address, value.texels.slice_pitch * array_size(&value).depth));
  struct hipArray *array = duplicate(&value, sizeof value);
  *handle = index_add(&arrays, array->self = array);
  LOCKED(&lock);
  LIST_INSERT_HEAD(&all, array, link);
  return hipSuccess;
}

hipError_t api_MallocArray(hipArray_t *handle, const hipChannelFormatDesc *format, size_t width, size_t height, unsigned flags) {
  return api_Malloc3DArray(handle, format, (hipExtent){width, height, 0}, flags);
}

/* The caller holds the lock. A mipmap goes with its last level. */
static void forget(struct hipArray *array) {
  if (array->mipmap && --array->mipmap->count == 0) {
    index_remove(&mipmaps, array->mipmap);
    free(array->mipmap);
  }
  index_remove(&arrays, array);
  LIST_REMOVE(array, link);
  free(array);
}

static hipError_t release(struct hipArray *array) {
  TRY(api_Free(array->texels.address));
  LOCKED(&lock);
  forget(array);
  return hipSuccess;
}

hipError_t api_FreeArray(hipArray_t array) {
  if (!array) return usable();
  TRY(array_check(array));
  REQUIRE_VALID(!array->mipmap);
  return release(array);
}

hipError_t api_FreeMipmappedArray(hipMipmappedArray_t mipmap) {
  if (!mipmap) return usable();
  TRY(mipmap_check(mipmap));
  for (unsigned left = mipmap->count; left > 0; left--) TRY(release(mipmap->levels[left - 1]));
  return hipSuccess;
}

static size_t halved(size_t size) { return size > 1 ? size / 2 : size; }

hipError_t api_MallocMipmappedArray(hipMipmappedArray_t *handle, const hipChannelFormatDesc *format, hipExtent extent, unsigned levels,
                                    unsigned flags) {
  REQUIRE_VALID(handle);
  struct hipMipmappedArray *mipmap = NEW(struct hipMipmappedArray);
  index_add(&mipmaps, mipmap->self = mipmap);
  bool is_volume = !(flags & (hipArrayLayered | hipArrayCubemap));
  hipError_t status;
  while ((status = api_Malloc3DArray(&mipmap->levels[mipmap->count], format, extent, flags)) == hipSuccess) {
    mipmap->levels[mipmap->count++]->mipmap = mipmap;
    if (mipmap->count >= levels || (extent.width | extent.height | (is_volume ? extent.depth : 0)) == 1) return *handle = mipmap, hipSuccess;
    extent = (hipExtent){halved(extent.width), halved(extent.height), is_volume ? halved(extent.depth) : extent.depth};
  }
  if (mipmap->count > 0) return api_FreeMipmappedArray(mipmap), status;
  index_remove(&mipmaps, mipmap);
  free(mipmap);
  return status;
}

hipError_t api_GetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t mipmap, unsigned level) {
  TRY(mipmap_check(mipmap));
  REQUIRE_VALID(array && level < mipmap->count);
  *array = mipmap->levels[level];
  return hipSuccess;
}

hipError_t api_ArrayGetInfo(hipChannelFormatDesc *format, hipExtent *extent, unsigned *flags, hipArray_t array) {
  TRY(array_check(array));
  if (format) *format = array->format;
  if (extent) *extent = array->extent;
  if (flags) *flags = array->flags;
  return hipSuccess;
}

hipError_t api_GetChannelDesc(hipChannelFormatDesc *format, hipArray_const_t array) {
  REQUIRE_VALID(format);
  return api_ArrayGetInfo(format, NULL, NULL, (hipArray_t)array);
}

void arrays_reset(void) {
  LOCKED(&lock);
  for (struct hipArray *array = LIST_FIRST(&all), *next; array; array = next) {
    next = LIST_NEXT(array, link);
    if (array->device == current_device()) forget(array);
  }
}
