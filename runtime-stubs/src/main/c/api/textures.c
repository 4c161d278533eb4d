/* Texture and surface objects. The program holds the address of a sampler in device memory. */
#include "samplers.h"
#include "services.h"

struct object {
  void *sampler;
  int device;
  bool is_surface;
  hipResourceDesc resource;
  hipTextureDesc sampling;
  hipResourceViewDesc view; /* of width 0 if there is none */
  LIST_ENTRY(object) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct index by_handle = EMPTY_INDEX;
static LIST_HEAD(, object) objects;

/* A capture does not forbid this, so it cannot use the program's calls. */
static hipError_t create(void **handle, struct object value, const hipResourceViewDesc *view) {
  struct __gpucc_sampler sampler;
  TRY(usable());
  TRY(sampler_make(&value.resource, &value.sampling, view, &sampler));
  TRY(backend.hipExtMallocWithFlags(&value.sampler, sizeof sampler, hipDeviceMallocDefault));
  hipError_t status = private_copy(value.sampler, &sampler, sizeof sampler);
  if (status != hipSuccess) return backend.hipFree(value.sampler), status;
  value.device = current_device();
  if (view) value.view = *view;
  struct object *object = index_add(&by_handle, duplicate(&value, sizeof value));
  LOCKED(&lock);
  LIST_INSERT_HEAD(&objects, object, link);
  *handle = object->sampler;
  return hipSuccess;
}

static hipError_t find(void *handle, bool is_surface, const void *result, struct object **object) {
  TRY(usable());
  *object = index_find(&by_handle, handle);
  return result && *object && (*object)->is_surface == is_surface ? hipSuccess : hipErrorInvalidValue;
}

/* The caller holds the lock. */
static void discard(struct object *object) {
  index_remove(&by_handle, object);
  LIST_REMOVE(object, link);
  backend.hipFree(object->sampler);
  free(object);
}

/* Programs destroy an object straight after the launch that uses it. */
static hipError_t destroy(void *handle, bool is_surface) {
  struct object *object;
  if (!handle) return usable();
  TRY(find(handle, is_surface, handle, &object));
  ON_DEVICE(object->device);
  TRY(device_wait());
  LOCKED(&lock);
  discard(object);
  return hipSuccess;
}

void textures_reset(void) {
  LOCKED(&lock);
  for (struct object *object = LIST_FIRST(&objects), *next; object; object = next) {
    next = LIST_NEXT(object, link);
    if (object->device == current_device()) discard(object);
  }
}

hipError_t api_CreateTextureObject_v1(hipTextureObject_t *handle, const hipResourceDesc *resource, const hipTextureDesc *sampling,
                                      const hipResourceViewDesc *view) {
  REQUIRE_VALID(handle && resource && sampling);
  return create((void **)handle, (struct object){.resource = *resource, .sampling = *sampling}, view);
}

hipError_t api_CreateSurfaceObject_v1(hipSurfaceObject_t *handle, const hipResourceDesc *resource) {
  REQUIRE_VALID(handle && resource && resource->resType == hipResourceTypeArray);
  return create((void **)handle, (struct object){.is_surface = true, .resource = *resource}, NULL);
}

hipError_t api_DestroyTextureObject(hipTextureObject_t handle) { return destroy(handle, false); }
hipError_t api_DestroySurfaceObject(hipSurfaceObject_t handle) { return destroy(handle, true); }

#define GETTER(name, Result, Handle, is_surface, field)     \
  hipError_t api_##name(Result *result, Handle handle) {    \
    struct object *object;                                  \
    TRY(find(handle, is_surface, result, &object));         \
    *result = object->field;                                \
    return hipSuccess;                                      \
  }
GETTER(GetTextureObjectResourceDesc, hipResourceDesc, hipTextureObject_t, false, resource)
GETTER(GetTextureObjectTextureDesc, hipTextureDesc, hipTextureObject_t, false, sampling)
GETTER(GetSurfaceObjectResourceDesc, hipResourceDesc, hipSurfaceObject_t, true, resource)

hipError_t api_GetTextureObjectResourceViewDesc(hipResourceViewDesc *view, hipTextureObject_t handle) {
  struct object *object;
  TRY(find(handle, false, view, &object));
  REQUIRE_VALID(object->view.width > 0);
  *view = object->view;
  return hipSuccess;
}

hipError_t api_DeviceGetTexture1DLinearMaxWidth(size_t *width, const hipChannelFormatDesc *format, int device) {
  TRY(device_check(device));
  REQUIRE_VALID(width && format);
  REQUIRE(channel_count(*format), hipErrorInvalidChannelDescriptor);
  *width = MAX_LINEAR_TEXELS;
  return hipSuccess;
}
