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

/* Stores a result, if the program has said where. */
#define GIVE(place, value) ((place) ? (*(place) = (value), hipSuccess) : hipErrorInvalidValue)

/* The address of a value that lasts to the end of the block. */
#define ADDRESS(value) ((__typeof__(value)[]){value})

/* api_NAME is the body of hipNAME and cudaNAME. One that is missing fails the link. */
#define __GPUCC_OWN(name, parameters, arguments) hipError_t api_##name parameters;
#define __GPUCC_ADAPTED(part, name, parameters, arguments) hipError_t api_##name parameters;
#define __GPUCC_FORWARDED(part, name, parameters, arguments)
#define __GPUCC_MAPPED __GPUCC_OWN
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED
#undef __GPUCC_MAPPED

/* cuda_NAME is the body of a function that only CUDA has. */
#define __GPUCC_ROW(name, parameters, arguments) hipError_t cuda_##name parameters;
#define __GPUCC_LIST "cuda_functions.def"
#include <gpucc/api/rows.h>
#undef __GPUCC_ROW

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

/* Finds a function of this library by its symbol, or its form for a per-thread default stream. */
void *own_function(const char *symbol, bool per_thread);

/* Lets kernels of one device reach the allocations of another, whatever the program has asked for. */
hipError_t peer_open(int device, int owner);
void peers_reset(void);

/* -1 unless the handle is a context's. */
int context_device(const void *context);

/* Whether the current device can take work: it exists, and none of its kernels has faulted. */
hipError_t usable(void);

#endif
