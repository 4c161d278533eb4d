/* cuRAND's device API. */
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_
#pragma GCC system_header

#include "curand.h"

#define CURAND_2POW32 (4294967296.f)
#define CURAND_2POW32_DOUBLE (4294967296.)
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE __GPUCC_TWO_TO_MINUS_53
#define CURAND_2PI __GPUCC_TURN
#define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)

#ifdef __cplusplus
extern "C++" {
#define __GPUCC_RAND(name) curand##name
#include "gpucc/libraries/random_kernel.h"

/* Programs that draw their own bits call these. */
__GPUCC_RANDOM float _curand_uniform(unsigned bits) { return __gpucc_float_of(bits); }
__GPUCC_RANDOM double _curand_uniform_double(unsigned bits) { return __gpucc_double_of_32(bits); }
__GPUCC_RANDOM double _curand_uniform_double_hq(unsigned low, unsigned high) {
  return __gpucc_double_of_two(low, high);
}
__GPUCC_RANDOM float2 _curand_box_muller(unsigned first, unsigned second) { return __gpucc_normals_of(first, second); }
}
#endif

#endif
