// OpenCL's integer functions.
#ifndef __GPUCC_OPENCL_INTEGERS_H
#define __GPUCC_OPENCL_INTEGERS_H

#include "shapes.h"

namespace __cl {

// A type that holds any product of two T, plus a third.
template <class T>
using wide = choose<is_signed<T>, choose<sizeof(T) == 8, __int128, choose<sizeof(T) == 4, long, int>>,
                    choose<sizeof(T) == 8, unsigned __int128, choose<sizeof(T) == 4, ulong, uint>>>;
template <class T> __CL_INLINE T saturated(wide<T> x) {
  return x > wide<T>(highest<T>) ? highest<T> : x < wide<T>(lowest<T>) ? lowest<T> : T(x);
}
template <class T> __CL_INLINE unsigned_like<T> pattern(T x) { return x; }
template <class T> __CL_INLINE T high_product(T a, T b) { return T(wide<T>(a) * wide<T>(b) >> bits<T>); }
template <class T> __CL_INLINE T product24(T a, T b) {
  if constexpr (is_signed<T>) return __builtin_gpucc_mul_i24(a, b);
  else return __builtin_gpucc_mul_u24(a, b);
}
template <class T> __CL_INLINE T rotated(T x, uint count) {
  return T(pattern(x) << count % bits<T> | pattern(x) >> -count % bits<T>);
}
template <class A, class...> using first_element = element<A>;

namespace api {

__CL_DEFINE(number, unsigned_like<T>, abs, (T x), x < 0 ? -pattern(x) : pattern(x))
__CL_DEFINE(number, unsigned_like<T>, abs_diff, (T a, T b), a < b ? pattern(b) - pattern(a) : pattern(a) - pattern(b))
__CL_NUMBER(add_sat, (T a, T b), __builtin_elementwise_add_sat(a, b))
__CL_NUMBER(sub_sat, (T a, T b), __builtin_elementwise_sub_sat(a, b))
__CL_NUMBER(hadd, (T a, T b), (a & b) + ((a ^ b) >> 1))
__CL_NUMBER(rhadd, (T a, T b), (a | b) - ((a ^ b) >> 1))
__CL_NUMBER(clz, (T x), x == 0 ? bits<T> : sizeof(T) == 8 ? __builtin_clzl(x) : __builtin_clz(pattern(x)) - (32 - bits<T>))
__CL_NUMBER(ctz, (T x), x == 0 ? bits<T> : sizeof(T) == 8 ? __builtin_ctzl(x) : __builtin_ctz(x))
__CL_NUMBER(popcount, (T x), sizeof(T) == 8 ? __builtin_popcountl(x) : __builtin_popcount(pattern(x)))
__CL_NUMBER(mul_hi, (T a, T b), high_product(a, b))
__CL_NUMBER(mad_hi, (T a, T b, T c), pattern(high_product(a, b)) + pattern(c))
__CL_NUMBER(mad_sat, (T a, T b, T c), saturated<T>(wide<T>(a) * wide<T>(b) + wide<T>(c)))
__CL_NUMBER(mul24, (T a, T b), product24(a, b))
__CL_NUMBER(mad24, (T a, T b, T c), pattern(product24(a, b)) + pattern(c))
__CL_DEFINE(first_element, T, rotate, (T x, T count), rotated(x, uint(count)))

template <class High, class Low> __CL_INLINE auto upsample(High high, Low low) {
  using T = element<High>;
  using Bits = choose<sizeof(T) == 1, ushort, choose<sizeof(T) == 2, uint, ulong>>;
  using Result = choose<is_signed<T>, signed_like<Bits>, Bits>;
  return map([](T a, unsigned_like<T> b) { return Result(Bits(pattern(a)) << bits<T> | b); }, high, low);
}

}
}

#endif
