// Half-precision matrix multiply on matrix cores: four waves, each with 4x4 tiles of sums, and the next panels prefetched in registers.
#include "matrix-tile.h"

constexpr int BLOCK = 128, DEPTH = 32, STRIDE = DEPTH + 8, TILES = 4, THREADS = 4 * WAVE, CHUNKS = BLOCK * DEPTH / 8 / THREADS;

// C = A * transposed B, row-major; every dimension is a multiple of its block.
__global__ void __launch_bounds__(THREADS) hgemm(int n, int k, const void *__restrict__ rowsOfA, const void *__restrict__ rowsOfB, float *__restrict__ c) {
  __shared__ __attribute__((aligned(16))) _Float16 as[BLOCK * STRIDE], bs[BLOCK * STRIDE];
  const int t = threadIdx.x, wave = t / WAVE, top = wave / 2 * 64, left = wave % 2 * 64;
  const _Float16 *a = static_cast<const _Float16 *>(rowsOfA) + (blockIdx.y * BLOCK + t / 4) * k + t % 4 * 8;
  const _Float16 *b = static_cast<const _Float16 *>(rowsOfB) + (blockIdx.x * BLOCK + t / 4) * k + t % 4 * 8;
  Half8 nextA[CHUNKS], nextB[CHUNKS];
  auto fetch = [&](int k0) {
#pragma unroll
    for (int i = 0; i < CHUNKS; i++) {
      nextA[i] = *reinterpret_cast<const Half8 *>(a + i * (THREADS / 4) * k + k0);
      nextB[i] = *reinterpret_cast<const Half8 *>(b + i * (THREADS / 4) * k + k0);
    }
  };
  Sums sums[TILES][TILES] = {};
  fetch(0);
  for (int k0 = 0; k0 < k; k0 += DEPTH) {
#pragma unroll
    for (int i = 0; i < CHUNKS; i++) {
      const int at = (t / 4 + i * (THREADS / 4)) * STRIDE + t % 4 * 8;
      *reinterpret_cast<Half8 *>(as + at) = nextA[i];
      *reinterpret_cast<Half8 *>(bs + at) = nextB[i];
    }
    __syncthreads();
    if (k0 + DEPTH < k) fetch(k0 + DEPTH);
#pragma unroll
    for (int p = 0; p < DEPTH; p += 16) {
      Factor columns[TILES];
#pragma unroll
      for (int j = 0; j < TILES; j++) columns[j] = loadFactor(bs + (left + 16 * j) * STRIDE + p, STRIDE);
#pragma unroll
      for (int i = 0; i < TILES; i++) {
        const Factor rows = loadFactor(as + (top + 16 * i) * STRIDE + p, STRIDE);
#pragma unroll
        for (int j = 0; j < TILES; j++) sums[i][j] = multiply(rows, columns[j], sums[i][j]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < TILES; i++)
#pragma unroll
    for (int r = 0; r < OUTPUTS; r++) {
      float *out = c + (blockIdx.y * BLOCK + top + 16 * i + rowOfSum(r)) * n + blockIdx.x * BLOCK + left + line();
#pragma unroll
      for (int j = 0; j < TILES; j++) out[16 * j] = sums[i][j][r];
    }
}

int main() {
  const int m = 256, n = 256, k = 512;
  std::vector<unsigned short> halvesOfA, halvesOfB;
  std::vector<float> a(m * k), b(n * k), got(m * n);
  for (float &x : a) x = eighths(halvesOfA);
  for (float &x : b) x = eighths(halvesOfB);
  float *c = upload(got);
  hgemm<<<dim3(n / BLOCK, m / BLOCK), 4 * waveSize()>>>(n, k, upload(halvesOfA), upload(halvesOfB), c);
  TRY(hipMemcpy(got.data(), c, got.size() * sizeof(float), hipMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float want = 0;
      for (int p = 0; p < k; p++) want += a[i * k + p] * b[j * k + p];
      wrong += got[i * n + j] != want;
    }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
