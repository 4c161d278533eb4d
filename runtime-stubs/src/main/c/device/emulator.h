/* The emulator's functions, as emulated_NAME. */
#ifndef GPUCC_EMULATOR_H
#define GPUCC_EMULATOR_H

#include "backend.h"
#include "watch.h"

#define FUNCTION(part, symbol, parameters, arguments) hipError_t emulated_##symbol parameters;
#include "emulator_functions.h"
#undef FUNCTION

/* It imitates GPUCC_EMULATOR_TARGET, or else `target`, which may be empty. If it cannot, it says why. */
bool emulator_start(const char *target);

#endif
