// OpenCL's relational functions. True is 1 in a scalar and -1 in a vector.
#ifndef __GPUCC_OPENCL_RELATIONS_H
#define __GPUCC_OPENCL_RELATIONS_H

#include "shapes.h"

namespace __cl::api {

#define __CL_RELATION(name, parameters, ...)                                                  \
  template <class... A> __CL_INLINE auto name(A... arguments) {                               \
    using T = real<A...>;                                                                     \
    using Truth = choose<joint<A...>::width == 1, int, signed_like<T>>;                       \
    return map([] parameters -> Truth { return (__VA_ARGS__) ? (joint<A...>::width == 1 ? 1 : -1) : 0; }, arguments...); \
  }
__CL_RELATION(isequal, (T a, T b), a == b)
__CL_RELATION(isnotequal, (T a, T b), a != b)
__CL_RELATION(isgreater, (T a, T b), a > b)
__CL_RELATION(isgreaterequal, (T a, T b), a >= b)
__CL_RELATION(isless, (T a, T b), a < b)
__CL_RELATION(islessequal, (T a, T b), a <= b)
__CL_RELATION(islessgreater, (T a, T b), a < b || a > b)
__CL_RELATION(isordered, (T a, T b), !__builtin_isunordered(a, b))
__CL_RELATION(isunordered, (T a, T b), __builtin_isunordered(a, b))
__CL_RELATION(isfinite, (T x), __builtin_isfinite(x))
__CL_RELATION(isinf, (T x), __builtin_isinf(x))
__CL_RELATION(isnan, (T x), __builtin_isnan(x))
__CL_RELATION(isnormal, (T x), __builtin_isnormal(x))
__CL_RELATION(signbit, (T x), __builtin_signbit(x))

template <class V, int... I> __CL_INLINE int __any(V v, indices<I...>) { return (... | v[I]) < 0; }
template <class V> __CL_INLINE int any(V v) {
  if constexpr (width<V> == 1) return v < 0;
  else return __any(v, sequence<width<V>>());
}
template <class V> __CL_INLINE int all(V v) { return !any(V(~v)); }

template <class A, class B, class C> __CL_INLINE auto select(A a, B b, C c) {
  using T = number<A, B>;
  if constexpr (width<C> == 1) return c ? vec<T, joint<A, B>::width>(b) : vec<T, joint<A, B>::width>(a);
  else return map([](T x, T y, signed_like<element<C>> test) { return test < 0 ? y : x; }, a, b, c);
}

template <class T> __CL_INLINE T __blend(T a, T b, T c) {
  using Bits = unsigned_like<T>;
  Bits x = __builtin_bit_cast(Bits, a), y = __builtin_bit_cast(Bits, b), mask = __builtin_bit_cast(Bits, c);
  return __builtin_bit_cast(T, Bits((x & ~mask) | (y & mask)));
}
__CL_NUMBER(bitselect, (T a, T b, T c), __blend(a, b, c))

}

#endif
