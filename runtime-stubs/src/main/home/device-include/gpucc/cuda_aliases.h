// CUDA's other spellings of its intrinsics. Those without underscores are templates, so that they give way to a
// program's own functions.
#pragma once
#include <gpucc/block_votes.h>
#include <gpucc/rounding_intrinsics.h>

#define __GPUCC_BY_MODE(name, ...)                                                                   \
  (mode == cudaRoundNearest ? __##name##_rn(__VA_ARGS__) : mode == cudaRoundZero ? __##name##_rz(__VA_ARGS__) \
   : mode == cudaRoundPosInf ? __##name##_ru(__VA_ARGS__) : __##name##_rd(__VA_ARGS__))
#define __GPUCC_ROUNDED_PAIR(name) \
  template <int = 0> double name(double a, double b, cudaRoundMode mode = cudaRoundNearest) { return __GPUCC_BY_MODE(name, a, b); }
#define __GPUCC_ROUNDED_CASTS(name, I)                                                                                       \
  template <int = 0> I double2##name(double a, cudaRoundMode mode = cudaRoundZero) { return __GPUCC_BY_MODE(double2##name, a); } \
  template <int = 0> double name##2double(I a, cudaRoundMode mode = cudaRoundNearest) { return __GPUCC_BY_MODE(name##2double, a); }
__GPUCC_ROUNDED_PAIR(dadd)
__GPUCC_ROUNDED_PAIR(dsub)
__GPUCC_ROUNDED_PAIR(dmul)
__GPUCC_ROUNDED_CASTS(int, int)
__GPUCC_ROUNDED_CASTS(uint, unsigned)
__GPUCC_ROUNDED_CASTS(ll, long long)
__GPUCC_ROUNDED_CASTS(ull, unsigned long long)
template <int = 0> double float2double(float a, cudaRoundMode = cudaRoundNearest) { return a; }
template <int = 0> double fma(double a, double b, double c, cudaRoundMode mode) {
  return __GPUCC_BY_MODE(fma, a, b, c);
}
template <int = 0> double fdivide(double a, double b) { return a / b; }

template <int = 0> int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
template <int = 0> bool syncthreads_and(bool vote) { return __syncthreads_and(vote); }
template <int = 0> bool syncthreads_or(bool vote) { return __syncthreads_or(vote); }

#define __GPUCC_TYPED_ATOMIC(prefix, T, name)                                                                   \
  template <class... V> T __##prefix##Atomic##name(T *p, V... values) { return atomic##name(p, T(values)...); } \
  template <class... V> T __##prefix##Atomic##name##_block(T *p, V... values) { return atomic##name##_block(p, T(values)...); } \
  template <class... V> T __##prefix##Atomic##name##_system(T *p, V... values) { return atomic##name##_system(p, T(values)...); }
#define __GPUCC_BIT_ATOMICS(prefix, T) \
  __GPUCC_TYPED_ATOMIC(prefix, T, And) __GPUCC_TYPED_ATOMIC(prefix, T, Or) __GPUCC_TYPED_ATOMIC(prefix, T, Xor)
#define __GPUCC_ORDER_ATOMICS(prefix, T) __GPUCC_TYPED_ATOMIC(prefix, T, Min) __GPUCC_TYPED_ATOMIC(prefix, T, Max)
#define __GPUCC_INTEGER_ATOMICS(prefix, T)                                                                    \
  __GPUCC_TYPED_ATOMIC(prefix, T, Add) __GPUCC_TYPED_ATOMIC(prefix, T, Exch) __GPUCC_TYPED_ATOMIC(prefix, T, CAS) \
  __GPUCC_BIT_ATOMICS(prefix, T) __GPUCC_ORDER_ATOMICS(prefix, T)
__GPUCC_INTEGER_ATOMICS(i, int)
__GPUCC_INTEGER_ATOMICS(u, unsigned)
__GPUCC_INTEGER_ATOMICS(ull, unsigned long long)
__GPUCC_BIT_ATOMICS(ll, long long)
__GPUCC_ORDER_ATOMICS(ill, long long)
__GPUCC_TYPED_ATOMIC(u, unsigned, Inc)
__GPUCC_TYPED_ATOMIC(u, unsigned, Dec)
__GPUCC_TYPED_ATOMIC(us, unsigned short, CAS)
__GPUCC_TYPED_ATOMIC(f, float, Add)
__GPUCC_TYPED_ATOMIC(f, float, Exch)
__GPUCC_TYPED_ATOMIC(d, double, Add)

// NVIDIA's performance counters.
unsigned __pm0() = delete;
unsigned __pm1() = delete;
unsigned __pm2() = delete;
unsigned __pm3() = delete;
