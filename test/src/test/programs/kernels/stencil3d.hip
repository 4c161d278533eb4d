// 13-point 3-D stencil in double: an LDS tile with halo for x and y, a register queue that marches along z.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int R = 2, BX = 32, BY = 8;
struct Weights { double centre, x[R], y[R], z[R]; };

// The grid has a border of R cells on every side, which the kernel reads and never writes.
__global__ void __launch_bounds__(BX * BY)
    stencil(double *__restrict__ out, const double *__restrict__ in, int nx, int ny, int nz, Weights w) {
  __shared__ double tile[BY + 2 * R][BX + 2 * R];
  const int tx = threadIdx.x + R, ty = threadIdx.y + R;
  const ptrdiff_t plane = ptrdiff_t(nx) * ny;
  ptrdiff_t at = (blockIdx.y * BY + ty) * nx + blockIdx.x * BX + tx;
  double queue[2 * R + 1];
#pragma unroll
  for (int i = 0; i < 2 * R; i++) queue[i + 1] = in[at + i * plane];
  at += R * plane;
  for (int z = R; z < nz - R; z++, at += plane) {
#pragma unroll
    for (int i = 0; i < 2 * R; i++) queue[i] = queue[i + 1];
    queue[2 * R] = in[at + R * plane];
    tile[ty][tx] = queue[R];
    if (threadIdx.x < R) tile[ty][tx - R] = in[at - R], tile[ty][tx + BX] = in[at + BX];
    if (threadIdx.y < R) tile[ty - R][tx] = in[at - R * nx], tile[ty + BY][tx] = in[at + BY * nx];
    __syncthreads();
    double v = w.centre * queue[R];
#pragma unroll
    for (int r = 1; r <= R; r++)
      v += w.x[r - 1] * (tile[ty][tx - r] + tile[ty][tx + r]) + w.y[r - 1] * (tile[ty - r][tx] + tile[ty + r][tx]) +
           w.z[r - 1] * (queue[R - r] + queue[R + r]);
    out[at] = v;
    __syncthreads();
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
  const int nx = 2 * BX + 2 * R, ny = 5 * BY + 2 * R, nz = 28 + 2 * R, steps = 2;
  const Weights w = {0.31, {0.13, -0.011}, {0.17, -0.023}, {0.09, -0.007}};
  std::vector<double> want(nx * ny * nz), got(want.size());
  for (double &x : want) x = uniform() / 3.0;
  double *buffers[2] = {upload(want), upload(want)};
  for (int s = 0; s < steps; s++)
    stencil<<<dim3(2, 5), dim3(BX, BY)>>>(buffers[1 - s % 2], buffers[s % 2], nx, ny, nz, w);
  TRY(hipMemcpy(got.data(), buffers[steps % 2], got.size() * sizeof(double), hipMemcpyDeviceToHost));

  for (int s = 0; s < steps; s++) {
    const std::vector<double> old = want;
    auto cell = [&](int x, int y, int z) { return old[(z * ny + y) * nx + x]; };
    for (int z = R; z < nz - R; z++)
      for (int y = R; y < ny - R; y++)
        for (int x = R; x < nx - R; x++) {
          double v = w.centre * cell(x, y, z);
          for (int d = -R; d <= R; d++)
            if (const int r = abs(d))
              v += w.x[r - 1] * cell(x + d, y, z) + w.y[r - 1] * cell(x, y + d, z) + w.z[r - 1] * cell(x, y, z + d);
          want[(z * ny + y) * nx + x] = v;
        }
  }
  int wrong = 0;
  for (size_t i = 0; i < want.size(); i++) wrong += !(std::fabs(got[i] - want[i]) <= 1e-14);
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
