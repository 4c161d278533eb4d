// matrix-gemm.hip with mma.sync: eight warps, each with 64x32 sums, and the next panels prefetched in registers.
#include "mma-tile.h"

constexpr int BLOCK = 128, DEPTH = 32, STRIDE = DEPTH + 8, THREADS = 256, CHUNKS = BLOCK * DEPTH / 8 / THREADS;

// C = A * transposed B, row-major; every dimension is a multiple of its block.
__global__ void __launch_bounds__(THREADS) hgemm(int n, int k, const half *__restrict__ rowsOfA, const half *__restrict__ rowsOfB, float *__restrict__ c) {
  __shared__ __align__(16) half as[BLOCK * STRIDE], bs[BLOCK * STRIDE];
  const int t = threadIdx.x, warp = t / 32, top = warp / 4 * 64, left = warp % 4 * 32;
  const half *a = rowsOfA + (blockIdx.y * BLOCK + t / 4) * k + t % 4 * 8;
  const half *b = rowsOfB + (blockIdx.x * BLOCK + t / 4) * k + t % 4 * 8;
  uint4 nextA[CHUNKS], nextB[CHUNKS];
  auto fetch = [&](int k0) {
#pragma unroll
    for (int i = 0; i < CHUNKS; i++) {
      nextA[i] = *reinterpret_cast<const uint4 *>(a + i * (THREADS / 4) * k + k0);
      nextB[i] = *reinterpret_cast<const uint4 *>(b + i * (THREADS / 4) * k + k0);
    }
  };
  float sums[4][4][4] = {};
  fetch(0);
  for (int k0 = 0; k0 < k; k0 += DEPTH) {
#pragma unroll
    for (int i = 0; i < CHUNKS; i++) {
      const int at = (t / 4 + i * (THREADS / 4)) * STRIDE + t % 4 * 8;
      *reinterpret_cast<uint4 *>(as + at) = nextA[i];
      *reinterpret_cast<uint4 *>(bs + at) = nextB[i];
    }
    __syncthreads();
    if (k0 + DEPTH < k) fetch(k0 + DEPTH);
#pragma unroll
    for (int p = 0; p < DEPTH; p += 16) {
      unsigned columns[2][4], rows[4];
#pragma unroll
      for (int j = 0; j < 2; j++) loadColumns(columns[j], bs + (left + 16 * j) * STRIDE + p, STRIDE);
#pragma unroll
      for (int i = 0; i < 4; i++) {
        loadRows(rows, as + (top + 16 * i) * STRIDE + p, STRIDE);
#pragma unroll
        for (int j = 0; j < 4; j++) multiply(sums[i][j], rows, columns[j / 2] + j % 2 * 2);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < 8; i++) {
    float *out = c + (blockIdx.y * BLOCK + top + 8 * i + t % 32 / 4) * n + blockIdx.x * BLOCK + left + t % 4 * 2;
#pragma unroll
    for (int j = 0; j < 4; j++) *reinterpret_cast<float2 *>(out + 8 * j) = {sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]};
  }
}

int main() {
  const int m = 256, n = 256, k = 512;
  std::vector<half> halvesOfA, halvesOfB;
  std::vector<float> a(m * k), b(n * k), got(m * n);
  for (float &x : a) x = eighths(halvesOfA);
  for (float &x : b) x = eighths(halvesOfB);
  float *c = upload(got);
  hgemm<<<dim3(n / BLOCK, m / BLOCK), THREADS>>>(n, k, upload(halvesOfA), upload(halvesOfB), c);
  int wrong = cudaMemcpy(got.data(), c, got.size() * sizeof(float), cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float want = 0;
      for (int p = 0; p < k; p++) want += a[i * k + p] * b[j * k + p];
      wrong += got[i * n + j] != want;
    }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
