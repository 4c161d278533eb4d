// OpenCL's atomic functions, of version 1.1 and of version 2.0.
#ifndef __GPUCC_OPENCL_ATOMICS_H
#define __GPUCC_OPENCL_ATOMICS_H

#include "work_items.h"

namespace __cl::api {

// The scopes of the __hip_atomic built-ins.
#define __CL_AGENT 4
#define __CL_SYSTEM 5

#define __CL_OLD_FORM(name, builtin) \
  template <class P> __CL_INLINE pointee<P> name(P p, pointee<P> value) { return builtin(p, value, __ATOMIC_RELAXED, __CL_AGENT); }
#define __CL_OLD_FORMS(prefix)                                                                                  \
  __CL_OLD_FORM(prefix##_add, __hip_atomic_fetch_add)                                                           \
  __CL_OLD_FORM(prefix##_sub, __hip_atomic_fetch_sub)                                                           \
  __CL_OLD_FORM(prefix##_and, __hip_atomic_fetch_and)                                                           \
  __CL_OLD_FORM(prefix##_or, __hip_atomic_fetch_or)                                                             \
  __CL_OLD_FORM(prefix##_xor, __hip_atomic_fetch_xor)                                                           \
  __CL_OLD_FORM(prefix##_min, __hip_atomic_fetch_min)                                                           \
  __CL_OLD_FORM(prefix##_max, __hip_atomic_fetch_max)                                                           \
  __CL_OLD_FORM(prefix##_xchg, __hip_atomic_exchange)                                                           \
  template <class P> __CL_INLINE pointee<P> prefix##_inc(P p) { return prefix##_add(p, 1); }                    \
  template <class P> __CL_INLINE pointee<P> prefix##_dec(P p) { return prefix##_sub(p, 1); }                    \
  template <class P> __CL_INLINE pointee<P> prefix##_cmpxchg(P p, pointee<P> expected, pointee<P> value) {      \
    __hip_atomic_compare_exchange_strong(p, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __CL_AGENT);  \
    return expected;                                                                                            \
  }
__CL_OLD_FORMS(atomic)
__CL_OLD_FORMS(atom)

#if __OPENCL_C_VERSION__ >= 200
enum memory_order {
  memory_order_relaxed = __ATOMIC_RELAXED,
  memory_order_acquire = __ATOMIC_ACQUIRE,
  memory_order_release = __ATOMIC_RELEASE,
  memory_order_acq_rel = __ATOMIC_ACQ_REL,
  memory_order_seq_cst = __ATOMIC_SEQ_CST
};

typedef int atomic_int, atomic_flag;
typedef uint atomic_uint;
typedef long atomic_long, atomic_intptr_t, atomic_ptrdiff_t;
typedef ulong atomic_ulong, atomic_uintptr_t, atomic_size_t;
typedef float atomic_float;
typedef double atomic_double;

// The built-ins want constants. An order or a scope may always be stronger than asked.
#define __CL_SCOPED(call, order) (scope == memory_scope_all_svm_devices ? call(order, __CL_SYSTEM) : call(order, __CL_AGENT))
#define __CL_ORDERED(call) (order == memory_order_relaxed ? __CL_SCOPED(call, __ATOMIC_RELAXED) : __CL_SCOPED(call, __ATOMIC_SEQ_CST))
#define __CL_OPERATION(name, call)                                                                                       \
  template <class P> __CL_INLINE auto name##_explicit(P p, pointee<P> value, int order, int scope = memory_scope_device) { \
    return __CL_ORDERED(call);                                                                                           \
  }                                                                                                                      \
  template <class P> __CL_INLINE auto name(P p, pointee<P> value) { return name##_explicit(p, value, memory_order_seq_cst); }
#define __CL_ON_VALUE(...) (p, value, __VA_ARGS__)
__CL_OPERATION(atomic_store, __hip_atomic_store __CL_ON_VALUE)
__CL_OPERATION(atomic_exchange, __hip_atomic_exchange __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_add, __hip_atomic_fetch_add __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_sub, __hip_atomic_fetch_sub __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_and, __hip_atomic_fetch_and __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_or, __hip_atomic_fetch_or __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_xor, __hip_atomic_fetch_xor __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_min, __hip_atomic_fetch_min __CL_ON_VALUE)
__CL_OPERATION(atomic_fetch_max, __hip_atomic_fetch_max __CL_ON_VALUE)

#define __CL_ATOMIC_LOAD(...) __hip_atomic_load(p, __VA_ARGS__)
template <class P> __CL_INLINE pointee<P> atomic_load_explicit(P p, int order, int scope = memory_scope_device) {
  return __CL_ORDERED(__CL_ATOMIC_LOAD);
}
template <class P> __CL_INLINE pointee<P> atomic_load(P p) { return atomic_load_explicit(p, memory_order_seq_cst); }
template <class P> __CL_INLINE void atomic_init(P p, pointee<P> value) { *p = value; }

#define __CL_SWAP(order, scope) __hip_atomic_compare_exchange_strong(p, &seen, value, order, order, scope)
#define __CL_COMPARE_EXCHANGE(name)                                                                              \
  template <class P, class Q>                                                                                    \
  __CL_INLINE bool name##_explicit(P p, Q expected, pointee<P> value, int success, int failure, int scope = memory_scope_device) { \
    pointee<P> seen = *expected;                                                                                 \
    int order = success | failure;                                                                               \
    if (__CL_ORDERED(__CL_SWAP)) return true;                                                                    \
    *expected = seen;                                                                                            \
    return false;                                                                                                \
  }                                                                                                              \
  template <class P, class Q> __CL_INLINE bool name(P p, Q expected, pointee<P> value) {                         \
    return name##_explicit(p, expected, value, memory_order_seq_cst, memory_order_seq_cst);                      \
  }
__CL_COMPARE_EXCHANGE(atomic_compare_exchange_strong)
__CL_COMPARE_EXCHANGE(atomic_compare_exchange_weak)

template <class P, class... A> __CL_INLINE bool atomic_flag_test_and_set_explicit(P p, A... how) {
  return atomic_exchange_explicit(p, 1, how...);
}
template <class P, class... A> __CL_INLINE void atomic_flag_clear_explicit(P p, A... how) {
  atomic_store_explicit(p, 0, how...);
}
template <class P> __CL_INLINE bool atomic_flag_test_and_set(P p) { return atomic_exchange(p, 1); }
template <class P> __CL_INLINE void atomic_flag_clear(P p) { atomic_store(p, 0); }
__CL_INLINE void atomic_work_item_fence(uint flags, int order, int scope) {
  if (order != memory_order_relaxed) __fence<__ATOMIC_SEQ_CST>(flags, scope);
}
#endif

}

#endif
