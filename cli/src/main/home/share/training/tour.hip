// The HIP half of the AOT caches' training: its own headers, vector types, and launches from a template.
#include <hip/hip_runtime.h>
#ifndef __HIPCC_RTC__
#include <unistd.h>
#endif

#ifndef PATH_MAX
#define PATH_MAX 256
#endif

__global__ void blend(uchar4 *pixels, float4 *colours, const int2 *offsets, int n) {
  const int i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  if (i >= n) return;
  const int2 offset = __ldg(&offsets[i]);
  uchar4 pixel = pixels[min(max(i + offset.x, 0), n - 1)];
  float4 colour = colours[i] * 0.5f + make_float4(pixel.x, pixel.y, pixel.z, 1);
#pragma unroll 4
  for (int step = 0; step < offset.y; step++) colour.x += __shfl_xor(colour.y, step % warpSize);
  pixel.w = (pixel.x * 77 + pixel.y * 150) / 255 + __umul64hi(i, 0x123456789abcdefull);
  pixels[i] = pixel;
  colours[i] = colour;
}

void launch(uchar4 *pixels, float4 *colours, const int2 *offsets) {
  hipLaunchKernelGGL(blend, dim3(1), dim3(64), 0, 0, pixels, colours, offsets, 64);
}

template <class T, int Step> __global__ void climb(T *data, int n) {
  for (int i = threadIdx.x; i < n; i += Step) {
    if (data[i] < 0) continue;
    data[i] += Step;
  }
}

template <class T> void launchClimb(T *data, int n) {
  const int step = 64;
  auto once = [&] { climb<T, step><<<1, step>>>(data, n); };
  if (n > 0) once();
}

void climbBoth(int *whole, double *real) {
  launchClimb(whole, 64);
  launchClimb<double>(real, 64);
}
