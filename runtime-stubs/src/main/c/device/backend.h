/* The device: the HIP runtime that does the work, which is ROCm's libamdhip64 or the emulator. */
#ifndef GPUCC_BACKEND_H
#define GPUCC_BACKEND_H

#pragma GCC visibility push(default)
#include <cuda.h>
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#include "../support/support.h"

#define __GPUCC_API(name) hip##name

struct backend {
#define FUNCTION(part, symbol, parameters, arguments) hipError_t(*symbol) parameters;
#include "functions.h"
#undef FUNCTION

  /* The most stack that a thread really gets, whatever the limit is set to. */
  size_t largest_stack;
  /* Before ROCm 7.1, hipMemImportFromShareableHandle takes the address of a file descriptor. */
  bool imports_by_address;
  bool is_emulator;
  /* Whether the device adapts itself to the code that it is given. */
  bool runs_any_target;
  /* Only a device that outlives a trap or a fault has these. */
  hipError_t (*describe_trap)(char *text, int size);
  hipError_t (*recover)(void);
};

/* Without a device, each of its functions gives backend_status(). */
extern struct backend backend;

/* Chooses the device at the first call. The emulator imitates `target()`, unless that is empty. */
void backend_open(const char *(*target)(void));

/* hipSuccess while there is a device, else the reason why not. */
hipError_t backend_status(void);
void backend_close(hipError_t reason);

/* False if the device is sure to be the emulator. */
bool may_use_gpu(void);

/* These fill `backend`. The first gives the reason if it cannot, and the second prints it. */
const char *rocm_open(void);
bool emulator_open(const char *target);

/* Has the emulator say why it stands in, once it is given work. */
void emulator_announce(const char *reason);

/* Loads ROCm's library without starting it. Gives the reason if it cannot. */
const char *rocm_load(void);

#endif
