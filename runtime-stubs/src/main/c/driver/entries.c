/* CUDA's driver API on top of the runtime's, expanded from its list. */
#include <stdio.h>

#include "../api/allocations.h"
#include "../api/jit.h"
#include "../api/kernels.h"
#include "forms.h"

/* Each row passes the driver's enumerations for those of the runtime that have the same values. */
#pragma GCC diagnostic ignored "-Wenum-conversion"

static const char *name_of(CUresult error) {
  switch (error) {
#define __GPUCC_ROW(name, value) \
  case name: return #name;
#include <gpucc/api/driver_errors.def>
#undef __GPUCC_ROW
  }
  return NULL;
}

static hipError_t name_error(CUresult error, const char **name) { return GIVE(name, name_of(error)) ?: *name ? hipSuccess : hipErrorInvalidValue; }

/* The errors that only the runtime API has are about its arguments. */
static CUresult result_of(int status) {
  if (status == hipErrorInvalidDeviceFunction) return CUDA_ERROR_INVALID_HANDLE;
  return name_of(status) ? status : CUDA_ERROR_INVALID_VALUE;
}

/* The symbol of the form that a function had in a version of CUDA. */
static void find_symbol(const char *name, int version, char *symbol, size_t size) {
#define __GPUCC_ROW(base, parameters, action) \
  if (strcmp(name, "cu" #base) == 0) snprintf(symbol, size, "%s", EXPANDED(cu##base));
#define __GPUCC_NEWER(base, postfix, first, parameters, arguments, action) \
  if (strcmp(name, "cu" #base) == 0 && version >= first) snprintf(symbol, size, "cu" #base #postfix);
#define EXPANDED(name) __GPUCC_QUOTED(name)
  snprintf(symbol, size, "%s", strcmp(name, "cuGraphInstantiate") == 0 ? EXPANDED(cuGraphInstantiate) : name);
  if (strcmp(name, "cuGetProcAddress") == 0 && version < 12000) return;
#include <gpucc/api/driver.def>
#undef __GPUCC_ROW
#undef __GPUCC_NEWER
}

static hipError_t driver_function(const char *name, void **function, int version, uint64_t flags, cudaDriverEntryPointQueryResult *result) {
  char symbol[128];
  REQUIRE_VALID(name && function && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  find_symbol(name, version, symbol, sizeof symbol - sizeof "_v2");
  bool per_thread = flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM || (flags == CU_GET_PROC_ADDRESS_DEFAULT && default_stream);
  bool is_driver = strncmp(name, "cu", 2) == 0 && strncmp(name, "cuda", 4) != 0;
  *function = is_driver ? own_function(symbol, per_thread) ?: own_function(strcat(symbol, "_v2"), false) : NULL;
  if (result) *result = *function ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
  return hipSuccess;
}

hipError_t cuda_GetDriverEntryPointByVersion(const char *name, void **function, unsigned version, unsigned long long flags,
                                             cudaDriverEntryPointQueryResult *result) {
  return driver_function(name, function, version, flags, result);
}

hipError_t cuda_GetDriverEntryPoint(const char *name, void **function, unsigned long long flags, cudaDriverEntryPointQueryResult *result) {
  return driver_function(name, function, CUDA_VERSION, flags, result);
}

static hipError_t module_of(CUmodule *module, CUfunction handle) {
  struct function *function;
  return function_find(handle, &function) ?: GIVE(module, function->module->handle);
}

static hipError_t stream_context(CUstream stream, CUcontext *context) {
  int device;
  return hipStreamGetDevice(stream, &device) ?: hipDevicePrimaryCtxRetain((hipCtx_t *)context, device);
}

/* A failure here is not the runtime API's last error. */
#define BODY(stream, action)                         \
  {                                                  \
    enter();                                         \
    hipError_t before = swap_last_error(hipSuccess); \
    hipStream_t outer = default_stream;              \
    default_stream = stream;                         \
    CUresult result_ = result_of(action);            \
    default_stream = outer;                          \
    swap_last_error(before);                         \
    return result_;                                  \
  }
#define DEFINE(symbol, parameters, action) \
  CUresult symbol parameters BODY(NULL, action) EXPORT CUresult PASTED(symbol, _spt) parameters BODY(hipStreamPerThread, action)
#define PASTED(symbol, postfix) symbol##postfix

/* A name that is a macro is a symbol too, for dlsym and for stored objects. */
#define ALIAS(name, symbol) __asm__(".ifnc " name "," symbol "\n.weak " name "\n.type " name ", @function\n.set " name ", " symbol "\n.endif");

#define __GPUCC_ROW(name, parameters, action) \
  DEFINE(cu##name, parameters, action) ALIAS("cu" #name, EXPANDED(cu##name)) ALIAS("cu" #name "_spt", EXPANDED(cu##name) "_spt")
#define __GPUCC_NEWER(name, postfix, version, parameters, arguments, action) DEFINE(cu##name##postfix, parameters, action)
#include <gpucc/api/driver.def>
