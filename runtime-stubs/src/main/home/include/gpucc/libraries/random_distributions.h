/* Distributions from random bits. Fractions are above 0 and at most 1. */
#define __GPUCC_TWO_TO_MINUS_32 (1 / 4294967296.0)
#define __GPUCC_TWO_TO_MINUS_53 (1 / 9007199254740992.0)

__GPUCC_RANDOM float __gpucc_float_of(unsigned bits) { return ((float)bits + 0.5f) * (float)__GPUCC_TWO_TO_MINUS_32; }
__GPUCC_RANDOM double __gpucc_double_of_32(unsigned bits) { return (bits + 1.0) * __GPUCC_TWO_TO_MINUS_32; }
__GPUCC_RANDOM double __gpucc_double_of_53(unsigned long long bits) {
  return ((double)bits + 0.5) * __GPUCC_TWO_TO_MINUS_53;
}
__GPUCC_RANDOM double __gpucc_double_of_two(unsigned low, unsigned high) {
  return __gpucc_double_of_53(low ^ (unsigned long long)high << 21);
}

/* Box and Muller's transform. */
__GPUCC_RANDOM float2 __gpucc_normals_at(float fraction, float angle) {
  float radius = sqrtf(-2 * logf(fraction));
#ifdef __GPUCC_DEVICE__
  return make_float2(__sinf(angle) * radius, __cosf(angle) * radius);
#else
  return make_float2(sinf(angle) * radius, cosf(angle) * radius);
#endif
}

#define __GPUCC_TURN 6.2831855f

__GPUCC_RANDOM float2 __gpucc_normals_of(unsigned first, unsigned second) {
  const float unit = __GPUCC_TURN * (float)__GPUCC_TWO_TO_MINUS_32;
  return __gpucc_normals_at(__gpucc_float_of(first), second * unit + unit / 2);
}

__GPUCC_RANDOM float2 __gpucc_normals_of_fractions(float first, float second) {
  return __gpucc_normals_at(first, second * __GPUCC_TURN);
}

__GPUCC_RANDOM double2 __gpucc_double_normals(double first, double second) {
  double radius = sqrt(-2 * log(first)), angle = 2 * second * 3.1415926535897932;
  return make_double2(sin(angle) * radius, cos(angle) * radius);
}

/* The x with erfc(x) = y, for y up to about 1. The host's library lacks it, and Newton's method on the logarithm cannot overshoot. */
__GPUCC_RANDOM double __gpucc_erfcinv(double y) {
#ifdef __GPUCC_DEVICE__
  return erfcinv(y);
#else
  double x = sqrt(-log(y < 1 ? y : 1));
  for (int i = 0; i < 6; i++) {
    double tail = erfc(x);
    x += log1p((y > 0.5 ? 1 - y - erf(x) : tail - y) / y) * tail * exp(x * x) * 0.88622692545275801;
  }
  return x;
#endif
}

/* Quasirandom points keep their order, so they go through the inverse of the distribution, from its nearer end. */
__GPUCC_RANDOM double __gpucc_normal_at_point(unsigned long long point, int bits) {
  unsigned long long whole = 1ull << bits;
  int is_high = point > whole / 2;
  double x = __gpucc_erfcinv(((double)(is_high ? whole - 1 - point : point) + 0.5) * 2 / (double)whole);
  return is_high ? 1.4142135623730951 * x : -1.4142135623730951 * x;
}

__GPUCC_RANDOM float __gpucc_float_normal_at_point(unsigned point) {
  int is_high = point > 0x80000000;
  float y = 2 * __gpucc_float_of(is_high ? ~point : point);
#ifdef __GPUCC_DEVICE__
  float x = erfcinvf(y);
#else
  float x = (float)__gpucc_erfcinv(y);
#endif
  return is_high ? 1.4142135f * x : -1.4142135f * x;
}

__GPUCC_RANDOM unsigned __gpucc_poisson_near_normal(double mean, double normal) {
  return (unsigned)(sqrt(mean) * normal + mean + 0.5);
}

/* Walks up the distribution. Its first term would underflow, so that is scaled in parts. */
__GPUCC_RANDOM unsigned __gpucc_poisson_at(double mean, double fraction) {
  unsigned count = 0;
  double term = 1, sum = 1;
  for (double rest = mean; rest > 0; rest -= 500) {
    double scale = exp(-fmin(rest, 500.0));
    for (term *= scale, sum *= scale; sum < fraction && term > 0; sum += term) term *= mean / ++count;
  }
  return count;
}

__GPUCC_RANDOM unsigned __gpucc_poisson_at_point(double mean, unsigned long long point, int bits) {
  if (mean >= 1000) return __gpucc_poisson_near_normal(mean, __gpucc_normal_at_point(point, bits));
  return __gpucc_poisson_at(mean, ((double)point + 0.5) / (double)(1ull << bits));
}

/* One try of Hoermann's transformed rejection (PTRS, 1993), for a mean of 10 or more. A negative result asks for another. */
__GPUCC_RANDOM double __gpucc_poisson_try(double mean, double first, double second) {
  double b = 0.931 + 2.53 * sqrt(mean), a = 0.02483 * b - 0.059, centred = first - 0.5, edge = 0.5 - fabs(centred);
  if (edge < 0.013 && second > edge) return -1;
  double count = floor((2 * a / edge + b) * centred + mean + 0.43);
  if (count < 0 || (edge >= 0.07 && second <= 0.9277 - 3.6224 / (b - 2))) return count;
  double height = second * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
  return log(height) <= count * log(mean) - mean - lgamma(count + 1) ? count : -1;
}

struct curandDiscreteDistribution_st {
  double mean;
};
