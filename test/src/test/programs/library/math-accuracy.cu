// Each math function's worst error against long double, over special values and seeded samples.
// With a number of samples as its argument, it prints the table of docs/math-accuracy.md.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <vector>

typedef long double Exact;
const Exact PI = 3.14159265358979323846264338327950288L;

Exact exact_sinpi(Exact x) {
  Exact whole = rintl(x), value = sinl((x - whole) * PI);
  return x == whole && std::isfinite(x) ? copysignl(0, x) : fmodl(whole, 2) == 0 ? value : -value;
}
Exact exact_cospi(Exact x) { return fabsl(x) < 0.25 ? cosl(x * PI) : exact_sinpi(0.5L - fabsl(fmodl(x, 2))) + 0; }
Exact exact_erfcx(Exact x) {
  Exact square = x * x, fraction = x;
  if (x < 8) return square > 1000 ? INFINITY : expl(square) * (1 + fmal(x, x, -square)) * erfcl(x);
  for (int k = 60; k > 0; k--) fraction = x + k / (2 * fraction);
  return 1 / (sqrtl(PI) * fraction);
}
// Bisects on the logarithm of x, then on x, for the x >= 0 at which an increasing function is zero.
template <class F> Exact root(F f) {
  Exact low = 1e-330L, high = 30;
  for (int k = 0; k < 90; k++) {
    Exact middle = k < 16 ? sqrtl(low * high) : (low + high) / 2;
    (f(middle) < 0 ? low : high) = middle;
  }
  return low;
}
Exact inverse(Exact y, Exact rest) {
  if (!(rest > 0)) return rest == 0 ? INFINITY : NAN;
  return y == 0 ? 0 : root([=](Exact x) { return y < 0.5 ? erfl(x) - y : rest - erfcl(x); });
}
Exact exact_erfinv(Exact y) { return copysignl(inverse(fabsl(y), 1 - fabsl(y)), y); }
Exact exact_erfcinv(Exact y) { return copysignl(inverse(fabsl(1 - y), y > 1 ? 2 - y : y), 1 - y); }
Exact exact_normcdf(Exact x) { return x < -1 && x > -50 ? exact_erfcx(-x / sqrtl(2)) * expl(-x * x / 2) * (1 - fmal(x, x, -x * x) / 2) / 2 : erfcl(-x / sqrtl(2)) / 2; }
Exact exact_bessel_i(int order, Exact x) {
  if (fabsl(x) > 800) return order ? x * INFINITY : INFINITY;
  Exact term = order ? x / 2 : 1, sum = term;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-22L; k++) sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// X(name, device expression, reference, CUDA's bound for float, and for double). A bound is the distance in ulps from
// the correctly rounded result. Where a function oscillates, CUDA bounds the absolute error: ABSOLUTE marks those.
#define SAME(X, name, single, twice) X(name, name(x), name##l(x), single, twice)
#define SAME2(X, name, single, twice) X(name, name(x, y), name##l(x, y), single, twice)
#define ABSOLUTE(where, value) (absolute = (where), value)
#define FUNCTIONS(X)                                                                                                   \
  X(x / y, x / y, x / y, 0, 0) SAME(X, sqrt, 0, 0) X(rsqrt, rsqrt(x), 1 / sqrtl(x), 2, 1) SAME(X, cbrt, 1, 1)          \
  X(rcbrt, rcbrt(x), 1 / cbrtl(x), 1, 1) SAME2(X, hypot, 3, 2) X(rhypot, rhypot(x, y), 1 / hypotl(x, y), 2, 1)         \
  X(norm3d, norm3d(x, y, x), hypotl(hypotl(x, y), x), 3, 2) X(rnorm4d, rnorm4d(x, y, x, y), 1 / hypotl(x, y) / sqrtl(2), 2, 1) \
  SAME(X, exp, 2, 1) SAME(X, exp2, 2, 1) SAME(X, exp10, 2, 1) SAME(X, expm1, 1, 1) SAME(X, log, 1, 1)                  \
  SAME(X, log2, 1, 1) SAME(X, log10, 2, 1) SAME(X, log1p, 1, 1) SAME2(X, pow, 4, 2) SAME(X, sin, 2, 2)                 \
  SAME(X, cos, 2, 2) SAME(X, tan, 4, 2) X(sinpi, sinpi(x), exact_sinpi(x), 1, 2) X(cospi, cospi(x), exact_cospi(x), 1, 2) \
  SAME(X, asin, 2, 2) SAME(X, acos, 2, 2) SAME(X, atan, 2, 2) SAME2(X, atan2, 3, 2) SAME(X, sinh, 3, 2)                \
  SAME(X, cosh, 2, 1) SAME(X, tanh, 2, 1) SAME(X, asinh, 3, 3) SAME(X, acosh, 4, 3) SAME(X, atanh, 3, 2)               \
  SAME(X, erf, 2, 2) SAME(X, erfc, 4, 5) X(erfcx, erfcx(x), exact_erfcx(x), 4, 4)                                      \
  X(erfinv, erfinv(x), exact_erfinv(x), 2, 5) X(erfcinv, erfcinv(x), exact_erfcinv(x), 4, 6)                           \
  X(normcdf, normcdf(x), exact_normcdf(x), 5, 5) X(normcdfinv, normcdfinv(x), 0 - sqrtl(2) * exact_erfcinv(2 * x), 5, 8) \
  X(lgamma, lgamma(x), ABSOLUTE(x > -11 && x < -2.26, lgammal(x)), 6, 4) SAME(X, tgamma, 5, 10)                        \
  X(j0, j0(x), ABSOLUTE(fabsl(x) >= 8, j0l(x)), 9, 7) X(j1, j1(x), ABSOLUTE(fabsl(x) >= 8, j1l(x)), 9, 7)              \
  X(y0, y0(x), ABSOLUTE(x >= 8, y0l(x)), 9, 7) X(y1, y1(x), ABSOLUTE(x >= 8, y1l(x)), 9, 7)                            \
  X(jn, jn(9, x), ABSOLUTE(true, jnl(9, x)), 9, 7) X(yn, yn(3, x), ABSOLUTE(true, ynl(3, x)), 9, 7)                    \
  X(cyl_bessel_i0, cyl_bessel_i0(x), exact_bessel_i(0, x), 6, 6) X(cyl_bessel_i1, cyl_bessel_i1(x), exact_bessel_i(1, x), 6, 6) \
  SAME2(X, fmod, 0, 0) SAME2(X, remainder, 0, 0) SAME2(X, fdim, 0, 0) SAME(X, logb, 0, 0) SAME(X, round, 0, 0)         \
  SAME(X, rint, 0, 0) X(ldexp, ldexp(x, -20), ldexpl(x, -20), 0, 0)

template <class T> __global__ void evaluate(const T *xs, const T *ys, T *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const T x = xs[i], y = ys[i];
#define STORE(name, device, host, single, twice) out[i] = device, out += n;
  FUNCTIONS(STORE)
}

bool absolute;
struct Function {
  const char *name;
  Exact (*reference)(Exact, Exact);
  int bounds[2];
  double worst[2];
};
#define DESCRIBE(name, device, host, single, twice) {#name, [](Exact x, Exact y) -> Exact { return host; }, {single, twice}},
std::vector<Function> functions = {FUNCTIONS(DESCRIBE)};

// The error in ulps of the exact result, or of 1 where the bound is absolute.
template <class T> double error_of(T got, Exact exact) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) && std::isnan(got) ? 0 : INFINITY;
  if (std::isinf(got) && got == (T)exact) return 0;
  if (exact == 0 && got == 0) return absolute || std::signbit(got) == std::signbit(exact) ? 0 : INFINITY;
  Exact size = fmaxl(fabsl(exact), absolute ? 1 : Limits::min());
  return std::isinf(exact) ? INFINITY : fabsl(got - exact) / ldexpl(Limits::epsilon(), ilogbl(size));
}

template <class T> int measure(int samples) {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0, -T(0), 1, -1, 0.5, 2, -3, 2.5, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN(),
                       Limits::denorm_min(), -Limits::min() / 3, Limits::max(), T(1e22), T(PI / 2)};
  std::vector<T> xs, ys;
  for (T a : special)
    for (T b : special) xs.push_back(a), ys.push_back(b);
  std::mt19937_64 random(6);
  std::uniform_real_distribution<T> unit(-1, 1);
  auto sized = [&](int exponents) { return std::ldexp(unit(random), int(random() % (2 * exponents)) - exponents); };
  for (int k = 0; k < samples; k += 8) {
    for (T scale : {1.0, 3.0, 30.0, 0.8 * Limits::max_exponent}) xs.push_back(scale * unit(random)), ys.push_back(8 * unit(random));
    xs.push_back(1 + sized(12) / 4096), ys.push_back(30000 * unit(random));
    xs.push_back(1 + unit(random) / 2), ys.push_back(2 * Limits::max_exponent * unit(random));
    xs.push_back(sized(34)), ys.push_back(sized(34));
    xs.push_back(sized(Limits::max_exponent + 8)), ys.push_back(sized(Limits::max_exponent + 8));
  }
  const int n = xs.size(), which = sizeof(T) == 8;
  T *data;
  cudaMallocManaged(&data, (2 + functions.size()) * n * sizeof(T));
  for (int i = 0; i < n; i++) data[i] = xs[i], data[n + i] = ys[i];
  evaluate<<<(n + 63) / 64, 64>>>(data, data + n, data + 2 * n, n);
  int failures = cudaDeviceSynchronize() != cudaSuccess;
  const T *got = data + 2 * n;
  for (Function &f : functions) {
    int at = 0;
    for (int i = 0; i < n; i++) {
      absolute = false;
      double error = error_of(got[i], f.reference(xs[i], ys[i]));
      if (error > f.worst[which]) f.worst[which] = error, at = i;
    }
    // The reference's own error is some thousandths of a double's ulp.
    if (f.worst[which] > f.bounds[which] + 0.505) {
      printf("%s(%a, %a) is %a, not %La: %.2f ulps of %s\n", f.name, xs[at], ys[at], got[at], f.reference(xs[at], ys[at]),
             f.worst[which], which ? "double" : "float");
      failures++;
    }
    got += n;
  }
  return failures;
}

int main(int argc, char **argv) {
  int samples = argc > 1 ? atoi(argv[1]) : 256, failures = measure<float>(samples) + measure<double>(samples);
  for (const Function &f : argc > 1 ? functions : std::vector<Function>())
    printf("| `%s` | %.2f | %d | %.2f | %d |\n", f.name, f.worst[0], f.bounds[0], f.worst[1], f.bounds[1]);
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
