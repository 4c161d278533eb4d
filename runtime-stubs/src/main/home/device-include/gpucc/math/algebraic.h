// Cube roots, norms and remainders.
#pragma once
#include <gpucc/math/pairs.h>

namespace __gpucc {

// The cube root of |x| is (hi + lo) * 2^thirds.
template <class T> Pair<T> cube_root(T x, int thirds) {
  T m = scale(fabs(x), -3 * thirds), r = __builtin_amdgcn_exp2f(__builtin_amdgcn_logf((float)m) * (1.0f / 3));
  T slope = reciprocal(3 * r * r);
  if (sizeof(T) == 8) r = fma(fma(-r * r, r, m), slope, r);
  Pair<T> cube = product(exact_product(r, r), r);
  return {r, ((m - cube.hi) - cube.lo) * slope};
}
template <class T> T cbrt(T x) {
  int thirds = exponent(x) / 3;
  return x == 0 || !finite(x) ? x : copysign(scale(rounded(cube_root(x, thirds)), thirds), x);
}
template <class T> T rcbrt(T x) {
  int thirds = exponent(x) / 3;
  Pair<T> root = cube_root(x, thirds);
  T inverse = rounded(quotient<T>({1, 0}, ordered_sum(root.hi, root.lo)));
  return x == 0 || !finite(x) ? 1 / x : copysign(scale(inverse, -thirds), x);
}

// The length of a vector, or its inverse. Scaling by the largest element keeps the squares in range.
template <class T> __attribute__((always_inline)) T length(int count, const T *elements, bool inverse) {
  T largest = 0, squares = 0;
  for (int i = 0; i < count; i++) largest = fmax(largest, fabs(elements[i]));
  int e = exponent(largest);
  for (int i = 0; i < count; i++) squares = fma(scale(elements[i], -e), scale(elements[i], -e), squares);
  if (largest == infinity<T>()) return inverse ? T(0) : largest;
  if (!inverse) return scale(sqrt(squares), e);
  // One Newton step against the exact squares, since the inverse has the tighter bound.
  T r = rsqrt(squares);
  Pair<T> error = {1, 0};
  for (int i = 0; i < count; i++) {
    Pair<T> unit = exact_product(scale(elements[i], -e), r);
    error = sum(error, negated(product(unit, unit)));
  }
  return scale(largest == 0 ? r : fma(r / 2, error.hi, r), -e);
}
template <class T, class... Rest> T length_of(bool inverse, T first, Rest... rest) {
  const T elements[] = {first, rest...};
  return length(1 + (int)sizeof...(Rest), elements, inverse);
}
template <class T> T hypot(T x, T y) { return length_of(false, x, y); }
template <class T> T rhypot(T x, T y) { return length_of(true, x, y); }

// Long division of |x| by |y|, some bits at a time. Every step is exact.
template <class T> T divide_magnitudes(T x, T y, unsigned *quotient) {
  *quotient = 0;
  if (!finite(x) || y == 0 || y != y) return not_a_number<T>();
  if (fabs(x) < fabs(y)) return fabs(x);
  const int chunk = sizeof(T) == 4 ? 20 : 30;
  T rest = mantissa(fabs(x)), divisor = mantissa(fabs(y)), inverse = reciprocal(divisor);
  int left = exponent(x) - exponent(y);
  do {
    int bits = left < chunk ? left : chunk;
    rest = scale(rest, bits);
    T digit = rint(rest * inverse);
    rest = fma(-digit, divisor, rest);
    if (rest < 0) rest += divisor, digit -= 1;
    *quotient = (*quotient << bits) + (unsigned)digit;
    left -= bits;
  } while (left > 0);
  return scale(rest, exponent(y));
}

template <class T> T fmod(T x, T y) {
  unsigned quotient;
  return copysign(divide_magnitudes(x, y, &quotient), x);
}

template <class T> T remquo(T x, T y, int *low_bits) {
  unsigned quotient;
  T rest = divide_magnitudes(x, y, &quotient), beyond = fabs(y) - rest;
  if (beyond < rest || (beyond == rest && quotient % 2)) rest = -beyond, quotient++;
  *low_bits = negative(x) == negative(y) ? (int)(quotient % 8) : -(int)(quotient % 8);
  return negative(x) ? -rest : rest;
}
template <class T> T remainder(T x, T y) {
  int low_bits;
  return remquo(x, y, &low_bits);
}

}

__GPUCC_UNARY(cbrt)
__GPUCC_EXTRA(rcbrt)
__GPUCC_BINARY(fmod) __GPUCC_BINARY(remainder) __GPUCC_BINARY(hypot)
__GPUCC_BINARY_AS(rhypot, __gpucc::rhypot)
#ifndef __OPENCL_C_VERSION__
namespace std {
inline float hypot(float x, float y, float z) { return __gpucc::length_of(false, x, y, z); }
template <class T, class U, class V, __GPUCC_IF_NUMBER(T), __GPUCC_IF_NUMBER(U), __GPUCC_IF_NUMBER(V)>
double hypot(T x, U y, V z) {
  return __gpucc::length_of(false, (double)x, (double)y, (double)z);
}
}
#endif

#define __GPUCC_ALGEBRAIC(T, f) \
  inline T remquo##f(T x, T y, int *bits) { return __gpucc::remquo(x, y, bits); } \
  inline T norm##f(int count, const T *p) { return __gpucc::length(count, p, false); } \
  inline T rnorm##f(int count, const T *p) { return __gpucc::length(count, p, true); } \
  inline T norm3d##f(T x, T y, T z) { return __gpucc::length_of(false, x, y, z); } \
  inline T rnorm3d##f(T x, T y, T z) { return __gpucc::length_of(true, x, y, z); } \
  inline T norm4d##f(T x, T y, T z, T w) { return __gpucc::length_of(false, x, y, z, w); } \
  inline T rnorm4d##f(T x, T y, T z, T w) { return __gpucc::length_of(true, x, y, z, w); }
__GPUCC_FOR_EACH_FORM(__GPUCC_ALGEBRAIC)
__GPUCC_IN_STD(remquo)
