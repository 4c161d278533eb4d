/* The exported functions, expanded from the lists. Each opens the device, runs its body, and keeps
   a failure as the last error. */
#include <dlfcn.h>
#include <stdio.h>

#include "registry.h"

_Thread_local hipStream_t default_stream;

void enter(void) { backend_open(registry_first_target); }

#define ENTRY(body, name, parameters, arguments) \
  hipError_t hip##name parameters {              \
    enter();                                     \
    return record(body arguments);               \
  }                                              \
  PER_THREAD_FORM(hipError_t, hip##name, parameters, arguments)
#define __GPUCC_OWN(name, parameters, arguments) ENTRY(api_##name, name, parameters, arguments)
#define __GPUCC_ADAPTED(part, name, parameters, arguments) ENTRY(api_##name, name, parameters, arguments)
#define __GPUCC_FORWARDED(part, name, parameters, arguments) ENTRY(backend.hip##name, name, parameters, arguments)
#define __GPUCC_MAPPED __GPUCC_OWN
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED
#undef __GPUCC_MAPPED

#define __GPUCC_ROW(name, parameters, arguments)       \
  cudaError_t cuda##name parameters {                  \
    enter();                                           \
    return (cudaError_t)record(cuda_##name arguments); \
  }                                                    \
  PER_THREAD_FORM(cudaError_t, cuda##name, parameters, arguments)
#define __GPUCC_LIST "cuda_functions.def"
#include <gpucc/api/rows.h>
#undef __GPUCC_ROW

/* The two APIs' types have the same layouts, so a CUDA function is the HIP function under a second
   name. That name is weak, so that cuda_forms.c can replace it where they differ. */
#undef __GPUCC_API
#define __GPUCC_API(name) cuda##name
#define __GPUCC_ROW(name, parameters, arguments)                                                      \
  __asm__(".weak cuda" #name "\n.type cuda" #name ", @function\n.set cuda" #name ", hip" #name);     \
  PER_THREAD_FORM(cudaError_t, cuda##name, parameters, arguments)
#define __GPUCC_LIST "functions.def"
#include <gpucc/api/rows.h>

/* The name under which stored objects may call it. */
EXPORT __typeof__(hipOccupancyMaxPotentialBlockSize) __gpuccBestBlockSize __attribute__((alias("hipOccupancyMaxPotentialBlockSize")));

void *own_function(const char *symbol, bool per_thread) {
  Dl_info self, found;
  char name[256];
  dladdr((void *)own_function, &self);
  void *library = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  snprintf(name, sizeof name, "%s_spt", symbol);
  void *function = (per_thread ? dlsym(library, name) : NULL) ?: dlsym(library, symbol);
  dlclose(library);
  return function && dladdr(function, &found) && found.dli_fbase == self.dli_fbase ? function : NULL;
}

/* As on ROCm 6, the two functions that changed then have another symbol. */
hipError_t api_GetProcAddress(const char *name, void **function, int version, uint64_t flags, hipDriverProcAddressQueryResult *result) {
  REQUIRE_VALID(name && function);
  char newest[256];
  snprintf(newest, sizeof newest, "%sR0600", name);
  *function = (version >= 600 ? own_function(newest, false) : NULL) ?: own_function(name, false);
  if (result) *result = *function ? HIP_GET_PROC_ADDRESS_SUCCESS : HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  return *function ? hipSuccess : hipErrorInvalidValue;
}
