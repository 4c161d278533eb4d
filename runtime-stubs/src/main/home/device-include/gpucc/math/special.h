// Error and gamma functions. Those that exist only for double serve float as well.
#pragma once
#include <gpucc/math/exponential.h>
#include <gpucc/math/trigonometric.h>

namespace __gpucc {

// erf(x) / x - 1 in x^2, for |x| <= 1
inline float erf_polynomial(float x) {
  return horner(x, 0x1.4c2e6ep-14f, -0x1.a5096p-11f, 0x1.542de8p-8f, -0x1.b7fe8ep-6f, 0x1.ce2d5p-4f, -0x1.81274p-2f,
                0x1.06eba8p-3f);
}
inline double erf_polynomial(double x) {
  return horner(x, 0x1.296e9e0c9d3fcp-34, -0x1.4675eacda9946p-30, 0x1.fc77c11033d24p-27, -0x1.5f98119beadbbp-23,
                0x1.b9ee93058c8f7p-20, -0x1.f4d3335c1919p-17, 0x1.f9a335369b4ep-14, -0x1.c02db49afbf83p-11,
                0x1.565bcd1298e9fp-8, -0x1.b82ce312abefep-6, 0x1.ce2f21a04362dp-4, -0x1.812746b0379fdp-2,
                0x1.06eba8214db69p-3);
}

// (1 + 2x) erfcx(x) - 1 in (x - 4) / (x + 4), for x >= 0, after Shepherd and Laframboise
inline float erfcx_polynomial(float x) {
  return horner(x, -0x1.043318p-12f, -0x1.807322p-12f, 0x1.4d03e8p-8f, -0x1.103a64p-6f, 0x1.30432cp-5f, -0x1.0ed35ep-4f,
                0x1.7ff53cp-4f, -0x1.9e0e1p-4f, 0x1.16ec2p-4f, 0x1.f8184cp-7f, -0x1.1df1aap-3f, 0x1.dd2c84p-3f);
}
inline double erfcx_polynomial(double x) {
  return horner(x, -0x1.2c33b6a3dbd9ap-32, 0x1.00198700e448dp-30, 0x1.b9b32ce9116bp-29, -0x1.a8570b89e2359p-27,
                -0x1.63514d30d9f7dp-26, 0x1.c8c14155973c9p-24, 0x1.4d8fb7ed428e9p-24, -0x1.b8d3eeb47e4acp-21,
                0x1.394ae9520448cp-22, 0x1.7ef6e9a95b648p-18, -0x1.7884f8bd2dd93p-17, -0x1.99538db73c2dfp-16,
                0x1.3be0437c242dfp-13, -0x1.a1df5d4b47caap-13, -0x1.8d4a9a58ee46ap-11, 0x1.49c672df1e6dbp-8,
                -0x1.09623884a762dp-6, 0x1.3079edf524ad8p-5, -0x1.0fb06dfe49ad8p-4, 0x1.7fee004e1e5fp-4,
                -0x1.9ddb23c3e93a3p-4, 0x1.16ecefcfa4d75p-4, 0x1.f7f5df66fd93ap-7, -0x1.1df1ad154a287p-3,
                0x1.dd2c8b74febf6p-3);
}

// log2(erfc(1 + t)) for 0 <= t <= 3
inline float erf_tail_polynomial(float x) {
  return horner(x, 0x1.3693dep-19f, -0x1.89e616p-15f, 0x1.e14488p-12f, -0x1.83651cp-9f, 0x1.dc0476p-7f, -0x1.eb47bap-5f,
                -0x1.37628ep+0f, -0x1.e75324p+1f, -0x1.558eaep+1f);
}

// e^(x^2) erfc(x), for 0 <= x <= 2^60
template <class T> T scaled_tail(T x) {
  T p = erfcx_polynomial(rounded(quotient(exact_sum(x, T(-4)), exact_sum(x, T(4)))));
  return rounded(quotient(ordered_sum(T(1), p), exact_sum(T(1), 2 * x)));
}

// erfc(x), given x^2 with more precision
template <class T> T tail(T x, Pair<T> square) {
  T value = fabs(x) > 28 ? T(0) : scale(scaled_tail(fabs(x)) * exp_scaled(negated(square), 32), -32);
  return x < 0 ? 2 - value : value;
}

template <class T> T erfc(T x) { return tail(x, exact_product(x, x)); }
template <class T> T normcdf(T x) { return T(0.5) * tail(x * T(-0.7071067811865476), exact_product(x, x / 2)); }
inline double erf(double x) { return fabs(x) < 1 ? fma(x, erf_polynomial(x * x), x) : copysign(1 - erfc(fabs(x)), x); }
inline float erf(float x) {
  if (!(fabs(x) >= 1)) return fma(x, erf_polynomial(x * x), x);
  return copysign(1 - __builtin_amdgcn_exp2f(erf_tail_polynomial(fmin(fabs(x), 4.0f) - 1)), x);
}
template <class T> T erfcx(T x) {
  T value = fabs(x) > T(0x1p60) ? T(0.5641895835477563) / fabs(x) : scaled_tail(fabs(x));
  return x < 0 ? exp_scaled(exact_product(x, x), 1) - value : value;
}

// The x >= 0 with erf(x) = y and erfc(x) = rest. The smaller of the two must be exact.
inline double invert_erf(double y, double rest) {
  if (!(rest > 0)) return rest == 0 ? infinity<double>() : not_a_number<double>();
  const double half_root_pi = 0.886226925452758;
  double x = y * half_root_pi;
  Pair<double> target = log_pair(rest);
  if (y > 0.5) { // Winitzki's approximation
    double l = target.hi + log(1 + y), t = 4.3307 + l / 2;
    x = sqrt(sqrt(t * t - l / 0.147) - t);
  }
#pragma unroll 1
  for (int round = 0; round < 5; round++) { // Newton's method, on erf or on log(erfc)
    if (y > 0.5) {
      double scaled = scaled_tail(x);
      x += rounded(sum(log_pair(scaled), negated(sum(exact_product(x, x), target)))) * scaled * half_root_pi;
    } else {
      x -= fma(x, erf_polynomial(x * x), x - y) * exp(x * x) * half_root_pi;
    }
  }
  return x;
}
inline double erfinv(double y) { return copysign(invert_erf(fabs(y), 1 - fabs(y)), y); }
inline double erfcinv(double y) { return copysign(invert_erf(fabs(1 - y), y > 1 ? 2 - y : y), 1 - y); }
inline double normcdfinv(double p) { return 0 - 1.4142135623730951 * erfcinv(2 * p); }

// lgamma(2 + t) / t for |t| <= 0.5
inline double lgamma_polynomial(double x) {
  return horner(x, -0x1.f20222f8aeaap-24, 0x1.2d3207b182212p-22, -0x1.e54444effd14ep-22, 0x1.ece3c55ed0be4p-21,
                -0x1.110421c54c62p-19, 0x1.2650621f56e87p-18, -0x1.3ccd16809ab2bp-17, 0x1.5805dc41707acp-16,
                -0x1.78dd9329768b8p-15, 0x1.a127e639f7d2cp-14, -0x1.d3fd51dfe9c8ep-13, 0x1.0b36af1b9adbdp-11,
                -0x1.38ac5c2157515p-10, 0x1.7add6eaea4ec4p-9, -0x1.e404fc21a599p-8, 0x1.51322ac7d7c8p-6,
                -0x1.13e001a5575b3p-4, 0x1.4a34cc4a60fa7p-2, 0x1.b0ee6072093cep-2);
}

// log(gamma(x)) for 0 < x < 2^1000: Stirling's series, after raising x to at least 12.
inline Pair<double> log_gamma(double x) {
  Pair<double> z = {x, 0}, factors = {1, 0}, first = {0, 0};
  if (x < 1) first = log_pair(x), z = exact_sum(x, 1.0);
  for (; z.hi < 12; z = sum<double>(z, {1, 0})) factors = product(factors, z);
  double r = 1 / z.hi;
  double series =
      r * horner(r * r, 1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12);
  Pair<double> main = product(sum<double>(z, {-0.5, 0}), sum<double>(log_pair(z.hi), {-1, z.lo * r}));
  Pair<double> lowered = sum<double>(sum(first, log_pair(factors.hi)), {factors.lo / factors.hi, 0});
  const Pair<double> log_root_two_pi_less_half = {0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56};
  return sum(sum<double>(sum(main, log_root_two_pi_less_half), {series, 0}), negated(lowered));
}

// log|gamma(x)|, for x that is no pole
inline Pair<double> log_gamma_size(double x) {
  Pair<double> value = log_gamma(fabs(x));
  if (x > 0) return value;
  double ratio = fabs(x) < 0x1p-30 ? -x : fabs(sinpi(x)) / 3.141592653589793;
  return negated(sum(sum(value, log_pair(-x)), log_pair(ratio)));
}

inline double lgamma(double x) {
  if (!finite(x)) return fabs(x);
  if (x <= 0 && x == floor(x)) return infinity<double>();
  if (x >= 0x1p1000) return x * (log(x) - 1);
  if (x < 0.75 || x > 2.5) return rounded(log_gamma_size(x));
  double t = x - (x < 1.5 ? 1 : 2); // The two zeros need relative accuracy.
  Pair<double> near_two = exact_product(t, lgamma_polynomial(t));
  return rounded(x < 1.5 ? sum(near_two, negated(log_pair(x))) : near_two) + 0.0;
}

inline double tgamma(double x) {
  if (x == 0) return 1 / x;
  if (x > 172) return infinity<double>();
  if (x != x || (x < 0 && x == floor(x))) return not_a_number<double>();
  if (x == floor(x) && x <= 23) { // Factorials that fit come out exact.
    double factorial = 1;
    while (--x > 1) factorial *= x;
    return factorial;
  }
  double size = exp_scaled(log_gamma_size(x), 0);
  return x < 0 && floor(x / 2) * 2 != floor(x) ? -size : size;
}

}

__GPUCC_UNARY(erf) __GPUCC_UNARY(erfc) __GPUCC_UNARY(lgamma) __GPUCC_UNARY(tgamma)
__GPUCC_EXTRA(erfcx) __GPUCC_EXTRA(erfinv) __GPUCC_EXTRA(erfcinv) __GPUCC_EXTRA(normcdf) __GPUCC_EXTRA(normcdfinv)
