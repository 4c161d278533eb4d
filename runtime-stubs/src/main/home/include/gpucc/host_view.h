/* The part of the kernel language that the host compiler must know. */

/* A __host__ __device__ function that only kernels call may name these. */
static const uint3 threadIdx = uint3(), blockIdx = uint3();
static const dim3 blockDim, gridDim;

/* CUDA's additions to the C library that also exist on the host. As templates they give way to a
   program's own definitions, and cost nothing until they are used. */
template <int = 0> inline double rsqrt(double x) { return 1 / sqrt(x); }
template <int = 0> inline float rsqrt(float x) { return (float)(1 / sqrt((double)x)); }
template <int = 0> inline float rsqrtf(float x) { return rsqrt(x); }
template <int = 0> inline double rcbrt(double x) { return 1 / cbrt(x); }
template <int = 0> inline float rcbrtf(float x) { return (float)rcbrt(x); }
template <int = 0> inline double normcdf(double x) { return (double)(erfcl(x * -0.70710678118654752440L) / 2); }
template <int = 0> inline float normcdff(float x) { return (float)normcdf(x); }
template <int = 0> inline double sinpi(double x) {
  double whole = rint(x), value = (double)sinl((x - whole) * 3.14159265358979323846L);
  return fmod(whole, 2) == 0 ? value : -value;
}
template <int = 0> inline double cospi(double x) { return sinpi(0.5 - fabs(fmod(x, 2))); }
template <int = 0> inline float sinpif(float x) { return (float)sinpi(x); }
template <int = 0> inline float cospif(float x) { return (float)cospi(x); }
template <int = 0> inline void sincospi(double x, double *s, double *c) { *s = sinpi(x), *c = cospi(x); }
template <int = 0> inline void sincospif(float x, float *s, float *c) { *s = sinpif(x), *c = cospif(x); }

/* By bisection, for y >= 0 and rest = 1 - y. */
template <int = 0> inline double __gpucc_invert_erf(double y, double rest) {
  if (!(rest > 0)) return rest == 0 ? HUGE_VAL : NAN;
  long double low = 0, high = y < 0.5 ? y : 28;
  for (int round = 0; round < 70; round++) {
    long double middle = (low + high) / 2;
    ((y < 0.5 ? erfl(middle) < y : erfcl(middle) > rest) ? low : high) = middle;
  }
  return (double)low;
}
template <int = 0> inline double erfinv(double y) { return copysign(__gpucc_invert_erf(fabs(y), 1 - fabs(y)), y); }
template <int = 0> inline double erfcinv(double y) {
  return copysign(__gpucc_invert_erf(fabs(1 - y), y > 1 ? 2 - y : y), 1 - y);
}
template <int = 0> inline double normcdfinv(double p) { return 0 - 1.4142135623730951 * erfcinv(2 * p); }
template <int = 0> inline float erfinvf(float y) { return (float)erfinv(y); }
template <int = 0> inline float erfcinvf(float y) { return (float)erfcinv(y); }
template <int = 0> inline float normcdfinvf(float p) { return (float)normcdfinv(p); }
