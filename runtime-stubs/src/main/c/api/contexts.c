/* A device has one context, whose handle is its number plus one. */
#include "runtime.h"

enum { MAX_PUSHED = 64 };

static _Thread_local int pushed[MAX_PUSHED], depth;

int context_device(const void *context) { return (uintptr_t)context <= MAX_DEVICES ? (intptr_t)context - 1 : -1; }

static hipError_t check(hipCtx_t context) {
  TRY(backend_status());
  return device_check(context_device(context)) == hipSuccess ? hipSuccess : hipErrorInvalidContext;
}

hipError_t api_DevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device) {
  return device_check(device) ?: GIVE(context, (hipCtx_t)(intptr_t)(device + 1));
}

hipError_t api_DevicePrimaryCtxRelease(hipDevice_t device) { return device_check(device); }

hipError_t api_DevicePrimaryCtxReset(hipDevice_t device) {
  TRY(device_check(device));
  ON_DEVICE(device);
  return api_DeviceReset();
}

hipError_t api_DevicePrimaryCtxGetState(hipDevice_t device, unsigned *flags, int *active) {
  TRY(device_check(device));
  ON_DEVICE(device);
  return api_GetDeviceFlags(flags) ?: GIVE(active, 1);
}

hipError_t api_CtxGetCurrent(hipCtx_t *context) { return api_DevicePrimaryCtxRetain(context, current_device()); }
hipError_t api_CtxSetCurrent(hipCtx_t context) { return context ? check(context) ?: api_SetDevice(context_device(context)) : hipSuccess; }

hipError_t api_CtxPushCurrent(hipCtx_t context) {
  TRY(check(context));
  REQUIRE_VALID(depth < MAX_PUSHED);
  pushed[depth++] = current_device();
  return api_CtxSetCurrent(context);
}

hipError_t api_CtxPopCurrent(hipCtx_t *context) {
  if (context) TRY(api_CtxGetCurrent(context));
  return depth > 0 ? api_SetDevice(pushed[--depth]) : hipSuccess;
}

hipError_t api_CtxCreate(hipCtx_t *context, unsigned flags, hipDevice_t device) {
  return api_DevicePrimaryCtxRetain(context, device) ?: api_CtxPushCurrent(*context);
}

/* What was allocated in it stays, as the runtime API shares the context. */
hipError_t api_CtxDestroy(hipCtx_t context) {
  return check(context) ?: context_device(context) == current_device() ? api_CtxPopCurrent(NULL) : hipSuccess;
}

hipError_t api_CtxGetDevice(hipDevice_t *device) { return api_GetDevice(device); }
hipError_t api_CtxGetFlags(unsigned *flags) { return api_GetDeviceFlags(flags); }
hipError_t api_CtxGetCacheConfig(hipFuncCache *config) { return api_DeviceGetCacheConfig(config); }
hipError_t api_CtxSetCacheConfig(hipFuncCache config) { return api_DeviceSetCacheConfig(config); }
hipError_t api_CtxGetSharedMemConfig(hipSharedMemConfig *config) { return api_DeviceGetSharedMemConfig(config); }
hipError_t api_CtxSetSharedMemConfig(hipSharedMemConfig config) { return api_DeviceSetSharedMemConfig(config); }
hipError_t api_CtxSynchronize(void) { return api_DeviceSynchronize(); }
hipError_t api_CtxEnablePeerAccess(hipCtx_t peer, unsigned flags) { return check(peer) ?: api_DeviceEnablePeerAccess(context_device(peer), flags); }
hipError_t api_CtxDisablePeerAccess(hipCtx_t peer) { return check(peer) ?: api_DeviceDisablePeerAccess(context_device(peer)); }
