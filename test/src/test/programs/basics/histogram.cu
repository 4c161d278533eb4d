// Byte histogram of skewed data, once with global atomics and once with per-block shared atomics.
#include <algorithm>
#include <array>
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

constexpr int kBins = 256;

__global__ void histogram_global(const unsigned char* data, size_t n, unsigned* bins) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[data[i]], 1u);
}

__global__ void histogram_shared(const unsigned char* data, size_t n, unsigned* bins) {
  __shared__ unsigned local[kBins];
  for (int b = threadIdx.x; b < kBins; b += blockDim.x) local[b] = 0;
  __syncthreads();

  const size_t stride = (size_t)gridDim.x * blockDim.x;
  for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
    atomicAdd(&local[data[i]], 1u);
  __syncthreads();

  for (int b = threadIdx.x; b < kBins; b += blockDim.x)
    if (local[b] != 0) atomicAdd(&bins[b], local[b]);
}

using Histogram = std::array<unsigned, kBins>;

static bool matches(const char* name, const unsigned* d_bins, const Histogram& want) {
  Histogram got;
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got.data(), d_bins, sizeof got, cudaMemcpyDeviceToHost));
  auto [g, w] = std::mismatch(got.begin(), got.end(), want.begin());
  if (g == got.end()) return true;
  std::cout << name << ": bin " << g - got.begin() << " has " << *g << ", expected " << *w << '\n';
  return false;
}

int main() {
  std::mt19937 rng(4);
  std::normal_distribution<double> bell(180.0, 45.0);
  std::vector<unsigned char> data(40003);
  for (auto& v : data) v = (unsigned char)std::clamp(bell(rng), 0.0, 255.0);
  std::fill_n(data.begin() + 1000, 700, 7);  // whole warps hit one bin
  Histogram want{};
  for (auto v : data) ++want[v];

  unsigned char* d_data;
  unsigned* d_bins;
  CHECK(cudaMalloc(&d_data, data.size()));
  CHECK(cudaMalloc(&d_bins, sizeof want));
  CHECK(cudaMemcpy(d_data, data.data(), data.size(), cudaMemcpyHostToDevice));

  CHECK(cudaMemset(d_bins, 0, sizeof want));
  histogram_global<<<(data.size() + 255) / 256, 256>>>(d_data, data.size(), d_bins);
  bool ok = matches("global", d_bins, want);

  CHECK(cudaMemset(d_bins, 0, sizeof want));
  histogram_shared<<<13, 160>>>(d_data, data.size(), d_bins);
  ok &= matches("shared", d_bins, want);

  CHECK(cudaFree(d_data));
  CHECK(cudaFree(d_bins));
  std::cout << (ok ? "PASS" : "FAIL") << '\n';
  return ok ? 0 : 1;
}
