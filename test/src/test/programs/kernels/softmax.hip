// Row softmax with expf: one block a row, values kept in registers, butterfly shuffles for the maximum and the sum.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __NVCC__
#define SHFL_XOR(...) __shfl_xor_sync(0xffffffffu, __VA_ARGS__)
#else
#define SHFL_XOR(...) __shfl_xor(__VA_ARGS__)
#endif
#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int BLOCK = 128, ITEMS = 8;

// Every thread of the block gets the result.
template <class Op> __device__ __forceinline__ float blockAllReduce(float v, float *scratch, Op op) {
#pragma unroll
  for (int mask = warpSize / 2; mask > 0; mask /= 2) v = op(v, SHFL_XOR(v, mask));
  if (threadIdx.x % warpSize == 0) scratch[threadIdx.x / warpSize] = v;
  __syncthreads();
  v = scratch[0];
  for (int w = 1; w < BLOCK / warpSize; w++) v = op(v, scratch[w]);
  return v;
}

__global__ void __launch_bounds__(BLOCK) softmax(float *__restrict__ out, const float *__restrict__ in, int columns, float scale) {
  __shared__ float maxima[BLOCK / 32], sums[BLOCK / 32];
  in += size_t(blockIdx.x) * columns;
  out += size_t(blockIdx.x) * columns;
  float v[ITEMS], largest = -INFINITY;
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    const int c = i * BLOCK + threadIdx.x;
    v[i] = c < columns ? in[c] * scale : -INFINITY;
    largest = fmaxf(largest, v[i]);
  }
  largest = blockAllReduce(largest, maxima, [](float a, float b) { return fmaxf(a, b); });
  float sum = 0;
#pragma unroll
  for (int i = 0; i < ITEMS; i++) sum += v[i] = expf(v[i] - largest);
  const float inverse = 1.0f / blockAllReduce(sum, sums, [](float a, float b) { return a + b; });
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    const int c = i * BLOCK + threadIdx.x;
    if (c < columns) out[c] = v[i] * inverse;
  }
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }
static float uniform() { return random24() / 8388608.0f - 1; }

int main() {
  const int rows = 120, columns = 1000;
  const float scale = 0.5f;
  std::vector<float> in(rows * columns), got(in.size());
  // The row offsets make expf overflow or underflow unless the maximum is taken off first.
  for (int i = 0; i < rows * columns; i++) in[i] = 10 * uniform() + 5 * (i / columns - rows / 2);
  float *dIn = upload(in), *dOut = upload(got);
  softmax<<<rows, BLOCK>>>(dOut, dIn, columns, scale);
  TRY(hipMemcpy(got.data(), dOut, got.size() * sizeof(float), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int r = 0; r < rows; r++) {
    double sum = 0;
    for (int c = 0; c < columns; c++) sum += std::exp(double(in[r * columns + c]) * scale);
    for (int c = 0; c < columns; c++) {
      const double want = std::exp(double(in[r * columns + c]) * scale) / sum;
      wrong += !(std::fabs(got[r * columns + c] - want) <= 1e-5 * want);
    }
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
