/* The platform and its list of devices. */
#include "objects.h"

static cl_platform_id platform;
static struct devices all;

static void make_platform(void) {
  gpucc_compiler_expect_calls();
  platform = object_new(sizeof(struct object), PLATFORM, NULL, NULL);
}

cl_platform_id the_platform(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_platform);
  return platform;
}

static void find_devices(void) {
  int count = 0;
  hipDeviceProp_t properties;
  hipGetDeviceCount(&count);
  for (int i = 0; i < count && i < MAX_DEVICES && hipGetDeviceProperties(&properties, i) == hipSuccess; i++) {
    cl_device_id device = all.each[all.count++] = object_new(sizeof *device, DEVICE, NULL, NULL);
    device->ordinal = i;
    device->properties = properties;
    snprintf(device->processor, sizeof device->processor, "%.*s", (int)strcspn(properties.gcnArchName, ":"), properties.gcnArchName);
  }
}

int device_select(cl_device_id device) {
  int before = 0;
  hipGetDevice(&before);
  hipSetDevice(device->ordinal);
  return before;
}

void device_restore(int *before) { hipSetDevice(*before); }

int devices_find(const struct devices *devices, cl_device_id device) {
  for (cl_uint i = 0; i < devices->count; i++) {
    if (devices->each[i] == device) return i;
  }
  return -1;
}

static cl_int give_list(const void *handles, cl_uint available, cl_uint room, void *list, cl_uint *count) {
  REQUIRE_VALID(list ? room > 0 : count != NULL);
  if (list) memcpy(list, handles, (room < available ? room : available) * sizeof(void *));
  if (count) *count = available;
  return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *list, cl_uint *count) {
  return give_list(&(cl_platform_id){the_platform()}, 1, room, list, count);
}

EXPORT cl_int clGetPlatformInfo(cl_platform_id handle, cl_platform_info name, QUERY) {
  if (handle) TRY(check(handle, PLATFORM));
  switch (name) {
  case CL_PLATFORM_PROFILE: return GIVE_TEXT("FULL_PROFILE");
  case CL_PLATFORM_VERSION: return GIVE_TEXT("OpenCL 3.0 gpucc");
  case CL_PLATFORM_NUMERIC_VERSION: return GIVE(cl_version, CL_MAKE_VERSION(3, 0, 0));
  case CL_PLATFORM_NAME:
  case CL_PLATFORM_VENDOR:
  case CL_PLATFORM_ICD_SUFFIX_KHR: return GIVE_TEXT("gpucc");
  case CL_PLATFORM_EXTENSIONS: return GIVE_TEXT("cl_khr_icd");
  case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return GIVE(cl_name_version, {CL_MAKE_VERSION(1, 0, 0), "cl_khr_icd"});
  case CL_PLATFORM_HOST_TIMER_RESOLUTION: return GIVE(cl_ulong, 0);
  default: return CL_INVALID_VALUE;
  }
}

cl_int clGetDeviceIDs(cl_platform_id handle, cl_device_type type, cl_uint room, cl_device_id *list, cl_uint *count) {
  enum { TYPES = 2 * CL_DEVICE_TYPE_CUSTOM - 1 };
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (handle) TRY(check(handle, PLATFORM));
  REQUIRE(type == CL_DEVICE_TYPE_ALL || (type != 0 && type <= TYPES), CL_INVALID_DEVICE_TYPE);
  pthread_once(&once, find_devices);
  cl_uint matching = type & CL_DEVICE_TYPE_GPU ? all.count : type & CL_DEVICE_TYPE_DEFAULT && all.count > 0;
  TRY(give_list(all.each, matching, room, list, count));
  return matching ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clRetainDevice(cl_device_id device) { return check(device, DEVICE); }
cl_int clReleaseDevice(cl_device_id device) { return check(device, DEVICE); }
cl_int clUnloadPlatformCompiler(cl_platform_id handle) { return check(handle, PLATFORM); }
cl_int clUnloadCompiler(void) { return CL_SUCCESS; }
