/* What the parts of the runtime library share. */
#ifndef GPUCC_RUNTIME_H
#define GPUCC_RUNTIME_H

#include "backend.h"

/* Keeps a failure as this thread's last error, and returns it. */
hipError_t record(hipError_t status);
hipError_t swap_last_error(hipError_t status);
void forget_sticky_error(void);

/* Opens the backend and gives it the registrations that it has not seen. */
hipError_t ready(void);

/* Checks a launch as CUDA does, and prepares its kernel. */
hipError_t prepare_launch(const void *kernel, dim3 grid, dim3 block);

/* Fails if the kernel has no code for this device, and sets up the heap if its module needs one. */
hipError_t prepare_kernel(const void *kernel);

/* The heap of device malloc, which is gpucc's own and the same on every backend. */
#define HEAP_SYMBOL "__gpucc_heap"
hipError_t heap_attach(const void *symbol, unsigned long long *devices);
hipError_t heap_set_size(size_t size);
size_t heap_size(void);
void heap_forget(void);
void forget_attached_heaps(void);

/* Whether a fat binary has code for any of the devices. If not, says so on standard error. */
bool bundle_fits_a_device(const void *wrapper);
bool bundle_mentions(const void *wrapper, const char *symbol);

/* Gives a HIP function its CUDA name too. The two APIs' types have the same layouts. */
#define ALSO_CUDA(name) __asm__(".globl cuda" #name "\n.type cuda" #name ", @function\n.set cuda" #name ", hip" #name);

#endif
