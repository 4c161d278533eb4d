// Byte-wise filters on uchar4 pixels: a 3x3 unsharp mask with saturation, then an alpha blend that divides by 255.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

__device__ __forceinline__ unsigned char saturateByte(int v) { return (unsigned char)min(max(v, 0), 255); }

// amount is in sixteenths. Alpha becomes the largest alpha of the neighbourhood.
__global__ void __launch_bounds__(256) sharpen(uchar4 *__restrict__ out, const uchar4 *__restrict__ in, int width, int height, int amount) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int r = 8, g = 8, b = 8, alpha = 0;
#pragma unroll
  for (int dy = -1; dy <= 1; dy++)
#pragma unroll
    for (int dx = -1; dx <= 1; dx++) {
      const uchar4 p = in[min(max(y + dy, 0), height - 1) * width + min(max(x + dx, 0), width - 1)];
      const int weight = (dx ? 1 : 2) * (dy ? 1 : 2);
      r += weight * p.x, g += weight * p.y, b += weight * p.z;
      alpha = max(alpha, int(p.w));
    }
  const uchar4 c = in[y * width + x];
  out[y * width + x] = make_uchar4(saturateByte(c.x + (c.x - (r >> 4)) * amount / 16), saturateByte(c.y + (c.y - (g >> 4)) * amount / 16),
                                   saturateByte(c.z + (c.z - (b >> 4)) * amount / 16), (unsigned char)alpha);
}

// Lays each pixel over a backdrop; the result's w is the luma of the blend.
__global__ void __launch_bounds__(256) blend(uchar4 *pixels, int n, uchar4 backdrop) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar4 p = pixels[i];
  const unsigned front = p.w, back = 255 - front;
  p.x = (p.x * front + backdrop.x * back + 127) / 255;
  p.y = (p.y * front + backdrop.y * back + 127) / 255;
  p.z = (p.z * front + backdrop.z * back + 127) / 255;
  p.w = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
  pixels[i] = p;
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }
static int clampTo(int v, int top) { return v < 0 ? 0 : v > top ? top : v; }

int main() {
  const int width = 301, height = 203, n = width * height, amount = 21;
  const unsigned char backdrop[3] = {250, 17, 130};
  std::vector<unsigned char> in(4 * n), got(4 * n);
  for (unsigned char &byte : in) byte = (unsigned char)(random24() >> 16);
  uchar4 *dIn = reinterpret_cast<uchar4 *>(upload(in)), *dOut = reinterpret_cast<uchar4 *>(upload(got));
  sharpen<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(dOut, dIn, width, height, amount);
  blend<<<(n + 255) / 256, 256>>>(dOut, n, make_uchar4(backdrop[0], backdrop[1], backdrop[2], 0));
  TRY(hipMemcpy(got.data(), dOut, got.size(), hipMemcpyDeviceToHost));

  const int mask[9] = {1, 2, 1, 2, 4, 2, 1, 2, 1}, lumaWeight[3] = {77, 150, 29};
  int wrong = 0;
  for (int i = 0; i < n; i++) {
    auto tap = [&](int t, int c) -> int {
      return in[4 * (clampTo(i / width + t / 3 - 1, height - 1) * width + clampTo(i % width + t % 3 - 1, width - 1)) + c];
    };
    int alpha = 0, luma = 0;
    for (int t = 0; t < 9; t++) alpha = tap(t, 3) > alpha ? tap(t, 3) : alpha;
    for (int c = 0; c < 3; c++) {
      int blurred = 0;
      for (int t = 0; t < 9; t++) blurred += mask[t] * tap(t, c);
      const int sharp = clampTo(tap(4, c) + (tap(4, c) - (blurred + 8) / 16) * amount / 16, 255);
      const int want = int((sharp * alpha + backdrop[c] * (255 - alpha)) / 255.0 + 0.5);
      wrong += got[4 * i + c] != want;
      luma += lumaWeight[c] * want;
    }
    wrong += got[4 * i + 3] != luma / 256;
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
