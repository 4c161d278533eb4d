// 7x7 convolution with weights in constant memory, a zero-padded LDS tile, two outputs a thread and a leaky ReLU.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int R = 3, K = 2 * R + 1, BX = 32, BY = 8, PER_THREAD = 2;
constexpr int TILE_W = BX + 2 * R, TILE_H = BY * PER_THREAD + 2 * R;
__constant__ float weights[K][K];

__global__ void __launch_bounds__(BX * BY)
    convolve(float *__restrict__ out, const float *__restrict__ in, int width, int height, float bias) {
  __shared__ float tile[TILE_H][TILE_W];
  const int x0 = blockIdx.x * BX, y0 = blockIdx.y * BY * PER_THREAD;
  for (int i = threadIdx.y * BX + threadIdx.x; i < TILE_W * TILE_H; i += BX * BY) {
    const int row = i / TILE_W, col = i % TILE_W, x = x0 + col - R, y = y0 + row - R;
    tile[row][col] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0.0f;
  }
  __syncthreads();

  const int top = threadIdx.y * PER_THREAD;
  float acc[PER_THREAD];
#pragma unroll
  for (int p = 0; p < PER_THREAD; p++) acc[p] = bias;
#pragma unroll
  for (int j = 0; j < K; j++)
#pragma unroll
    for (int i = 0; i < K; i++)
#pragma unroll
      for (int p = 0; p < PER_THREAD; p++) acc[p] += weights[j][i] * tile[top + p + j][threadIdx.x + i];
#pragma unroll
  for (int p = 0; p < PER_THREAD; p++) {
    const int x = x0 + threadIdx.x, y = y0 + top + p;
    if (x < width && y < height) out[y * width + x] = fmaxf(acc[p], 0.125f * acc[p]);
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
  const int width = 250, height = 157;
  const float bias = 0.375f;
  float w[K][K];
  for (auto &row : w)
    for (float &x : row) x = uniform();
  std::vector<float> in(width * height), got(in.size(), 99.0f);
  for (float &x : in) x = uniform();
  TRY(hipMemcpyToSymbol(weights, w, sizeof w));
  float *dIn = upload(in), *dOut = upload(got);
  const dim3 grid((width + BX - 1) / BX, (height + BY * PER_THREAD - 1) / (BY * PER_THREAD));
  convolve<<<grid, dim3(BX, BY)>>>(dOut, dIn, width, height, bias);
  TRY(hipMemcpy(got.data(), dOut, got.size() * sizeof(float), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      double want = bias;
      for (int v = y - R; v <= y + R; v++)
        for (int u = x - R; u <= x + R; u++)
          if (u >= 0 && u < width && v >= 0 && v < height) want += double(w[v - y + R][u - x + R]) * in[v * width + u];
      if (want < 0) want /= 8;
      wrong += !(std::fabs(got[y * width + x] - want) <= 3e-5);
    }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
