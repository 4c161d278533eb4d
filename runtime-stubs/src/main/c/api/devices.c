/* Choosing a device, its settings and limits, and resetting it. */
#include <stdatomic.h>

#include "allocations.h"
#include "arrays.h"
#include "capture.h"
#include "modules.h"
#include "services.h"

/* Only kernels with recursion get this much. */
enum { DEFAULT_STACK = 16 << 10, LARGEST_STACK = 512 << 10 };

static _Thread_local int current;

static struct settings {
  unsigned flags;
  hipFuncCache cache;
  size_t stack; /* 0 until the device has been told */
  size_t hints[cudaLimitPersistingL2CacheSize + 1];
} settings[MAX_DEVICES];

int current_device(void) { return current; }

static int device_count(void) {
  static atomic_int known;
  int count = known;
  if (count == 0 && backend.hipGetDeviceCount(&count) == hipSuccess) known = count < MAX_DEVICES ? count : MAX_DEVICES;
  return known;
}

hipError_t device_check(int device) {
  TRY(backend_status());
  return device >= 0 && device < device_count() ? hipSuccess : hipErrorInvalidDevice;
}

int device_select(int device) {
  int before = current;
  if (device != before) backend.hipSetDevice(device);
  current = device;
  return before;
}

void device_restore(int *before) { device_select(*before); }

hipError_t device_wait(void) { return settle(current, backend.hipDeviceSynchronize()); }

hipError_t api_Init(unsigned flags) {
  REQUIRE_VALID(flags == 0);
  return backend_status();
}

hipError_t api_GetDeviceCount(int *count) {
  REQUIRE_VALID(count);
  *count = device_count();
  return backend_status();
}

hipError_t api_DeviceGet(hipDevice_t *device, int ordinal) {
  TRY(device_check(ordinal));
  REQUIRE_VALID(device);
  *device = ordinal;
  return hipSuccess;
}

hipError_t api_GetDevice(int *device) { return api_DeviceGet(device, current); }

hipError_t api_SetDevice(int device) {
  TRY(device_check(device));
  device_select(device);
  return hipSuccess;
}

/* No device is ever busy, so the first one serves. */
hipError_t api_SetValidDevices(int *devices, int count) {
  REQUIRE_VALID(count >= 0 && (devices || count == 0));
  for (int i = 0; i < count; i++) TRY(device_check(devices[i]));
  return count > 0 ? api_SetDevice(*devices) : backend_status();
}

hipError_t api_DevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  TRY(device_check(device));
  ON_DEVICE(device);
  return api_SetDeviceFlags(flags);
}

hipError_t cuda_InitDevice(int device, unsigned device_flags, unsigned flags) {
  return flags & cudaInitDeviceFlagsAreValid ? api_DevicePrimaryCtxSetFlags(device, device_flags) : device_check(device);
}

hipError_t cuda_CtxResetPersistingL2Cache(void) { return usable(); }

hipError_t api_SetDeviceFlags(unsigned flags) {
  enum { SCHEDULES = hipDeviceScheduleSpin | hipDeviceScheduleYield | hipDeviceScheduleBlockingSync };
  REQUIRE_VALID((flags & ~(SCHEDULES | hipDeviceMapHost | hipDeviceLmemResizeToMax | cudaDeviceSyncMemops)) == 0);
  REQUIRE_VALID(__builtin_popcount(flags & SCHEDULES) <= 1);
  TRY(backend.hipSetDeviceFlags(flags & SCHEDULES));
  settings[current].flags = flags;
  return hipSuccess;
}

hipError_t api_GetDeviceFlags(unsigned *flags) {
  REQUIRE_VALID(flags);
  *flags = settings[current].flags;
  return backend_status();
}

hipError_t api_DeviceSetCacheConfig(hipFuncCache config) {
  REQUIRE_VALID(config <= hipFuncCachePreferEqual);
  settings[current].cache = config;
  return backend_status();
}

hipError_t api_DeviceGetCacheConfig(hipFuncCache *config) {
  REQUIRE_VALID(config);
  *config = settings[current].cache;
  return backend_status();
}

hipError_t api_DeviceSetSharedMemConfig(hipSharedMemConfig config) {
  REQUIRE_VALID(config <= hipSharedMemBankSizeEightByte);
  return backend_status();
}

hipError_t api_DeviceGetSharedMemConfig(hipSharedMemConfig *config) {
  REQUIRE_VALID(config);
  *config = hipSharedMemBankSizeFourByte;
  return backend_status();
}

hipError_t api_DeviceSynchronize(void) {
  TRY(usable());
  TRY(capture_forbid_device_wait());
  return device_wait();
}

static hipError_t set_stack(size_t bytes) {
  REQUIRE_VALID(bytes <= LARGEST_STACK);
  bytes = bytes == 0 ? 16 : bytes < backend.largest_stack ? (bytes + 15) / 16 * 16 : backend.largest_stack;
  TRY(backend.hipDeviceSetLimit(hipLimitStackSize, bytes));
  settings[current].stack = bytes;
  return hipSuccess;
}

hipError_t stack_prepare(void) { return settings[current].stack ? hipSuccess : set_stack(DEFAULT_STACK); }

/* HIP has no such limits. All but the count of pending launches are only kept. */
static bool is_hint(unsigned limit) { return limit >= cudaLimitDevRuntimeSyncDepth && limit <= cudaLimitPersistingL2CacheSize; }

hipError_t api_DeviceSetLimit(hipLimit limit, size_t value) {
  TRY(usable());
  if (is_hint(limit)) settings[current].hints[limit] = value;
  if (is_hint(limit)) return (int)limit == cudaLimitDevRuntimePendingLaunchCount ? api_DeviceSynchronize() ?: modules_reconnect() : hipSuccess;
  if (limit == hipLimitStackSize) return set_stack(value);
  REQUIRE(limit == hipLimitMallocHeapSize || limit == hipLimitPrintfFifoSize, hipErrorUnsupportedLimit);
  TRY(api_DeviceSynchronize());
  TRY(limit == hipLimitMallocHeapSize ? heap_resize(value) : console_resize(value));
  return modules_reconnect();
}

hipError_t api_DeviceGetLimit(size_t *value, hipLimit limit) {
  TRY(usable());
  REQUIRE_VALID(value);
  switch (limit) {
  case hipLimitStackSize:
    TRY(stack_prepare());
    *value = settings[current].stack;
    return hipSuccess;
  case hipLimitPrintfFifoSize:
    *value = console_size();
    return hipSuccess;
  case hipLimitMallocHeapSize:
    *value = heap_size();
    return hipSuccess;
  default:
    return is_hint(limit) ? GIVE(value, settings[current].hints[limit]) : hipErrorUnsupportedLimit;
  }
}

/* ROCm's own reset would leave device variables as they are, and free the managed ones. */
hipError_t api_DeviceReset(void) {
  TRY(backend_status());
  device_wait();
  faults_reset();
  streams_reset();
  events_reset();
  modules_reset();
  references_forget(NULL);
  textures_reset();
  arrays_reset();
  allocations_reset();
  peers_reset();
  heap_reset();
  console_reset();
  swap_last_error(hipSuccess);
  bool scheduled = settings[current].flags != 0;
  settings[current] = (struct settings){0};
  return scheduled ? backend.hipSetDeviceFlags(hipDeviceScheduleAuto) : hipSuccess;
}
