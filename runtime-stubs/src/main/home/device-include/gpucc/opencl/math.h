// OpenCL's math functions, on the implementations that CUDA and HIP use.
#ifndef __GPUCC_OPENCL_MATH_H
#define __GPUCC_OPENCL_MATH_H

#include "common.h"

// The C names have other overloads than OpenCL's, and must stay out of sight.
namespace __cl::c {
#include <gpucc/math/basics.h>
#include <gpucc/math/parts.h>
#include <gpucc/math/algebraic.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/trigonometric.h>
#include <gpucc/math/special.h>
}

namespace __cl {

namespace __gpucc = c::__gpucc;

// The type to compute in.
template <class T> using work = choose<same<T, double>, double, float>;
template <class A, class...> using first_real = real<A>;

template <class T> __CL_INLINE T with_parity(T magnitude, T x, int n) {
  return n & 1 ? api::copysign(magnitude, x) : magnitude;
}
template <class T> T root(T x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return NAN;
  double a = __builtin_fabs(x), y = __gpucc::pow(a, 1.0 / n);
  if constexpr (same<T, double>) {
    // The rounding of 1 / n shows in a double, so correct for it.
    double missing = __builtin_fma(-1.0 / n, n, 1) / n;
    if (y != 0 && __builtin_isfinite(y)) y += y * missing * __gpucc::log(a);
  }
  return with_parity(T(y), x, n);
}
template <class T> __CL_INLINE T power_of_positive(T x, T y) {
  bool undefined = x < 0 || __builtin_isunordered(x, y) || (y == 0 && (x == 0 || __builtin_isinf(x))) ||
                   (x == 1 && __builtin_isinf(y));
  return undefined ? T(NAN) : __gpucc::pow(api::fabs(x), y);
}
template <class T> __CL_INLINE T fraction(T x) {
  T below_one = 1 - (sizeof(T) == 8 ? DBL_EPSILON : sizeof(T) == 4 ? FLT_EPSILON : HALF_EPSILON) / 2;
  return x == 0 || x != x ? x : __builtin_isinf(x) ? api::copysign(T(0), x) : lesser(T(x - api::floor(x)), below_one);
}
template <class T> __CL_INLINE T next_after(T x, T y) {
  if constexpr (!same<T, half>) return __gpucc::nextafter(x, y);
  else if (x == y || __builtin_isunordered(x, y)) return x == x ? y : x;
  else if (x == 0) return api::copysign(half(0x1p-24f), y);
  else return __builtin_bit_cast(half, short(__builtin_bit_cast(short, x) + ((x < y) == (x > 0) ? 1 : -1)));
}
template <class T> __CL_INLINE int gamma_sign(T x) {
  if (x > 0) return 1;
  if (x == 0) return __builtin_signbit(x) ? -1 : 1;
  return !(x > api::floor(x)) ? 0 : api::floor(x / 2) * 2 == api::floor(x) ? 1 : -1;
}

// Calls f(x..., &second) on each element, and stores the second results.
template <class F, class P, class... A> __CL_INLINE auto with_second(F f, P out, A... arguments) {
  pointee<P> all = 0;
  auto result = generate<joint<A...>::width>([&](int i) {
    element<pointee<P>> second;
    real<A...> first = f(work<real<A...>>(part(arguments, i))..., &second);
    if constexpr (width<pointee<P>> == 1) all = second;
    else all[i] = second;
    return first;
  });
  *out = all;
  return result;
}

namespace api {

#define __CL_UNARY(name) __CL_REAL(name, (work<T> x), __gpucc::name(x))
#define __CL_BINARY(name) __CL_REAL(name, (work<T> x, work<T> y), __gpucc::name(x, y))
__CL_UNARY(acos) __CL_UNARY(acosh) __CL_UNARY(asin) __CL_UNARY(asinh) __CL_UNARY(atan) __CL_UNARY(atanh)
__CL_UNARY(cos) __CL_UNARY(cosh) __CL_UNARY(cospi) __CL_UNARY(sin) __CL_UNARY(sinh) __CL_UNARY(sinpi)
__CL_UNARY(tan) __CL_UNARY(tanh) __CL_UNARY(cbrt) __CL_UNARY(rsqrt) __CL_UNARY(erf) __CL_UNARY(erfc)
__CL_UNARY(exp) __CL_UNARY(exp2) __CL_UNARY(exp10) __CL_UNARY(expm1) __CL_UNARY(lgamma) __CL_UNARY(tgamma)
__CL_UNARY(log) __CL_UNARY(log2) __CL_UNARY(log10) __CL_UNARY(log1p) __CL_UNARY(logb)
__CL_BINARY(atan2) __CL_BINARY(fdim) __CL_BINARY(fmod) __CL_BINARY(hypot) __CL_BINARY(pow) __CL_BINARY(remainder)

__CL_REAL(acospi, (work<T> x), __gpucc::acos(x) / work<T>(M_PI))
__CL_REAL(asinpi, (work<T> x), __gpucc::asin(x) / work<T>(M_PI))
__CL_REAL(atanpi, (work<T> x), __gpucc::atan(x) / work<T>(M_PI))
__CL_REAL(atan2pi, (work<T> y, work<T> x), __gpucc::atan2(y, x) / work<T>(M_PI))
__CL_REAL(tanpi, (work<T> x), __gpucc::sinpi(x) / __gpucc::cospi(x))
__CL_REAL(powr, (work<T> x, work<T> y), power_of_positive(x, y))
__CL_REAL(maxmag, (T a, T b), fabs(a) > fabs(b) ? a : fabs(b) > fabs(a) ? b : greater(a, b))
__CL_REAL(minmag, (T a, T b), fabs(a) < fabs(b) ? a : fabs(b) < fabs(a) ? b : lesser(a, b))
__CL_REAL(nextafter, (T x, T y), next_after(x, y))
__CL_DEFINE(first_real, T, ldexp, (work<T> x, int n), __gpucc::scale(x, n))
__CL_DEFINE(first_real, T, pown, (work<T> x, int n), with_parity(__gpucc::pow(fabs(x), work<T>(n)), x, n))
__CL_DEFINE(first_real, T, rootn, (work<T> x, int n), root(x, n))
__CL_DEFINE(real, int, ilogb, (work<T> x), x != x ? FP_ILOGBNAN : __gpucc::ilogb(x))

template <class V> __CL_INLINE auto nan(V code) {
  using T = choose<sizeof(element<V>) == 8, double, choose<sizeof(element<V>) == 4, float, half>>;
  return vec<T, width<V>>(T(NAN));
}
template <class V, class P> __CL_INLINE V fract(V v, P whole) {
  *whole = floor(v);
  return map([](element<V> x) { return fraction(x); }, v);
}
template <class V, class P> __CL_INLINE V modf(V v, P whole) {
  *whole = trunc(v);
  return map([](element<V> x) { return copysign(__builtin_isinf(x) ? element<V>(0) : element<V>(x - trunc(x)), x); },
             v);
}
template <class V, class P> __CL_INLINE V frexp(V v, P exponent) {
  return with_second([](auto x, int *e) { return *e = __gpucc::exponent(x), __gpucc::mantissa(x); }, exponent, v);
}
template <class V, class P> __CL_INLINE V sincos(V v, P cosine) {
  return with_second(
      [](auto x, auto *out) {
        decltype(x) s, c;
        __gpucc::sincos(x, &s, &c);
        *out = c;
        return s;
      },
      cosine, v);
}
template <class V, class P> __CL_INLINE V lgamma_r(V v, P sign) {
  return with_second([](auto x, int *out) { return *out = gamma_sign(x), __gpucc::lgamma(x); }, sign, v);
}
template <class A, class B, class P> __CL_INLINE auto remquo(A a, B b, P quotient) {
  return with_second([](auto x, auto y, int *out) { return __gpucc::remquo(x, y, out); }, quotient, a, b);
}

#if __gpucc_mentions(half_*)
#define __CL_LOOSE(name) template <class... A> __CL_INLINE auto half_##name(A... arguments) { return name(arguments...); }
__CL_LOOSE(cos) __CL_LOOSE(sin) __CL_LOOSE(tan) __CL_LOOSE(exp) __CL_LOOSE(exp2) __CL_LOOSE(exp10)
__CL_LOOSE(log) __CL_LOOSE(log2) __CL_LOOSE(log10) __CL_LOOSE(powr) __CL_LOOSE(sqrt) __CL_LOOSE(rsqrt)
__CL_REAL(half_recip, (T x), 1 / x)
__CL_REAL(half_divide, (T x, T y), x / y)
#endif

}
}

#endif
