/* The HIP runtime that does the work: ROCm's libamdhip64, or the emulator. */
#ifndef GPUCC_BACKEND_H
#define GPUCC_BACKEND_H

#include <stdbool.h>

#pragma GCC visibility push(default)
#include <cuda.h>
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#define EXPORT __attribute__((visibility("default")))
#define __GPUCC_API(name) hip##name

/* One pointer for each row of functions.h. */
struct backend {
#define FUNCTION(result, symbol, parameters, arguments) result(*symbol) parameters;
#include "functions.h"
#undef FUNCTION
};

extern struct backend backend;

/* Chooses the backend on first use. Unless this gives hipSuccess, `backend` is empty. */
hipError_t backend_open(void);

/* Whether the device adapts itself to the code that it is given. */
bool backend_runs_any_target(void);

/* Starts the emulator and fills `backend`, or says on standard error why it cannot. */
bool emulator_open(void);

#endif
