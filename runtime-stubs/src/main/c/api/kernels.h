#ifndef GPUCC_KERNELS_H
#define GPUCC_KERNELS_H

#include "modules.h"

/* How many blocks of a kernel its whole device can hold at once. */
hipError_t resident_blocks(const struct function *function, int block_size, size_t shared_bytes, int *blocks);

/* The largest block size among those that keep the most threads on the device. `bytes_of` may be null. */
hipError_t best_block_size(const void *kernel, size_t (*bytes_of)(int block_size), size_t shared_bytes, int limit, int *grid_size,
                           int *block_size);

/* The most dynamic shared memory that a launch may ask for. */
size_t shared_room(const struct function *function);

#endif
