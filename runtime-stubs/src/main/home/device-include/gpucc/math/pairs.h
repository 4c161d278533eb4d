// Polynomials, and arithmetic on pairs of numbers for the steps that need more precision.
#pragma once
#include <gpucc/math/basics.h>

namespace __gpucc {

// A polynomial, from its highest coefficient down.
template <class T, class... Rest> __attribute__((always_inline)) T horner(T x, T sum, Rest... rest) {
  ((sum = fma(sum, x, rest)), ...);
  return sum;
}

// 1/x within about an ulp, for x far from the ends of the range.
inline float reciprocal(float x) { return __builtin_amdgcn_rcpf(x); }
inline double reciprocal(double x) {
  double r = __builtin_amdgcn_rcp(x), error = fma(-x, r, 1.0);
  return fma(fma(error, error, error), r, r);
}

// A number with twice the precision of T: hi + lo.
template <class T> struct Pair { T hi, lo; };

template <class T> Pair<T> ordered_sum(T large, T small) {
  T sum = large + small;
  return {sum, small - (sum - large)};
}
template <class T> Pair<T> exact_sum(T a, T b) {
  T sum = a + b, part = sum - a;
  return {sum, (a - (sum - part)) + (b - part)};
}
template <class T> Pair<T> exact_product(T a, T b) {
  T product = a * b;
  return {product, fma(a, b, -product)};
}
template <class T> Pair<T> negated(Pair<T> a) { return {-a.hi, -a.lo}; }
template <class T> Pair<T> sum(Pair<T> a, Pair<T> b) {
  Pair<T> s = exact_sum(a.hi, b.hi);
  return ordered_sum(s.hi, s.lo + (a.lo + b.lo));
}
template <class T> Pair<T> product(Pair<T> a, T b) {
  Pair<T> p = exact_product(a.hi, b);
  return {p.hi, fma(a.lo, b, p.lo)};
}
template <class T> Pair<T> product(Pair<T> a, Pair<T> b) {
  Pair<T> p = product(a, b.hi);
  return {p.hi, fma(a.hi, b.lo, p.lo)};
}
template <class T> Pair<T> quotient(Pair<T> a, Pair<T> b) {
  T r = reciprocal(b.hi), q = a.hi * r;
  return {q, fma(-q, b.lo, fma(-q, b.hi, a.hi) + a.lo) * r};
}
template <class T> T rounded(Pair<T> a) { return a.hi + a.lo; }

template <class T> Pair<T> ln2() {
  return {pick<T>(0x1.62e43p-1f, 0x1.62e42fefa39efp-1), pick<T>(-0x1.05c61p-29f, 0x1.abc9e3b39803fp-56)};
}
template <class T> Pair<T> ln10() {
  return {pick<T>(0x1.26bb1cp+1f, 0x1.26bb1bbb55516p+1), pick<T>(-0x1.12aabap-25f, -0x1.f48ad494ea3e9p-53)};
}
template <class T> Pair<T> log2_e() {
  return {pick<T>(0x1.715476p+0f, 0x1.71547652b82fep+0), pick<T>(0x1.4ae0cp-26f, 0x1.777d0ffda0d24p-56)};
}
template <class T> Pair<T> log2_10() {
  return {pick<T>(0x1.a934fp+1f, 0x1.a934f0979a371p+1), pick<T>(0x1.2f346ep-24f, 0x1.7f2495fb7fa6dp-53)};
}
template <class T> Pair<T> log10_e() {
  return {pick<T>(0x1.bcb7b2p-2f, 0x1.bcb7b1526e50ep-2), pick<T>(-0x1.5b235ep-27f, 0x1.95355baaafad3p-57)};
}
template <class T> Pair<T> half_pi() {
  return {pick<T>(0x1.921fb6p+0f, 0x1.921fb54442d18p+0), pick<T>(-0x1.777a5cp-25f, 0x1.1a62633145c07p-54)};
}

}
