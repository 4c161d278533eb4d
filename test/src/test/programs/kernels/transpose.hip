// Tiled matrix transpose through padded LDS, with ragged edges, for 2-, 4- and 8-byte elements.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int TILE = 32, ROWS = 8;

template <class T>
__global__ void __launch_bounds__(TILE * ROWS)
    transpose(T *__restrict__ out, const T *__restrict__ in, int width, int height) {
  __shared__ T tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
#pragma unroll
  for (int j = 0; j < TILE; j += ROWS)
    if (x < width && y + j < height) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * width + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
#pragma unroll
  for (int j = 0; j < TILE; j += ROWS)
    if (x < height && y + j < width) out[(y + j) * height + x] = tile[threadIdx.x][threadIdx.y + j];
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }

template <class T> static int mismatches(int width, int height) {
  const int count = width * height, guard = 64;
  std::vector<T> in(count), got(count + guard, T(7));
  for (T &x : in) x = T(random24());
  T *dIn = upload(in), *dOut = upload(got);
  const dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
  transpose<<<grid, dim3(TILE, ROWS)>>>(dOut, dIn, width, height);
  TRY(hipMemcpy(got.data(), dOut, got.size() * sizeof(T), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) wrong += got[x * height + y] != in[y * width + x];
  for (int i = 0; i < guard; i++) wrong += got[count + i] != T(7);
  return wrong;
}

int main() {
  int wrong = mismatches<float>(500, 333);
  wrong += mismatches<double>(130, 257);
  wrong += mismatches<unsigned short>(256, 191);
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
