// Loads and stores with cache hints, and questions about addresses.
#pragma once
#include <gpucc/memory_spaces.h>
#include <gpucc/atomics.h>

#define __GPUCC_HINTED_LOAD(name) template <class T> T name(const T *p) { return *p; }
__GPUCC_HINTED_LOAD(__ldg)
__GPUCC_HINTED_LOAD(__ldca)
__GPUCC_HINTED_LOAD(__ldcs)
__GPUCC_HINTED_LOAD(__ldlu)

#define __GPUCC_HINTED_STORE(name) \
  template <class T> void name(T *p, typename __gpucc::Identity<T>::type value) { *p = value; }
__GPUCC_HINTED_STORE(__stwb)
__GPUCC_HINTED_STORE(__stcs)
__GPUCC_HINTED_STORE(__stcg)
__GPUCC_HINTED_STORE(__stwt)

namespace __gpucc {
template <class Word, class T> T load_volatile(const T *p) {
  Word words[sizeof(T) / sizeof(Word)];
#pragma unroll
  for (unsigned i = 0; i < sizeof(T) / sizeof(Word); i++) words[i] = ((const volatile Word *)p)[i];
  T value;
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}
}

// These two are more than hints: programs use them to see what other blocks have written.
template <class T> T __ldcv(const T *p) {
  if constexpr (alignof(T) >= 8) return __gpucc::load_volatile<unsigned long>(p);
  else if constexpr (alignof(T) == 4) return __gpucc::load_volatile<unsigned>(p);
  else if constexpr (alignof(T) == 2) return __gpucc::load_volatile<unsigned short>(p);
  else return __gpucc::load_volatile<unsigned char>(p);
}
template <class T> T __ldcg(const T *p) { return __ldcv(p); }

// An address in shared or local memory is the low half of the generic one. Only a pointer into that
// memory tells the upper half.
inline size_t __cvta_generic_to_shared(const void *p) { return (unsigned)(size_t)p; }
inline size_t __cvta_generic_to_local(const void *p) { return (unsigned)(size_t)p; }
inline size_t __cvta_generic_to_global(const void *p) { return (size_t)p; }
inline size_t __cvta_generic_to_constant(const void *p) { return (size_t)p; }
inline size_t __cvta_generic_to_grid_constant(const void *p) { return (size_t)p; }
inline unsigned __nvvm_get_smem_pointer(void *p) { return __cvta_generic_to_shared(p); }
inline void *__cvta_grid_constant_to_generic(size_t address) { return (void *)address; }
inline void *__cvta_global_to_generic(size_t address) { return (void *)address; }
inline void *__cvta_constant_to_generic(size_t address) { return (void *)address; }
inline void *__cvta_shared_to_generic(size_t address) {
  extern __shared__ char __gpucc_any_shared[];
  return (void *)((size_t)__gpucc_any_shared >> 32 << 32 | (unsigned)address);
}
inline void *__cvta_local_to_generic(size_t address) {
  char any;
  return (void *)((size_t)&any >> 32 << 32 | (unsigned)address);
}

// A property is a hint for the cache.
inline void *__nv_associate_access_property(const void *p, unsigned long long) { return (void *)p; }
