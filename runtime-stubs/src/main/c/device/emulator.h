/* The emulator's functions, as emulated_NAME. */
#ifndef GPUCC_EMULATOR_H
#define GPUCC_EMULATOR_H

#include "../support/shared_pages.h"
#include "backend.h"
#include "watch.h"

#define FUNCTION(part, symbol, parameters, arguments) hipError_t emulated_##symbol parameters;
#include "emulator_functions.h"
#include "functions.h"
#undef FUNCTION

/* The device of this thread's calls. */
extern _Thread_local int emulator_device;

/* Lets other processes map whole pages. Nothing may write them meanwhile. */
hipError_t emulator_share(void *start, size_t size, struct shared_pages *shared);
void emulator_unshare(void *start);
hipError_t emulator_attach(struct shared_pages shared, void **start);

/* It imitates GPUCC_EMULATOR_TARGET, or else `target`, which may be empty. If it cannot, it says why. */
bool emulator_start(const char *target);

#endif
