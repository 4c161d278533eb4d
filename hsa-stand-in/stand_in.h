/* A stand-in for ROCm's libhsa-runtime64, with the emulator as its one GPU. It lets tests run ROCm's
   real HIP runtime without a card. It has only what libamdhip64 uses. */
#ifndef GPUCC_STAND_IN_H
#define GPUCC_STAND_IN_H

#pragma GCC visibility push(default)
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ven_amd_loader.h>
#pragma GCC visibility pop

#include "device/emulator.h"
#include "image/image.h"

#define OK HSA_STATUS_SUCCESS
#define INVALID HSA_STATUS_ERROR_INVALID_ARGUMENT

/* Answers a query whose result goes to `value`. */
#define ANSWER(type, ...) return memcpy(value, &(type){__VA_ARGS__}, sizeof(type)), OK

enum { CPU_AGENT = 1, GPU_AGENT };

extern struct gpu {
  hipDeviceProp_t properties;
  char target[64];
  unsigned lds_aperture, scratch_aperture;
} gpu;

/* Zeroed pages that kernels can use, or null. */
void *pages_allocate(size_t size, bool on_host);
void pages_free(void *start);
size_t device_bytes_available(void);

uint64_t nanoseconds(void);
static inline amd_signal_t *signal_of(hsa_signal_t signal) { return (amd_signal_t *)signal.handle; }

/* Waits until the bits of `mask` in the signal's value meet the condition. */
void signal_await(hsa_signal_t signal, hsa_signal_condition_t condition, hsa_signal_value_t value, hsa_signal_value_t mask);

/* Ends work that began at that time. The signal may be null. */
void signal_complete(hsa_signal_t signal, uint64_t start);

/* Whether a kernel only prepares the global wave sync unit. The emulator has none, and gpucc's code uses none. */
bool prepares_wave_sync(uint64_t descriptor);

#endif
