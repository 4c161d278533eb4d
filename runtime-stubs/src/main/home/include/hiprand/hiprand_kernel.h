/* hipRAND's device API. It gives cuRAND's numbers, as hipRAND does on NVIDIA's GPUs. */
#ifndef HIPRAND_KERNEL_H_
#define HIPRAND_KERNEL_H_
#pragma GCC system_header

#include "hiprand.h"

#ifdef __cplusplus
extern "C++" {
#define __GPUCC_RAND(name) hiprand##name
#include "../gpucc/libraries/random_kernel.h"

template <class State> __GPUCC_RANDOM unsigned long long hiprand_long_long(State *state) { return hiprand(state); }
}
#endif

#endif
