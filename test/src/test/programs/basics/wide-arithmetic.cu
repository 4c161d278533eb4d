// Doubles and 64-bit integers: division, remainder, shifts, exact sqrt and conversions in both directions.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

enum { INTS = 12, REALS = 7 };

__global__ void integers(const int64_t* a, const int64_t* b, const double* x, uint64_t* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uint64_t ua = a[i], ub = b[i];
  uint64_t* o = out + (size_t)i * INTS;
  o[0] = a[i] / b[i];
  o[1] = a[i] % b[i];
  o[2] = ua / ub;
  o[3] = ua % ub;
  o[4] = a[i] / 1000000007;
  o[5] = ua % 10;
  o[6] = ua * ub + (ua << (i & 63));
  o[7] = a[i] >> (i & 63);
  o[8] = (a[i] < b[i]) + 2 * (ua < ub);
  o[9] = (int64_t)x[i];
  o[10] = (uint64_t)(fabs(x[i]) * 4.0);
  o[11] = (int)a[i] / (int)(ub % 1000 + 2);
}

// Every result here is correctly rounded, so the host must agree exactly.
__global__ void reals(const int64_t* a, const int64_t* b, const double* x, double* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = x[i] / (double)b[i];
  out[n + i] = sqrt(fabs(x[i]));
  out[2 * n + i] = (double)a[i];
  out[3 * n + i] = (double)(uint64_t)a[i];
  out[4 * n + i] = (float)a[i];
  out[5 * n + i] = (float)x[i];
  out[6 * n + i] = fma(x[i], 1.0 / 3.0, floor(x[i]));
}

template <class T> T* to_device(const std::vector<T>& v) {
  T* p;
  CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
  CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
  return p;
}

int main() {
  std::vector<int64_t> a = {0, INT64_MAX, INT64_MIN, -1, 1LL << 32, -7, (1LL << 53) + 1, (1LL << 60) + (1LL << 36) + 1};
  std::vector<int64_t> b = {5, -1, 3, INT64_MIN, 0xffffffffLL, 2, INT64_MAX, 1};
  const int n = 2000;
  std::mt19937_64 rng(8);
  auto any_size = [&] { int shift = rng() % 63; return (int64_t)rng() >> shift; };
  while (a.size() < n) {
    int64_t divisor = any_size();
    a.push_back(any_size());
    b.push_back(divisor ? divisor : 9);
  }
  std::vector<double> x(n), r(n * REALS);
  for (int i = 0; i < n; ++i) x[i] = std::ldexp(std::uniform_real_distribution<double>(-1, 1)(rng), i % 70 - 7);
  std::vector<uint64_t> q(n * INTS);

  int64_t *d_a = to_device(a), *d_b = to_device(b);
  double *d_x = to_device(x), *d_r = to_device(r);
  uint64_t* d_q = to_device(q);
  integers<<<(n + 127) / 128, 128>>>(d_a, d_b, d_x, d_q, n);
  reals<<<(n + 127) / 128, 128>>>(d_a, d_b, d_x, d_r, n);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(q.data(), d_q, q.size() * sizeof q[0], cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(r.data(), d_r, r.size() * sizeof r[0], cudaMemcpyDeviceToHost));

  int errors = 0;
  for (int i = 0; i < n; ++i) {
    const uint64_t ua = a[i], ub = b[i];
    const auto d = std::lldiv(a[i], b[i]);
    const __int128 want_q[INTS] = {d.quot, d.rem, ua / ub, ua % ub, a[i] / 1000000007, ua % 10,
                                   ua * (ub + (1ULL << i % 64)), a[i] >> i % 64, (a[i] < b[i]) | (ua < ub) << 1,
                                   (__int128)x[i], (__int128)std::fabs(4 * x[i]), int32_t(a[i]) / int64_t(ub % 1000 + 2)};
    const double want_r[REALS] = {x[i] / b[i], std::sqrt(std::fabs(x[i])), double(a[i]), double(ua),
                                  float(a[i]), float(x[i]), std::fma(x[i], 1.0 / 3.0, std::floor(x[i]))};
    for (int k = 0; k < INTS; ++k)
      if (q[i * INTS + k] != (uint64_t)want_q[k] && errors++ < 8) printf("input %d: integer result %d is wrong\n", i, k);
    for (int k = 0; k < REALS; ++k)
      if (r[k * n + i] != want_r[k] && errors++ < 8) printf("input %d, real %d: %a, expected %a\n", i, k, r[k * n + i], want_r[k]);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
