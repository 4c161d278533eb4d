// Single-precision a*x+y with a grid-stride loop, under launch shapes smaller and larger than the data.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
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

__global__ void saxpy(int n, float a, const float* __restrict__ x, float* __restrict__ y) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    y[i] = a * x[i] + y[i];
}

int main() {
  const int n = 10007, padded = n + 100;
  const float a = 2.75f;
  std::mt19937 rng(1);
  std::uniform_real_distribution<float> dist(-1.0f, 1.0f);
  std::vector<float> x(padded), y(padded), result(padded);
  for (auto& v : x) v = dist(rng);
  for (auto& v : y) v = dist(rng);

  float *d_x, *d_y;
  const size_t bytes = padded * sizeof(float);
  CHECK(cudaMalloc(&d_x, bytes));
  CHECK(cudaMalloc(&d_y, bytes));
  CHECK(cudaMemcpy(d_x, x.data(), bytes, cudaMemcpyHostToDevice));

  const std::pair<int, int> shapes[] = {{1, 1}, {3, 33}, {8, 256}, {12, 1024}};
  int errors = 0;
  for (auto [blocks, threads] : shapes) {
    CHECK(cudaMemcpy(d_y, y.data(), bytes, cudaMemcpyHostToDevice));
    auto start = std::chrono::steady_clock::now();
    saxpy<<<blocks, threads>>>(n, a, d_x, d_y);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    std::cout << blocks << " x " << threads << ": " << took.count() << " ms\n";

    CHECK(cudaMemcpy(result.data(), d_y, bytes, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i) {
      double want = double(a) * x[i] + y[i];
      if (!(std::fabs(result[i] - want) <= 1e-6) && errors++ < 5)
        std::cout << "y[" << i << "] = " << result[i] << ", expected " << want << "\n";
    }
    for (int i = n; i < padded; ++i) errors += result[i] != y[i];  // nothing past the end changes
  }
  CHECK(cudaFree(d_x));
  CHECK(cudaFree(d_y));
  std::cout << (errors ? "FAIL" : "PASS") << std::endl;
  return errors != 0;
}
