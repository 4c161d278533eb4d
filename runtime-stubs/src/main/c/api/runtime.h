/* What all parts of the API share. CUDA's rules are written here, once, above the choice of device. */
#ifndef GPUCC_RUNTIME_H
#define GPUCC_RUNTIME_H

#include "../device/backend.h"

enum { MAX_DEVICES = 64 };

#define TRY(call)                                \
  do {                                           \
    hipError_t failure_ = (call);                \
    if (failure_ != hipSuccess) return failure_; \
  } while (0)
#define REQUIRE(condition, error) TRY((condition) ? hipSuccess : (error))
#define REQUIRE_VALID(condition) REQUIRE(condition, hipErrorInvalidValue)

/* api_NAME is the body of hipNAME and cudaNAME. One that is missing fails the link. */
#define __GPUCC_OWN(name, parameters, arguments) hipError_t api_##name parameters;
#define __GPUCC_ADAPTED(part, name, parameters, arguments) hipError_t api_##name parameters;
#define __GPUCC_FORWARDED(part, name, parameters, arguments)
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED

/* Opens the device, if this is the first call. */
void enter(void);

/* Keeps a failure as this thread's last error, and returns it. */
hipError_t record(hipError_t status);
hipError_t swap_last_error(hipError_t status);

/* What stream 0 stands for during the current call. */
extern _Thread_local hipStream_t default_stream;

/* The second symbol of a function, which programs built for a per-thread default stream call. */
#define PER_THREAD_FORM(result, name, parameters, arguments) \
  EXPORT result name##_spt parameters {                      \
    default_stream = hipStreamPerThread;                     \
    result status = name arguments;                          \
    default_stream = NULL;                                   \
    return status;                                           \
  }

int current_device(void);
hipError_t device_check(int device);
hipError_t device_properties(int device, const hipDeviceProp_t **properties);

/* Makes another device the current one to the end of the block. */
#define ON_DEVICE(device) int before_ __attribute__((cleanup(device_restore), unused)) = device_select(device)
int device_select(int device);
void device_restore(int *before);

/* Waits for all work on the current device, whatever is being captured. */
hipError_t device_wait(void);

/* Whether the current device can take work: it exists, and none of its kernels has faulted. */
hipError_t usable(void);

#endif
