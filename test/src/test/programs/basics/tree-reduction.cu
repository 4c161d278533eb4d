// Multi-pass tree reduction of sum and maximum, with two arrays carved from dynamic shared memory.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <numeric>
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

// Each block folds 2 * blockDim.x inputs into one output.
__global__ void reduce(const int* sum_in, const int* max_in, int* sum_out, int* max_out, unsigned n) {
  extern __shared__ int scratch[];
  int* sums = scratch;
  int* maxima = scratch + blockDim.x;
  const unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + tid;

  int s = 0, m = INT_MIN;
  if (i < n) {
    s = sum_in[i];
    m = max_in[i];
  }
  if (i + blockDim.x < n) {
    s += sum_in[i + blockDim.x];
    m = max(m, max_in[i + blockDim.x]);
  }
  sums[tid] = s;
  maxima[tid] = m;
  __syncthreads();

  for (unsigned stride = blockDim.x / 2; stride > 0; stride >>= 1) {
    if (tid < stride) {
      sums[tid] += sums[tid + stride];
      maxima[tid] = max(maxima[tid], maxima[tid + stride]);
    }
    __syncthreads();
  }
  if (tid == 0) {
    sum_out[blockIdx.x] = sums[0];
    max_out[blockIdx.x] = maxima[0];
  }
}

int main() {
  const unsigned count = 9001;
  std::mt19937 rng(3);
  std::vector<int> data(count);
  for (int& v : data) v = -1 - int(rng() % 200000);  // all negative, so a stray zero shows in the maximum
  const int want_sum = std::accumulate(data.begin(), data.end(), 0);
  const int want_max = *std::max_element(data.begin(), data.end());

  int *sums[2], *maxima[2];
  for (int k = 0; k < 2; ++k) {
    CHECK(cudaMalloc(&sums[k], count * sizeof(int)));
    CHECK(cudaMalloc(&maxima[k], count * sizeof(int)));
  }
  bool ok = true;
  for (unsigned threads : {8u, 64u, 256u, 1024u}) {
    CHECK(cudaMemcpy(sums[0], data.data(), count * sizeof(int), cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(maxima[0], sums[0], count * sizeof(int), cudaMemcpyDeviceToDevice));
    for (unsigned n = count; n > 1;) {
      unsigned blocks = (n + 2 * threads - 1) / (2 * threads);
      reduce<<<blocks, threads, 2 * threads * sizeof(int)>>>(sums[0], maxima[0], sums[1], maxima[1], n);
      CHECK(cudaGetLastError());
      std::swap(sums[0], sums[1]);
      std::swap(maxima[0], maxima[1]);
      n = blocks;
    }
    int sum, maximum;
    CHECK(cudaMemcpy(&sum, sums[0], sizeof sum, cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(&maximum, maxima[0], sizeof maximum, cudaMemcpyDeviceToHost));
    printf("%4u threads: sum %d (expected %d), max %d (expected %d)\n", threads, sum, want_sum, maximum, want_max);
    ok = ok && sum == want_sum && maximum == want_max;
  }
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
