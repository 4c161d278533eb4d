// Atomic functions and fences. CUDA's atomics are relaxed. They are inlined even at -O0, because the
// backend must see them to keep a spin lock from hanging a wave.
#pragma once
#include <gpucc/scopes.h>

namespace __gpucc {
template <class T> struct Identity { typedef T type; };
}

#define __GPUCC_UPDATE(head, T, V, name, operation, scope) \
  head T name(T *p, V value) { return __hip_atomic_##operation(p, value, __ATOMIC_RELAXED, scope); }
#define __GPUCC_SWAP(head, T, V, name, unused, scope)                                                \
  head T name(T *p, V expected, V value) {                                                           \
    __hip_atomic_compare_exchange_strong(p, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
    return expected;                                                                                 \
  }
#define __GPUCC_ON(T, define, name, operation) define(__forceinline__, T, T, name, operation, __HIP_MEMORY_SCOPE_AGENT)
#define __GPUCC_ON_ANY(define, name, operation, scope) \
  define(template <class T> __forceinline__, T, typename __gpucc::Identity<T>::type, name, operation, scope)

// The plain names are overloads, as in CUDA, so that they win over a program's own templates.
#define __GPUCC_ATOMIC(define, name, operation)                                    \
  __GPUCC_ON(int, define, name, operation)                                         \
  __GPUCC_ON(unsigned, define, name, operation)                                    \
  __GPUCC_ON(unsigned long, define, name, operation)                               \
  __GPUCC_ON(unsigned long long, define, name, operation)                          \
  __GPUCC_ON(long long, define, name, operation)                                   \
  __GPUCC_ON_ANY(define, name##_block, operation, __HIP_MEMORY_SCOPE_WORKGROUP)    \
  __GPUCC_ON_ANY(define, name##_system, operation, __HIP_MEMORY_SCOPE_SYSTEM)

__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicAdd, fetch_add)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicSub, fetch_sub)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicExch, exchange)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicMin, fetch_min)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicMax, fetch_max)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicAnd, fetch_and)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicOr, fetch_or)
__GPUCC_ATOMIC(__GPUCC_UPDATE, atomicXor, fetch_xor)
__GPUCC_ATOMIC(__GPUCC_SWAP, atomicCAS, )
__GPUCC_ON(float, __GPUCC_UPDATE, atomicAdd, fetch_add)
__GPUCC_ON(double, __GPUCC_UPDATE, atomicAdd, fetch_add)
__GPUCC_ON(float, __GPUCC_UPDATE, atomicExch, exchange)
__GPUCC_ON(unsigned short, __GPUCC_SWAP, atomicCAS, )

#ifdef __HIPCC__
#define __GPUCC_HIP_ATOMICS(T)                               \
  __GPUCC_ON(T, __GPUCC_UPDATE, atomicMin, fetch_min)        \
  __GPUCC_ON(T, __GPUCC_UPDATE, atomicMax, fetch_max)        \
  __GPUCC_ON(T, __GPUCC_SWAP, atomicCAS, )                   \
  inline T atomicSub(T *p, T value) { return atomicAdd(p, -value); } \
  inline T safeAtomicAdd(T *p, T value) { return atomicAdd(p, value); }
__GPUCC_HIP_ATOMICS(float)
__GPUCC_HIP_ATOMICS(double)
__GPUCC_ON(double, __GPUCC_UPDATE, atomicExch, exchange)
// The caller promises that the memory is neither managed nor pinned.
inline float unsafeAtomicAdd(float *p, float value) { return __builtin_amdgcn_flat_atomic_fadd_f32(p, value); }
inline double unsafeAtomicAdd(double *p, double value) { return __builtin_amdgcn_flat_atomic_fadd_f64(p, value); }
inline void atomicAddNoRet(float *p, float value) { atomicAdd(p, value); }
#endif

#define __GPUCC_SCOPED(suffix, scope)                                        \
  inline unsigned atomicInc##suffix(unsigned *p, unsigned limit) {           \
    return __builtin_amdgcn_atomic_inc32(p, limit, __ATOMIC_RELAXED, scope); \
  }                                                                          \
  inline unsigned atomicDec##suffix(unsigned *p, unsigned limit) {           \
    return __builtin_amdgcn_atomic_dec32(p, limit, __ATOMIC_RELAXED, scope); \
  }                                                                          \
  __forceinline__ void __threadfence##suffix() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope); }
__GPUCC_SCOPED(, "agent")
__GPUCC_SCOPED(_block, "workgroup")
__GPUCC_SCOPED(_system, "")
