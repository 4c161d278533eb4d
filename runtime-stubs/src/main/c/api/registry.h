/* What the program's constructors register: fat binaries, and the host addresses that stand for
   their kernels and variables. A device loads a fat binary when it first needs something of it, so a
   program that only prints its usage starts neither ROCm nor a JVM. */
#ifndef GPUCC_REGISTRY_H
#define GPUCC_REGISTRY_H

#include "modules.h"

/* These are for the current device. A kernel may also be named by a function's handle. */
hipError_t registry_kernel(const void *host, struct function **function);
hipError_t registry_variable(const void *host, void **address, size_t *size);

/* The first target that the program has code for, or an empty text. */
const char *registry_first_target(void);

/* The highest __CUDA_ARCH__ that any of the program was compiled with. */
int registry_architecture(void);

#endif
