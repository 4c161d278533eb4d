// Single-precision matrix multiply with 128 sums for each thread and two buffers in LDS. Half of the threads fetch the next
// panels before they multiply and half of them after, so the barriers lie on both sides of a branch.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int ROWS = 128, COLUMNS = 256, DEPTH = 16, THREADS = 256, HALF = THREADS / 2, HIGH = 16, WIDE = 8;

struct Panels { float a[DEPTH][ROWS], b[DEPTH][COLUMNS]; };

// By half of the threads.
__device__ __forceinline__ void fetch(Panels &to, const float *a, const float *b, int n, int k) {
  const int t = threadIdx.x % HALF;
#pragma unroll
  for (int p = 0; p < DEPTH; p += 4) {
    const float4 v = *reinterpret_cast<const float4 *>(a + t * k + p);
    to.a[p][t] = v.x, to.a[p + 1][t] = v.y, to.a[p + 2][t] = v.z, to.a[p + 3][t] = v.w;
  }
#pragma unroll
  for (int p = 0; p < DEPTH; p += 2)
    *reinterpret_cast<float4 *>(&to.b[p + t / 64][t % 64 * 4]) = *reinterpret_cast<const float4 *>(b + (p + t / 64) * n + t % 64 * 4);
}

__device__ __forceinline__ void multiply(float (&sums)[HIGH][WIDE], const Panels &from) {
#pragma unroll 1
  for (int p = 0; p < DEPTH; p++) {
    float column[HIGH], row[WIDE];
#pragma unroll
    for (int i = 0; i < HIGH; i++) column[i] = from.a[p][threadIdx.x / 32 * HIGH + i];
#pragma unroll
    for (int j = 0; j < WIDE; j++) row[j] = from.b[p][threadIdx.x % 32 * WIDE + j];
#pragma unroll
    for (int i = 0; i < HIGH; i++)
#pragma unroll
      for (int j = 0; j < WIDE; j++) sums[i][j] += column[i] * row[j];
  }
}

// C = A * B, row-major; every dimension is a multiple of its panel.
__global__ void __launch_bounds__(THREADS) sgemmTwice(int n, int k, const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c) {
  __shared__ __attribute__((aligned(16))) Panels panels[2];
  a += blockIdx.y * ROWS * k, b += blockIdx.x * COLUMNS;
  float sums[HIGH][WIDE] = {};
  if (threadIdx.x < HALF) fetch(panels[0], a, b, n, k);
  __syncthreads();
  for (int k0 = 0; k0 < k; k0 += 2 * DEPTH) {
    const bool hasSecond = k0 + DEPTH < k;
    if (threadIdx.x < HALF) {
      multiply(sums, panels[0]);
      __syncthreads();
      if (hasSecond) multiply(sums, panels[1]);
      __syncthreads();
      if (k0 + 2 * DEPTH < k) fetch(panels[0], a + k0 + 2 * DEPTH, b + (k0 + 2 * DEPTH) * n, n, k);
    } else {
      if (hasSecond) fetch(panels[1], a + k0 + DEPTH, b + (k0 + DEPTH) * n, n, k);
      __syncthreads();
      multiply(sums, panels[0]);
      __syncthreads();
      if (hasSecond) multiply(sums, panels[1]);
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < HIGH; i++) {
    float *out = c + (blockIdx.y * ROWS + threadIdx.x / 32 * HIGH + i) * n + blockIdx.x * COLUMNS + threadIdx.x % 32 * WIDE;
#pragma unroll
    for (int j = 0; j < WIDE; j++) out[j] = sums[i][j];
  }
}

int main() {
  const int m = 256, n = 256, k = 112;
  float *a, *b, *c;
  TRY(hipMallocManaged(&a, m * k * sizeof *a));
  TRY(hipMallocManaged(&b, k * n * sizeof *b));
  TRY(hipMallocManaged(&c, m * n * sizeof *c));
  for (int i = 0; i < m * k; i++) a[i] = i * 7 % 11 - 5;
  for (int i = 0; i < k * n; i++) b[i] = i * 5 % 13 - 6;
  sgemmTwice<<<dim3(n / COLUMNS, m / ROWS), THREADS>>>(n, k, a, b, c);
  TRY(hipDeviceSynchronize());
  int wrong = 0;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float want = 0;
      for (int p = 0; p < k; p++) want += a[i * k + p] * b[p * n + j];
      wrong += c[i * n + j] != want;
    }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
