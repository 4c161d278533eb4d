// Exponentials, logarithms, powers and hyperbolic functions. The polynomials are least-squares fits
// at Chebyshev nodes; each comment gives the function and the interval.
#pragma once
#include <gpucc/math/fast.h>
#include <gpucc/math/pairs.h>

namespace __gpucc {

// (e^r - 1 - r) / r^2 for |r| <= 0.35
inline float exp_polynomial(float x) {
  return horner(x, 0x1.a2c066p-13f, 0x1.6d3454p-10f, 0x1.110fccp-7f, 0x1.5554fep-5f, 0x1.555556p-3f, 0x1p-1f);
}
inline double exp_polynomial(double x) {
  return horner(x, 0x1.1f7afc7923514p-29, 0x1.af522103fbe3bp-26, 0x1.27e4d7191629ap-22, 0x1.71de0030dc9fp-19,
                0x1.a01a01a864296p-16, 0x1.a01a01ac85b2cp-13, 0x1.6c16c16c15f8cp-10, 0x1.111111110ffcbp-7,
                0x1.5555555555556p-5, 0x1.5555555555557p-3, 0x1p-1);
}

// e^(x.hi + x.lo) * 2^shift
template <class T> T exp_scaled(Pair<T> x, int shift) {
  const T limit = pick<T>(120, 800);
  T n = rint(x.hi * log2_e<T>().hi);
  T r = fma(n, -ln2<T>().hi, x.hi) + fma(n, -ln2<T>().lo, x.lo);
  T result = scale(fma(fma(exp_polynomial(r), r, T(1)), r, T(1)), (int)n + shift);
  return x.hi > limit ? infinity<T>() : x.hi < -limit ? T(0) : result;
}

// 2^(x * factor), by the hardware's exponential, which is good to an ulp but flushes denormals.
inline float exp2_of_product(float x, Pair<float> factor, float limit) {
  Pair<float> p = product(factor, x);
  float n = rint(p.hi), result = scale(__builtin_amdgcn_exp2f((p.hi - n) + p.lo), (int)n);
  return x > limit ? infinity<float>() : x < -limit ? 0.0f : result;
}

inline float exp(float x) { return exp2_of_product(x, log2_e<float>(), 120); }
inline float exp10(float x) { return exp2_of_product(x, log2_10<float>(), 50); }
inline float exp2(float x) {
  bool tiny = x < -126;
  return scale(__builtin_amdgcn_exp2f(x + (tiny ? 64.0f : 0.0f)), tiny ? -64 : 0);
}
inline double exp(double x) { return exp_scaled<double>({x, -0.0}, 0); }
inline double exp10(double x) { return exp_scaled(product(ln10<double>(), x), 0); }
inline double exp2(double x) {
  double n = rint(fmax(fmin(x, 2000.0), -2000.0));
  return exp_scaled(product(ln2<double>(), x - n), (int)n);
}

template <class T> T expm1(T x) {
  T n = rint(x * log2_e<T>().hi), head = fma(n, -ln2<T>().hi, x), tail = n * -ln2<T>().lo, r = head + tail;
  T half = scale(T(0.5), (int)n); // Half of 2^n, which itself may overflow.
  T result = 2 * fma(half, fma(r * r, exp_polynomial(r), tail), fma(half, head, half - T(0.5)));
  return fabs(x) < T(0x1p-60) ? x : x > pick<T>(89, 710) ? infinity<T>() : x < -40 ? T(-1) : result;
}

// With s = (m - 1) / (m + 1) and z = s^2: (log(m) / s - 2) / z for z <= 0.0295
inline float log_polynomial(float x) { return horner(x, 0x1.2efac8p-2f, 0x1.997b88p-2f, 0x1.55555cp-1f); }
inline double log_polynomial(double x) {
  return horner(x, 0x1.2b67b577c52a4p-3, 0x1.39fd2641bbb57p-3, 0x1.7462bdd77a61ap-3, 0x1.c71c62c71d765p-3,
                0x1.2492492e060a8p-2, 0x1.9999999995271p-2, 0x1.5555555555558p-1);
}

// The same, less its first term, over z
inline float logtail_polynomial(float x) { return horner(x, 0x1.d819cp-3f, 0x1.2479eep-2f, 0x1.9999a4p-2f); }
inline double logtail_polynomial(double x) {
  return horner(x, 0x1.dac2bfd5e8e01p-4, 0x1.e016bcdc4be08p-4, 0x1.11155d63fd995p-3, 0x1.3b13a995a5606p-3,
                0x1.745d173d59163p-3, 0x1.c71c71c74c086p-3, 0x1.24924924922ffp-2, 0x1.999999999999ap-2);
}

// x = m * 2^e with m between sqrt(1/2) and sqrt(2)
template <class T> struct Split { T m, e; };
template <class T> Split<T> split(T x) {
  int low = mantissa(x) < T(0.70710678);
  return {scale(mantissa(x), low), T(exponent(x) - low)};
}

// The hardware's logarithm has the right answers for zero, infinity, NaN and negative numbers.
template <class T> T log_special(T x, T result) {
  float special = __builtin_amdgcn_logf((float)mantissa(x));
  return finite(special) ? result : (T)special;
}

// log(x) + correction
template <class T> T log_plus(T x, T correction) {
  Split<T> parts = split(x);
  T f = parts.m - 1, s = f * reciprocal(parts.m + 1), z = s * s, half_square = T(0.5) * f * f;
  T small = fma(s, fma(z, log_polynomial(z), half_square), fma(parts.e, ln2<T>().lo, correction));
  return log_special(x, fma(parts.e, ln2<T>().hi, f - (half_square - small)));
}

// log(x) to some ten bits more than T has, for finite x > 0
template <class T> Pair<T> log_pair(T x) {
  Split<T> parts = split(x);
  Pair<T> s = quotient<T>({parts.m - 1, 0}, exact_sum(parts.m, T(1))), z = product(s, s);
  const Pair<T> two_thirds = {pick<T>(0x1.555556p-1f, 0x1.5555555555555p-1),
                              pick<T>(-0x1.555556p-26f, 0x1.5555555555555p-55)};
  Pair<T> series = ordered_sum(two_thirds.hi, fma(rounded(z), logtail_polynomial(z.hi), two_thirds.lo));
  Pair<T> tail = product(product(s, z), series), head = ordered_sum(2 * s.hi, tail.hi);
  return sum<T>(product(ln2<T>(), parts.e), {head.hi, head.lo + fma(T(2), s.lo, tail.lo)});
}

template <class T> T log(T x) { return log_plus(x, -T(0)); }

template <class T> T log1p(T x) {
  Pair<T> u = exact_sum(T(1), x);
  return fabs(x) < T(0x1p-60) ? x : log_plus(u.hi, x < T(0x1p60) ? u.lo * reciprocal(u.hi) : T(0));
}

inline float log2(float x) {
  bool tiny = x < 0x1p-126f;
  return __builtin_amdgcn_logf(scale(x, tiny ? 32 : 0)) - (tiny ? 32.0f : 0.0f);
}
inline double log2(double x) { return log_special(x, rounded(product(log_pair(x), log2_e<double>()))); }
inline float log10(float x) {
  float bits = log2(x);
  return finite(bits) ? fma(bits, 0x1.344136p-2f, bits * -0x1.ec10cp-27f) : bits;
}
#ifdef __HIP__
// HIP allows 2 ulps where CUDA allows 1, which the hardware's logarithm is good for.
inline float log(float x) {
  float bits = log2(x);
  return finite(bits) ? fma(bits, 0x1.62e43p-1f, bits * -0x1.05c61p-29f) : bits;
}
#endif
inline double log10(double x) { return log_special(x, rounded(product(log_pair(x), log10_e<double>()))); }

template <class T> T pow(T x, T y) {
  // These exponents are nearly always constants, which leaves only the product.
  if (y == 2 || y == 3) return y == 2 ? x * x : x * x * x;
  T size = fabs(x), result = exp_scaled(product(log_pair(size), y), 0);
  if (size == 0 || size == infinity<T>() || !finite(y)) result = (size < 1) == (y < 0) ? infinity<T>() : T(0);
  if (size == 1) result = 1;
  bool whole = trunc(y) == y, odd = whole && trunc(y / 2) != y / 2;
  if (odd) result = copysign(result, x);
  if ((x < 0 && finite(x) && !whole) || x != x || y != y) result = not_a_number<T>();
  return x == 1 || y == 0 ? T(1) : result;
}

// (sinh(x) / x - 1) / x^2 in x^2, for |x| <= 1
inline float sinh_polynomial(float x) {
  return horner(x, 0x1.725236p-19f, 0x1.a03554p-13f, 0x1.1110c6p-7f, 0x1.555556p-3f);
}
inline double sinh_polynomial(double x) {
  return horner(x, 0x1.b260b13081592p-41, 0x1.6122346460ae2p-33, 0x1.ae645336d9934p-26, 0x1.71de3a5e9b932p-19,
                0x1.a01a01a00b9c1p-13, 0x1.1111111111198p-7, 0x1.5555555555555p-3);
}

// (tanh(x) / x - 1) / x^2 in x^2, for |x| <= 0.8
inline float tanh_polynomial(float x) {
  return horner(x, 0x1.d035acp-10f, -0x1.fbbef6p-8f, 0x1.60bb76p-6f, -0x1.b9b63cp-5f, 0x1.110fbep-3f, -0x1.555554p-2f);
}
inline double tanh_polynomial(double x) {
  return horner(x, 0x1.049131ac4a851p-21, -0x1.c88d704093d5dp-19, 0x1.afdc4c08913e7p-17, -0x1.376e5ba4b37d4p-15,
                0x1.91eccb3689994p-14, -0x1.f4a8436897f43p-13, 0x1.354a2a892cd71p-11, -0x1.7da2173a009dfp-10,
                0x1.d6d3bb656983dp-9, -0x1.226e34e872b09p-7, 0x1.664f487f99cc3p-6, -0x1.ba1ba1ba0f91dp-5,
                0x1.1111111111068p-3, -0x1.5555555555555p-2);
}

// e^|x| / 2 + weight / that
template <class T> T hyperbolic(T x, T weight) {
  T half = exp_scaled<T>({fabs(x), -T(0)}, -1);
  return fabs(x) > 40 ? half : fma(weight, reciprocal(half), half);
}

template <class T> T cosh(T x) { return fabs(x) < T(0x1p-30) ? T(1) : hyperbolic(x, T(0.25)); }

template <class T> T sinh(T x) {
  T z = x * x;
  return copysign(z < 1 ? fma(x * z, sinh_polynomial(z), x) : hyperbolic(x, T(-0.25)), x);
}

template <class T> T tanh(T x) {
  T z = x * x;
  if (!(fabs(x) >= T(0.8))) return copysign(fma(x * z, tanh_polynomial(z), x), x);
  T grown;
  if constexpr (sizeof(T) == 4) grown = __builtin_amdgcn_exp2f(fabs(x) * 2.88539008f);
  else grown = exp(2 * fmin(fabs(x), T(20)));
  return copysign(fma(T(-2), reciprocal(grown + 1), T(1)), x);
}

template <class T> T asinh(T x) {
  T size = fabs(x), z = x * x;
  return copysign(size > T(0x1p28) ? log_plus(size, ln2<T>().hi) : log1p(size + z / (1 + sqrt(1 + z))), x);
}

template <class T> T acosh(T x) {
  T t = x - 1;
  return t < 0 ? not_a_number<T>() : x > T(0x1p28) ? log_plus(x, ln2<T>().hi) : log1p(t + sqrt(fma(t, t, 2 * t)));
}

template <class T> T atanh(T x) {
  T size = fabs(x), ratio = 2 * size / (1 - size);
  return copysign(T(0.5) * log1p(size < T(0.5) ? fma(ratio, size, 2 * size) : ratio), x);
}

}

__GPUCC_WITH_FAST(exp) __GPUCC_WITH_FAST(exp10) __GPUCC_WITH_FAST(log) __GPUCC_WITH_FAST(log2)
__GPUCC_WITH_FAST(log10)
__GPUCC_UNARY(exp2) __GPUCC_UNARY(expm1) __GPUCC_UNARY(log1p) __GPUCC_UNARY(sinh) __GPUCC_UNARY(cosh)
__GPUCC_UNARY(tanh) __GPUCC_UNARY(asinh) __GPUCC_UNARY(acosh) __GPUCC_UNARY(atanh)
__GPUCC_BINARY_AS(pow, __GPUCC_SINGLE(pow)) __GPUCC_IN_STD(pow)
inline float __tanhf(float x) { return __gpucc::tanh(x); }
