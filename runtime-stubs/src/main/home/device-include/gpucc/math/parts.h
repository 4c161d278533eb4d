// The functions that round a number, take it apart or classify it.
#pragma once
#include <gpucc/math/basics.h>

namespace __gpucc {

template <class T> T round(T x) { return trunc(x) + copysign(fabs(x - trunc(x)) >= T(0.5) ? T(1) : T(0), x); }
template <class T> T nearbyint(T x) { return rint(x); }
template <class T> T fdim(T x, T y) { return x <= y ? T(0) : x - y; }
template <class T> T nextafter(T x, T y) { return x != x || y != y ? x + y : x == y ? y : step(x, y > x); }
template <class T> T logb(T x) { return x == 0 ? -infinity<T>() : finite(x) ? T(exponent(x) - 1) : fabs(x); }
template <class T> int ilogb(T x) {
  return x == 0 || x != x ? -2147483647 - 1 : finite(x) ? exponent(x) - 1 : 2147483647;
}
template <class T> T modf(T x, T *whole) {
  *whole = trunc(x);
  return copysign(fabs(x) == infinity<T>() ? T(0) : x - trunc(x), x);
}

}

__GPUCC_UNARY(round) __GPUCC_UNARY(nearbyint) __GPUCC_UNARY(logb)
__GPUCC_BINARY(fdim) __GPUCC_BINARY(nextafter)

template <class T, __GPUCC_IF_NUMBER(T)> double ldexp(T x, int e) { return __builtin_ldexp(x, e); }
template <class T, __GPUCC_IF_NUMBER(T)> double scalbn(T x, int e) { return __builtin_ldexp(x, e); }
inline double nan(const char *) { return __builtin_nan(""); }
inline float nanf(const char *) { return __builtin_nanf(""); }
__GPUCC_IN_STD(nan)

#define __GPUCC_PARTS(T, f) \
  inline T ldexp##f(T x, int e) { return __gpucc::scale(x, e); } \
  inline T scalbn##f(T x, int e) { return __gpucc::scale(x, e); } \
  inline T scalbln##f(T x, long e) { return __gpucc::scale(x, e < -9999 ? -9999 : e > 9999 ? 9999 : e); } \
  inline T frexp##f(T x, int *e) { *e = __gpucc::exponent(x); return __gpucc::mantissa(x); } \
  inline T modf##f(T x, T *whole) { return __gpucc::modf(x, whole); } \
  inline int ilogb##f(T x) { return __gpucc::ilogb(x); } \
  inline long lrint##f(T x) { return __gpucc::rint(x); } \
  inline long lround##f(T x) { return __gpucc::round(x); } \
  inline long long llrint##f(T x) { return __gpucc::rint(x); } \
  inline long long llround##f(T x) { return __gpucc::round(x); }
__GPUCC_FOR_EACH_FORM(__GPUCC_PARTS)
__GPUCC_IN_STD(ldexp) __GPUCC_IN_STD(scalbn) __GPUCC_IN_STD(scalbln) __GPUCC_IN_STD(frexp) __GPUCC_IN_STD(modf)
__GPUCC_IN_STD(ilogb) __GPUCC_IN_STD(lrint) __GPUCC_IN_STD(lround) __GPUCC_IN_STD(llrint) __GPUCC_IN_STD(llround)

#define __GPUCC_PREDICATE(name)                                   \
  constexpr bool name(float x) { return __builtin_##name(x); }    \
  constexpr bool name(double x) { return __builtin_##name(x); }   \
  template <class T, __GPUCC_IF_NUMBER(T)> constexpr bool name(T x) { return __builtin_##name((double)x); } \
  __GPUCC_USING(name)
__GPUCC_PREDICATE(isnan) __GPUCC_PREDICATE(isinf) __GPUCC_PREDICATE(isfinite) __GPUCC_PREDICATE(isnormal)
__GPUCC_PREDICATE(signbit)
inline int __isnan(double x) { return isnan(x); }
inline int __isinf(double x) { return isinf(x); }
inline int __finite(double x) { return isfinite(x); }
inline int __signbit(double x) { return signbit(x); }
inline int __signbitf(float x) { return signbit(x); }
inline int __isnanf(float x) { return isnan(x); }
inline int __isinff(float x) { return isinf(x); }
inline int __finitef(float x) { return isfinite(x); }

#define __GPUCC_FLOAT_RELATION(name, expression)                                         \
  template <class T, class U> constexpr bool name(T x, U y) { return expression; } \
  __GPUCC_USING(name)
__GPUCC_FLOAT_RELATION(isgreater, x > y) __GPUCC_FLOAT_RELATION(isgreaterequal, x >= y) __GPUCC_FLOAT_RELATION(isless, x < y)
__GPUCC_FLOAT_RELATION(islessequal, x <= y) __GPUCC_FLOAT_RELATION(islessgreater, x < y || x > y)
__GPUCC_FLOAT_RELATION(isunordered, x != x || y != y)

template <class T> constexpr int fpclassify(T x) {
  return isnan(x) ? 0 : isinf(x) ? 1 : x == 0 ? 2 : isnormal(x) ? 4 : 3; // FP_NAN and its kin
}

__GPUCC_USING(fpclassify)
