/* Texture and surface references. Binding one makes an object, and stores that in the reference's device variable. */
#include <stdatomic.h>

#include "allocations.h"
#include "arrays.h"
#include "registry.h"
#include "services.h"

#include <gpucc/api/texture_reference.h>

struct binding {
  const void *reference;
  int device;
  bool is_surface;
  hipResourceDesc resource;
  textureReference settings; /* from which the object was made */
  void *object;
  LIST_ENTRY(binding) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, binding) bindings;
static atomic_bool is_used;

static struct binding *binding_of(const void *reference) {
  struct binding *binding;
  LIST_FOREACH(binding, &bindings, link) {
    if (binding->reference == reference && binding->device == current_device()) break;
  }
  return binding;
}

/* It waits for the kernels that use the object. */
static hipError_t destroy_object(struct binding *b) { return b->is_surface ? api_DestroySurfaceObject(b->object) : api_DestroyTextureObject(b->object); }

static hipError_t make_object(const struct binding *b, void **object) {
  if (b->is_surface) return api_CreateSurfaceObject_v1((hipSurfaceObject_t *)object, &b->resource);
  const textureReference *t = &b->settings;
  hipTextureDesc sampling = {{t->addressMode[0], t->addressMode[1], t->addressMode[2]}, t->filterMode, t->readMode, t->sRGB,
                             .normalizedCoords = t->normalized, t->maxAnisotropy, t->mipmapFilterMode, t->mipmapLevelBias,
                             t->minMipmapLevelClamp, t->maxMipmapLevelClamp};
  return api_CreateTextureObject_v1((hipTextureObject_t *)object, &b->resource, &sampling, NULL);
}

static hipError_t renew(struct binding *b) {
  char *variable;
  void *object;
  TRY(registry_variable(b->reference, (void **)&variable, &(size_t){0}));
  if (!b->is_surface) memcpy(&b->settings, b->reference, sizeof b->settings);
  TRY(make_object(b, &object) ?: destroy_object(b));
  b->object = object;
  return private_copy(variable + (b->is_surface ? 0 : offsetof(textureReference, textureObject)), &object, sizeof object);
}

static void forget(struct binding *binding) {
  LIST_REMOVE(binding, link);
  free(binding);
}

static hipError_t bind(const void *reference, bool is_surface, hipResourceDesc resource) {
  REQUIRE_VALID(reference);
  LOCKED(&lock);
  is_used = true;
  struct binding *binding = binding_of(reference);
  if (!binding) {
    binding = NEW(struct binding, reference, current_device(), is_surface);
    LIST_INSERT_HEAD(&bindings, binding, link);
  }
  binding->resource = resource;
  hipError_t status = renew(binding);
  if (status != hipSuccess) destroy_object(binding), forget(binding);
  return status;
}

/* The default size is the rest of the allocation. A sampler can start at any texel, so the offset is always 0. */
hipError_t api_BindTexture(size_t *offset, const textureReference *texture, const void *from, const hipChannelFormatDesc *format, size_t size) {
  TRY(usable());
  struct allocation allocation = allocation_on_device(from);
  REQUIRE_VALID(format && allocation.start);
  if (!allocation_holds(allocation, from, size)) size = allocation.start + allocation.size - (const char *)from;
  if (offset) *offset = 0;
  return bind(texture, false, (hipResourceDesc){hipResourceTypeLinear, .res.linear = {(void *)from, *format, size}});
}

hipError_t api_BindTexture2D(size_t *offset, const textureReference *texture, const void *from, const hipChannelFormatDesc *format, size_t width,
                             size_t height, size_t pitch) {
  REQUIRE_VALID(format);
  if (offset) *offset = 0;
  return bind(texture, false, (hipResourceDesc){hipResourceTypePitch2D, .res.pitch2D = {(void *)from, *format, width, height, pitch}});
}

hipError_t api_BindTextureToArray(const textureReference *texture, hipArray_const_t array, const hipChannelFormatDesc *format) {
  return bind(texture, false, (hipResourceDesc){hipResourceTypeArray, .res.array = {(hipArray_t)array}});
}

hipError_t api_BindTextureToMipmappedArray(const textureReference *texture, hipMipmappedArray_const_t mipmap, const hipChannelFormatDesc *format) {
  return bind(texture, false, (hipResourceDesc){hipResourceTypeMipmappedArray, .res.mipmap = {(hipMipmappedArray_t)mipmap}});
}

hipError_t api_BindSurfaceToArray(const surfaceReference *surface, hipArray_const_t array, const hipChannelFormatDesc *format) {
  return bind(surface, true, (hipResourceDesc){hipResourceTypeArray, .res.array = {(hipArray_t)array}});
}

hipError_t api_UnbindTexture(const textureReference *texture) {
  TRY(usable());
  LOCKED(&lock);
  struct binding *binding = binding_of(texture);
  if (!binding) return hipSuccess;
  TRY(destroy_object(binding));
  forget(binding);
  return hipSuccess;
}

hipError_t api_GetTextureAlignmentOffset(size_t *offset, const textureReference *texture) {
  LOCKED(&lock);
  return binding_of(texture) ? GIVE(offset, 0) : hipErrorInvalidValue;
}

hipError_t api_GetTextureReference(const textureReference **texture, const void *symbol) {
  return registry_variable(symbol, &(void *){0}, &(size_t){0}) ?: GIVE(texture, symbol);
}

hipError_t references_refresh(void) {
  if (!is_used) return hipSuccess;
  LOCKED(&lock);
  struct binding *b;
  LIST_FOREACH(b, &bindings, link) {
    if (b->device == current_device() && !b->is_surface && memcmp(&b->settings, b->reference, sizeof b->settings) != 0) TRY(renew(b));
  }
  return hipSuccess;
}

void references_forget(const void *reference) {
  LOCKED(&lock);
  for (struct binding *binding = LIST_FIRST(&bindings), *next; binding; binding = next) {
    next = LIST_NEXT(binding, link);
    if (reference ? binding->reference == reference : binding->device == current_device()) forget(binding);
  }
}
