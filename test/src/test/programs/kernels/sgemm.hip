// Register-blocked single-precision matrix multiply: LDS tiles, float4 loads, unrolled 4x4 outer products.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int TILE = 64, DEPTH = 16, REG = 4;

// C = alpha * A * B + beta * C, row-major; every dimension is a multiple of its tile.
__global__ void __launch_bounds__(256) sgemm(int n, int k, float alpha, const float *__restrict__ a,
                                             const float *__restrict__ b, float beta, float *__restrict__ c) {
  __shared__ float as[DEPTH][TILE + 4], bs[DEPTH][TILE];
  const int t = threadIdx.x, tx = t % 16, ty = t / 16;
  const int row0 = blockIdx.y * TILE, col0 = blockIdx.x * TILE;
  const int aRow = t / 4, aCol = t % 4 * 4;
  float acc[REG][REG] = {};
  for (int k0 = 0; k0 < k; k0 += DEPTH) {
    const float4 av = *reinterpret_cast<const float4 *>(a + (row0 + aRow) * k + k0 + aCol);
    const float4 bv = *reinterpret_cast<const float4 *>(b + (k0 + ty) * n + col0 + tx * 4);
    as[aCol][aRow] = av.x, as[aCol + 1][aRow] = av.y, as[aCol + 2][aRow] = av.z, as[aCol + 3][aRow] = av.w;
    bs[ty][tx * 4] = bv.x, bs[ty][tx * 4 + 1] = bv.y, bs[ty][tx * 4 + 2] = bv.z, bs[ty][tx * 4 + 3] = bv.w;
    __syncthreads();
#pragma unroll
    for (int p = 0; p < DEPTH; p++) {
      float ar[REG], br[REG];
#pragma unroll
      for (int i = 0; i < REG; i++) ar[i] = as[p][ty * REG + i], br[i] = bs[p][tx * REG + i];
#pragma unroll
      for (int i = 0; i < REG; i++)
#pragma unroll
        for (int j = 0; j < REG; j++) acc[i][j] += ar[i] * br[j];
    }
    __syncthreads();
  }
#pragma unroll
  for (int i = 0; i < REG; i++) {
    float *out = c + (row0 + ty * REG + i) * n + col0 + tx * REG;
#pragma unroll
    for (int j = 0; j < REG; j++) out[j] = alpha * acc[i][j] + beta * out[j];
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
  const int m = 128, n = 192, k = 96;
  const float alpha = 1.25f, beta = -0.5f;
  std::vector<float> a(m * k), b(k * n), c(m * n), got(m * n);
  for (float &x : a) x = uniform();
  for (float &x : b) x = uniform();
  for (float &x : c) x = uniform();
  float *dA = upload(a), *dB = upload(b), *dC = upload(c);
  sgemm<<<dim3(n / TILE, m / TILE), 256>>>(n, k, alpha, dA, dB, beta, dC);
  TRY(hipMemcpy(got.data(), dC, got.size() * sizeof(float), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int p = 0; p < k; p++) sum += double(a[i * k + p]) * b[p * n + j];
      wrong += !(std::fabs(got[i * n + j] - (alpha * sum + beta * c[i * n + j])) <= 1e-4);
    }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
