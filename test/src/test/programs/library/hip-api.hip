// HIP's own forms: native warps, vector operators, hipCUB, and the names that differ from CUDA's.
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>

// Ports from CUDA define this, and include more headers afterwards.
#define __shfl_sync(mask, value, lane, width) __shfl(value, lane, width)
#include <hip/hip_cooperative_groups.h>

#include <algorithm>
#include <hipcub/hipcub.hpp>

#include "check.h"

using namespace std;
#define OK(call) EXPECT((call) == hipSuccess)

float min(float a, float b) { return a + b; }
__device__ float3 operator*(float3 a, float3 b) { return 2.0f * a + b; }
__constant__ int offset;

template <int Threads> __global__ void compute(int *out, float *lowest) {
  HIP_DYNAMIC_SHARED(int, staged)
  const int t = hipThreadIdx_x;
  staged[t] = t + offset;
  float4 v = make_float4(1, 2, 3, t) * 2 + float4(1);
  v /= float4{1, 1, 1, 2.0};
  int sum = hipcub::BlockReduce<int, Threads>().Sum(staged[t]);
  auto tile = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
  bool right = v == make_float4(3, 5, 7, t + 0.5f) && (float3(1) * float3(2)).z == 4 && (int2(t, 1) << 2).x == 4 * t;
  right &= __popcll(__ballot(t % 2)) == warpSize / 2 && __shfl(t, warpSize - 1) == (t | (warpSize - 1));
  right &= __match_any(t / 4) == 15ull << (t % warpSize & ~3) && tile.ballot(t % 16 < 3) == 7;
  right &= float(hip_bfloat16(1.5f) * hip_bfloat16(2.0f)) == 3 && __bfloat162float(__hadd(__hip_bfloat16(1), __hip_bfloat16(2))) == 3;
  right &= hipCimag(hipCmul(make_hipDoubleComplex(1, 2), make_hipDoubleComplex(3, 4))) == 10 && min(1.0f, 2.0f) == 1;
  atomicMin(lowest, -0.5f * t);
  int count = __syncthreads_count(right);
  if (t == 0) out[0] = sum, out[1] = warpSize, out[2] = count;
}

int main() {
  int *out, lanes, hundred = 100;
  float *lowest;
  hipDeviceProp_t properties;
  hipPointerAttribute_t attributes;
  OK(hipHostMalloc(&out, 3 * sizeof(int), hipHostMallocDefault));
  OK(hipMallocManaged(&lowest, sizeof *lowest));
  OK(hipMemsetD32(lowest, 0, 1));
  OK(hipMemcpyToSymbol(HIP_SYMBOL(offset), &hundred, sizeof hundred));
  hipLaunchKernelGGL(HIP_KERNEL_NAME(compute<128>), dim3(1), dim3(128), 128 * sizeof(int), 0, out, lowest);
  OK(hipDeviceSynchronize());
  OK(hipGetDeviceProperties(&properties, 0));
  OK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  OK(hipPointerGetAttributes(&attributes, out));
  EXPECT(out[0] == 128 * 100 + 127 * 64 && out[1] == lanes && out[2] == 128 && *lowest == -63.5f);
  EXPECT(properties.warpSize == lanes && properties.gcnArchName[0] == 'g' && attributes.type == hipMemoryTypeHost);
  EXPECT(min(1.0f, 2.0f) == 3 && min(1, 2) == 1 && max(size_t(1), size_t(2)) == 2);
  OK(hipHostFree(out));
  return finish();
}
