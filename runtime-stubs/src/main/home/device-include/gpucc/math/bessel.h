// Bessel functions, in double: power series in pairs of doubles up to 25, asymptotic series beyond.
#pragma once
#include <gpucc/math/exponential.h>
#include <gpucc/math/trigonometric.h>

namespace __gpucc {

// With t_k = (sign x^2/4)^k / (k! (k + order)!): the sum of t_k, and that of t_k (H_k + H_(k + order)).
struct BesselSums { Pair<double> plain, harmonic; };

inline BesselSums bessel_series(int order, double x, double sign) {
  const Pair<double> one = {1, 0}, step = exact_product(x / 2, sign * x / 2);
  Pair<double> term = one, weight = {(double)order, 0};
  BesselSums sums = {one, weight};
  for (double k = 1; fabs(term.hi) > 0x1p-90; k++) {
    term = quotient<double>(product(term, step), {k * (k + order), 0});
    weight = sum(weight, quotient<double>({2 * k + order, 0}, {k * (k + order), 0}));
    sums = {sum(sums.plain, term), sum(sums.harmonic, product(term, weight))};
  }
  return sums;
}

// Hankel's series: the even and the odd terms, with alternating signs if asked.
inline Pair<double> hankel(int order, double x, double sign) {
  double even = 0, odd = 0, term = 1;
  for (int k = 1; k < 24; k += 2) {
    term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
    odd += term;
    term *= sign * (4 * order - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
    even += term;
  }
  return {even, odd};
}

// J of order 0 or 1 for large x; a quarter turn later it is Y.
inline double bessel_wave(int order, double x, int quarter_turns) {
  if (x == infinity<double>()) return 0;
  Angle<double> angle = reduce<true>(x);
  double s = sine_of(angle, 8 - order - quarter_turns), c = sine_of(angle, 9 - order - quarter_turns);
  Pair<double> pq = hankel(order, x, -1);
  return 0.5641895835477563 * rsqrt(x) * ((c + s) + (pq.hi * (c + s) + pq.lo * (c - s)));
}

inline double bessel_j(int order, double x) {
  double value = fabs(x) < 25 ? rounded(bessel_series(order, x, -1).plain) * (order ? fabs(x) / 2 : 1.0)
                              : bessel_wave(order, fabs(x), 0);
  return order ? odd(x, value) : value;
}

inline double bessel_y(int order, double x) {
  if (!(x > 0)) return x == 0 ? -infinity<double>() : not_a_number<double>();
  if (x >= 25) return bessel_wave(order, x, 1);
  if (order && x < 0x1p-40) return -0.6366197723675814 / x;
  const Pair<double> euler_less_ln2 = {-0x1.dadb014541eb2p-4, -0x1.be095d05c0a81p-62};
  BesselSums sums = bessel_series(order, x, -1);
  Pair<double> value = sum(product(sum(log_pair(x), euler_less_ln2), sums.plain), product(sums.harmonic, -0.5));
  if (order) value = sum(product(value, x / 2), quotient<double>({-1, 0}, {x, 0}));
  return rounded(quotient(value, half_pi<double>()));
}

inline double bessel_i(int order, double x) {
  double size = fabs(x), value = size;
  if (size < 25) {
    value = rounded(bessel_series(order, x, 1).plain) * (order ? size / 2 : 1.0);
  } else if (finite(x)) {
    Pair<double> terms = hankel(order, size, 1);
    value =
        scale(exp_scaled<double>({size, 0}, -8) * (0.3989422804014327 * rsqrt(size)) * (1 + (terms.hi - terms.lo)), 8);
  }
  return order ? odd(x, value) : value;
}

// Steps a Bessel function up from its first two orders.
inline double recur(int order, double x, double previous, double current) {
  for (int k = 1; k < order && finite(current); k++) {
    double next = 2 * k / x * current - previous;
    previous = current;
    current = next;
  }
  return order == 0 ? previous : current;
}

inline double j0(double x) { return bessel_j(0, x); }
inline double j1(double x) { return bessel_j(1, x); }
inline double y0(double x) { return bessel_y(0, x); }
inline double y1(double x) { return bessel_y(1, x); }
inline double cyl_bessel_i0(double x) { return bessel_i(0, x); }
inline double cyl_bessel_i1(double x) { return bessel_i(1, x); }
inline double yn(int order, double x) { return order < 0 ? not_a_number<double>() : recur(order, x, y0(x), y1(x)); }

// Stepping up is stable only to order |x|. The rest is a product of ratios, found from above.
inline double jn(int order, double x) {
  if (order < 0 || x != x) return not_a_number<double>();
  int stable = fabs(x) < order ? (int)fabs(x) : order;
  double value = recur(stable, x, j0(x), j1(x)), ratio = 0;
  for (int k = stable < order ? order + 30 + (int)sqrt(40.0 * order) : 0; k > stable; k--) {
    ratio = x / (2 * k - x * ratio);
    if (k <= order) value *= ratio;
  }
  return value;
}

}

__GPUCC_EXTRA(j0) __GPUCC_EXTRA(j1) __GPUCC_EXTRA(y0) __GPUCC_EXTRA(y1) __GPUCC_EXTRA(cyl_bessel_i0)
__GPUCC_EXTRA(cyl_bessel_i1)

#define __GPUCC_BESSEL(T, f) \
  inline T jn##f(int order, T x) { return __gpucc::jn(order, x); } \
  inline T yn##f(int order, T x) { return __gpucc::yn(order, x); }
__GPUCC_FOR_EACH_FORM(__GPUCC_BESSEL)
