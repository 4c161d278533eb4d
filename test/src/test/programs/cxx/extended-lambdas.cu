// __device__ and __host__ __device__ lambdas written in host functions and passed to template kernels.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

template <class Body> __global__ void for_each_kernel(int n, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

template <class Body> void parallel_for(int n, Body body) {
  for_each_kernel<<<(n + 63) / 64, 64>>>(n, body);
  CHECK(cudaGetLastError());
}

template <class T, class F> __global__ void map_kernel(T* data, F f) { data[threadIdx.x] = f(data[threadIdx.x]); }

// Each instantiation has a lambda, and so a kernel, of its own.
template <class T> void add_multiple(double* data, int n, T step) {
  parallel_for(n, [=] __device__(int i) { data[i] += T(step * i) / T(2); });
}

struct Affine {
  char scale;
  double shift;
  void apply(double* data, int n) const {
    parallel_for(n, [*this, data] __device__(int i) { data[i] = data[i] * scale + shift; });
  }
};

int main() {
  const int n = 300;
  double* data;
  CHECK(cudaMalloc(&data, n * sizeof(double)));
  std::vector<double> want(n), got(n);
  int errors = 0;
  // An ordinary host lambda comes first, so the two sides must agree on which lambda is which.
  auto expect = [&](const char* what, auto update) {
    CHECK(cudaMemcpy(got.data(), data, n * sizeof(double), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i) want[i] = update(i, want[i]);
    if (got != want) printf("%s is wrong\n", what), ++errors;
  };

  // Two lambdas with the same signature and captures.
  parallel_for(n, [=] __device__(int i) { data[i] = i; });
  parallel_for(n, [=] __device__(int i) { data[i] *= data[i]; });
  expect("fill", [](int i, double) { return i * i; });

  // Captures of mixed size, first used in another order than they are declared.
  for (short round = 1; round <= 2; ++round) {
    bool flip = round == 2;
    long long big = (1LL << 33) * round;
    float weights[3] = {0.5f * round, -2.0f, 8.0f};
    parallel_for(n, [=] __device__(int i) { data[i] += weights[i % 3] * round + double(flip ? -big : big); });
    expect("captures", [&](int i, double v) { return v + weights[i % 3] * round + (flip ? -big : big); });
  }

  add_multiple(data, n, 3);
  add_multiple(data, n, 3.0f);
  expect("templates", [](int i, double v) { return v + 3 * i / 2 + 1.5 * i; });

  Affine{3, 0.125}.apply(data, n);
  expect("member", [](int, double v) { return 3 * v + 0.125; });

  double limit = want[n / 2];
  auto fold = [limit] __host__ __device__(double v) { return v > limit ? limit - v : v + 1; };
  map_kernel<<<1, n>>>(data, fold);
  expect("both sides", [&](int, double v) { return fold(v); });

  // One extended lambda captures another, and holds a plain one.
  auto bump = [by = 7] __device__(double v) { return v + by; };
  map_kernel<<<1, n>>>(data, [bump] __device__(double v) {
    auto lane = [] { return threadIdx.x % 32; };
    return bump(bump(v)) - lane();
  });
  expect("nested", [](int i, double v) { return v + 14 - i % 32; });

  CHECK(cudaGetLastError());
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
