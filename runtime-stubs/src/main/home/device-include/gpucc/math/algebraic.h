// Roots, norms, remainders, and the functions that take a number apart.
#pragma once

namespace __gpucc {

inline float rsqrt(float x) {
  bool tiny = x < 0x1p-126f;
  return scale(__builtin_amdgcn_rsqf(scale(x, tiny ? 24 : 0)), tiny ? 12 : 0);
}
inline double rsqrt(double x) {
  double r = __builtin_amdgcn_rsq(x), error = fma(-(x * r), r, 1.0);
  return x > 0 && finite(x) ? fma(r * error, fma(error, 0.375, 0.5), r) : r;
}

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
  return inverse ? scale(rsqrt(squares), -e) : scale(sqrt(squares), e);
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

template <class T> T round(T x) { return trunc(x) + copysign(fabs(x - trunc(x)) >= T(0.5) ? T(1) : T(0), x); }
template <class T> T nearbyint(T x) { return rint(x); }
template <class T> T fdim(T x, T y) { return x <= y ? T(0) : x - y; }
template <class T> T nextafter(T x, T y) { return x != x || y != y ? x + y : x == y ? y : step(x, y > x); }
template <class T> T logb(T x) { return x == 0 ? -infinity<T>() : finite(x) ? T(exponent(x) - 1) : fabs(x); }
template <class T> int ilogb(T x) { return x == 0 || x != x ? -2147483647 - 1 : finite(x) ? exponent(x) - 1 : 2147483647; }
template <class T> T modf(T x, T *whole) {
  *whole = trunc(x);
  return copysign(fabs(x) == infinity<T>() ? T(0) : x - trunc(x), x);
}

}
