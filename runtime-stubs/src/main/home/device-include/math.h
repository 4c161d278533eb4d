// The C and CUDA math functions, under their C names, as C++ overloads, and in std.
#pragma once
#include <stdlib.h>

#include <gpucc/math/basics.h>
#include <gpucc/math/algebraic.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/trigonometric.h>
#include <gpucc/math/special.h>
#include <gpucc/math/bessel.h>
#include <gpucc/math/fast.h>

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define MAXFLOAT 3.40282347e+38F
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)

typedef float float_t;
typedef double double_t;

namespace __gpucc {
// Integer and mixed arguments compute in double. Other types must not match those overloads.
template <class T> struct Number {};
#define __GPUCC_NUMBER(T) template <> struct Number<T> { typedef double type; };
__GPUCC_NUMBER(bool)
__GPUCC_NUMBER(char)
__GPUCC_NUMBER(signed char)
__GPUCC_NUMBER(unsigned char)
__GPUCC_NUMBER(short)
__GPUCC_NUMBER(unsigned short)
__GPUCC_NUMBER(int)
__GPUCC_NUMBER(unsigned)
__GPUCC_NUMBER(long)
__GPUCC_NUMBER(unsigned long)
__GPUCC_NUMBER(long long)
__GPUCC_NUMBER(unsigned long long)
__GPUCC_NUMBER(float)
__GPUCC_NUMBER(double)
}
#define __GPUCC_IF_NUMBER(T) class = typename __gpucc::Number<T>::type

#define __GPUCC_UNARY_AS(name, single)                       \
  inline double name(double x) { return __gpucc::name(x); }  \
  inline float name(float x) { return single(x); }           \
  inline float name##f(float x) { return single(x); }        \
  template <class T, __GPUCC_IF_NUMBER(T)> double name(T x) { return __gpucc::name((double)x); }
#define __GPUCC_BINARY_AS(name, single)                                  \
  inline double name(double x, double y) { return __gpucc::name(x, y); } \
  inline float name(float x, float y) { return single(x, y); }           \
  inline float name##f(float x, float y) { return single(x, y); }        \
  template <class T, class U, __GPUCC_IF_NUMBER(T), __GPUCC_IF_NUMBER(U)> \
  double name(T x, U y) { return __gpucc::name((double)x, (double)y); }
#define __GPUCC_IN_STD(name) namespace std { using ::name; using ::name##f; }

#ifdef __FAST_MATH__
#define __GPUCC_SINGLE(name) __##name##f
#else
#define __GPUCC_SINGLE(name) __gpucc::name
#endif
#define __GPUCC_EXTRA(name) __GPUCC_UNARY_AS(name, __gpucc::name)
#define __GPUCC_UNARY(name) __GPUCC_EXTRA(name) __GPUCC_IN_STD(name)
#define __GPUCC_WITH_FAST(name) __GPUCC_UNARY_AS(name, __GPUCC_SINGLE(name)) __GPUCC_IN_STD(name)
#define __GPUCC_BINARY(name) __GPUCC_BINARY_AS(name, __gpucc::name) __GPUCC_IN_STD(name)

__GPUCC_UNARY(fabs) __GPUCC_UNARY(floor) __GPUCC_UNARY(ceil) __GPUCC_UNARY(trunc) __GPUCC_UNARY(round)
__GPUCC_UNARY(rint) __GPUCC_UNARY(nearbyint) __GPUCC_UNARY(sqrt) __GPUCC_UNARY(cbrt) __GPUCC_UNARY(logb)
__GPUCC_UNARY(exp2) __GPUCC_UNARY(expm1) __GPUCC_UNARY(log1p)
__GPUCC_UNARY(asin) __GPUCC_UNARY(acos) __GPUCC_UNARY(atan)
__GPUCC_UNARY(sinh) __GPUCC_UNARY(cosh) __GPUCC_UNARY(tanh) __GPUCC_UNARY(asinh) __GPUCC_UNARY(acosh) __GPUCC_UNARY(atanh)
__GPUCC_UNARY(erf) __GPUCC_UNARY(erfc) __GPUCC_UNARY(lgamma) __GPUCC_UNARY(tgamma)
__GPUCC_WITH_FAST(exp) __GPUCC_WITH_FAST(exp10) __GPUCC_WITH_FAST(log) __GPUCC_WITH_FAST(log2) __GPUCC_WITH_FAST(log10)
__GPUCC_WITH_FAST(sin) __GPUCC_WITH_FAST(cos) __GPUCC_WITH_FAST(tan)
__GPUCC_EXTRA(rsqrt) __GPUCC_EXTRA(rcbrt) __GPUCC_EXTRA(sinpi) __GPUCC_EXTRA(cospi)
__GPUCC_EXTRA(erfcx) __GPUCC_EXTRA(erfinv) __GPUCC_EXTRA(erfcinv) __GPUCC_EXTRA(normcdf) __GPUCC_EXTRA(normcdfinv)
__GPUCC_EXTRA(j0) __GPUCC_EXTRA(j1) __GPUCC_EXTRA(y0) __GPUCC_EXTRA(y1) __GPUCC_EXTRA(cyl_bessel_i0) __GPUCC_EXTRA(cyl_bessel_i1)
__GPUCC_BINARY(fmin) __GPUCC_BINARY(fmax) __GPUCC_BINARY(fdim) __GPUCC_BINARY(copysign) __GPUCC_BINARY(nextafter)
__GPUCC_BINARY(fmod) __GPUCC_BINARY(remainder) __GPUCC_BINARY(atan2) __GPUCC_BINARY(hypot)
__GPUCC_BINARY_AS(pow, __GPUCC_SINGLE(pow)) __GPUCC_IN_STD(pow)
__GPUCC_BINARY_AS(rhypot, __gpucc::rhypot)

// The functions with other signatures. `f` is the suffix of the name, and may be empty.
#define __GPUCC_OTHERS(T, f)                                                                           \
  inline T fma##f(T x, T y, T z) { return __gpucc::fma(x, y, z); }                                     \
  inline T ldexp##f(T x, int e) { return __gpucc::scale(x, e); }                                       \
  inline T scalbn##f(T x, int e) { return __gpucc::scale(x, e); }                                      \
  inline T scalbln##f(T x, long e) { return __gpucc::scale(x, e < -9999 ? -9999 : e > 9999 ? 9999 : e); } \
  inline T frexp##f(T x, int *e) { *e = __gpucc::exponent(x); return __gpucc::mantissa(x); }           \
  inline T modf##f(T x, T *whole) { return __gpucc::modf(x, whole); }                                  \
  inline T remquo##f(T x, T y, int *bits) { return __gpucc::remquo(x, y, bits); }                      \
  inline int ilogb##f(T x) { return __gpucc::ilogb(x); }                                               \
  inline long lrint##f(T x) { return __gpucc::rint(x); }                                               \
  inline long lround##f(T x) { return __gpucc::round(x); }                                             \
  inline long long llrint##f(T x) { return __gpucc::rint(x); }                                         \
  inline long long llround##f(T x) { return __gpucc::round(x); }                                       \
  inline void sincos##f(T x, T *s, T *c) { __gpucc::sincos(x, s, c); }                                 \
  inline void sincospi##f(T x, T *s, T *c) { *s = __gpucc::sinpi(x), *c = __gpucc::cospi(x); }         \
  inline T jn##f(int order, T x) { return __gpucc::jn(order, x); }                                     \
  inline T yn##f(int order, T x) { return __gpucc::yn(order, x); }                                     \
  inline T norm##f(int count, const T *p) { return __gpucc::length(count, p, false); }                 \
  inline T rnorm##f(int count, const T *p) { return __gpucc::length(count, p, true); }                 \
  inline T norm3d##f(T x, T y, T z) { return __gpucc::length_of(false, x, y, z); }                     \
  inline T rnorm3d##f(T x, T y, T z) { return __gpucc::length_of(true, x, y, z); }                     \
  inline T norm4d##f(T x, T y, T z, T w) { return __gpucc::length_of(false, x, y, z, w); }             \
  inline T rnorm4d##f(T x, T y, T z, T w) { return __gpucc::length_of(true, x, y, z, w); }
__GPUCC_OTHERS(double, )
__GPUCC_OTHERS(float, )
__GPUCC_OTHERS(float, f)

template <class T, class U, class V, __GPUCC_IF_NUMBER(T), __GPUCC_IF_NUMBER(U), __GPUCC_IF_NUMBER(V)>
double fma(T x, U y, V z) { return __builtin_fma(x, y, z); }
template <class T, __GPUCC_IF_NUMBER(T)> double ldexp(T x, int e) { return __builtin_ldexp(x, e); }
template <class T, __GPUCC_IF_NUMBER(T)> double scalbn(T x, int e) { return __builtin_ldexp(x, e); }
inline double nan(const char *) { return __builtin_nan(""); }
inline float nanf(const char *) { return __builtin_nanf(""); }
inline float fdividef(float x, float y) { return x / y; }

__GPUCC_IN_STD(fma) __GPUCC_IN_STD(ldexp) __GPUCC_IN_STD(scalbn) __GPUCC_IN_STD(scalbln) __GPUCC_IN_STD(frexp)
__GPUCC_IN_STD(modf) __GPUCC_IN_STD(remquo) __GPUCC_IN_STD(ilogb) __GPUCC_IN_STD(lrint) __GPUCC_IN_STD(lround)
__GPUCC_IN_STD(llrint) __GPUCC_IN_STD(llround) __GPUCC_IN_STD(nan)

#define __GPUCC_PREDICATE(name)                                   \
  constexpr bool name(float x) { return __builtin_##name(x); }    \
  constexpr bool name(double x) { return __builtin_##name(x); }   \
  template <class T, __GPUCC_IF_NUMBER(T)> constexpr bool name(T x) { return __builtin_##name((double)x); } \
  namespace std { using ::name; }
__GPUCC_PREDICATE(isnan) __GPUCC_PREDICATE(isinf) __GPUCC_PREDICATE(isfinite) __GPUCC_PREDICATE(isnormal)
__GPUCC_PREDICATE(signbit)
inline int __isnanf(float x) { return isnan(x); }
inline int __isinff(float x) { return isinf(x); }
inline int __finitef(float x) { return isfinite(x); }

#define __GPUCC_RELATION(name, expression)                                         \
  template <class T, class U> constexpr bool name(T x, U y) { return expression; } \
  namespace std { using ::name; }
__GPUCC_RELATION(isgreater, x > y) __GPUCC_RELATION(isgreaterequal, x >= y) __GPUCC_RELATION(isless, x < y)
__GPUCC_RELATION(islessequal, x <= y) __GPUCC_RELATION(islessgreater, x < y || x > y)
__GPUCC_RELATION(isunordered, x != x || y != y)

template <class T> constexpr int fpclassify(T x) {
  return isnan(x) ? FP_NAN : isinf(x) ? FP_INFINITE : x == 0 ? FP_ZERO : isnormal(x) ? FP_NORMAL : FP_SUBNORMAL;
}

namespace std {
using ::double_t;
using ::float_t;
using ::fpclassify;
}
