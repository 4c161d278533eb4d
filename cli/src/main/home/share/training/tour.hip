// The HIP half of the AOT caches' training: its own headers, and vector types with operators.
#include <hip/hip_runtime.h>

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
