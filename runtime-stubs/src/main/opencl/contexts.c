#include "objects.h"

#define NOTIFICATION void(CL_CALLBACK * notify)(const char *, const void *, size_t, void *), void *data

static cl_int check_properties(const cl_context_properties *list) {
  REQUIRE(!properties_repeat_a_name(list), CL_INVALID_PROPERTY);
  for (; list && *list; list += 2) {
    if (*list == CL_CONTEXT_PLATFORM) TRY(check((void *)list[1], PLATFORM));
    else REQUIRE(*list == CL_CONTEXT_INTEROP_USER_SYNC && (cl_ulong)list[1] <= CL_TRUE, CL_INVALID_PROPERTY);
  }
  return CL_SUCCESS;
}

static bool open_to_each_other(const struct devices *devices) {
  for (cl_uint i = 0; i < devices->count; i++) {
    ON_DEVICE(devices->each[i]);
    for (cl_uint j = 0; j < devices->count; j++) {
      hipError_t status = i == j ? hipSuccess : hipDeviceEnablePeerAccess(devices->each[j]->ordinal, 0);
      if (status != hipSuccess && status != hipErrorPeerAccessAlreadyEnabled) return false;
    }
  }
  return true;
}

static void destroy(void *handle) { free(((cl_context)handle)->properties.words); }

static cl_int create(const cl_context_properties *properties, cl_uint count, const cl_device_id *list, NOTIFICATION, cl_context *made) {
  struct devices devices = {0};
  TRY(check_properties(properties));
  REQUIRE_VALID(list && count > 0 && (notify || !data));
  for (cl_uint i = 0; i < count; i++) {
    TRY(check(list[i], DEVICE));
    if (devices_find(&devices, list[i]) < 0) devices.each[devices.count++] = list[i];
  }
  cl_context context = *made = object_new(sizeof *context, CONTEXT, NULL, destroy);
  context->devices = devices;
  context->properties = properties_copy(properties);
  context->notify = notify;
  context->notify_data = data;
  context->shares_through_host = !open_to_each_other(&devices);
  return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *list, NOTIFICATION, cl_int *status) {
  CREATE(cl_context, create(properties, count, list, notify, data, &made));
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type, NOTIFICATION, cl_int *status) {
  struct devices found;
  CREATE(cl_context, check_properties(properties)
                         ?: clGetDeviceIDs(NULL, type, MAX_DEVICES, found.each, &found.count)
                                ?: create(properties, found.count, found.each, notify, data, &made));
}

COUNTED(Context, cl_context, CONTEXT)

cl_int clSetContextDestructorCallback(cl_context context, void(CL_CALLBACK *function)(cl_context, void *), void *data) {
  return object_on_destruction(context, CONTEXT, function, data);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, QUERY) {
  TRY(check(context, CONTEXT));
  switch (name) {
  case CL_CONTEXT_REFERENCE_COUNT: return GIVE(cl_uint, context->base.references);
  case CL_CONTEXT_NUM_DEVICES: return GIVE(cl_uint, context->devices.count);
  case CL_CONTEXT_DEVICES: return GIVE_BYTES(context->devices.each, context->devices.count * sizeof(cl_device_id));
  case CL_CONTEXT_PROPERTIES: return GIVE_BYTES(context->properties.words, context->properties.size);
  default: return CL_INVALID_VALUE;
  }
}

cl_int from_hip(cl_context context, hipError_t status) {
  if (status == hipSuccess) return CL_SUCCESS;
  if (context->notify) context->notify(hipGetErrorString(status), NULL, 0, context->notify_data);
  return CL_OUT_OF_RESOURCES;
}
