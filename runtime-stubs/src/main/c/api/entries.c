/* The exported functions, expanded from the lists. Each opens the device, runs its body, and keeps
   a failure as the last error. */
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
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED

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
