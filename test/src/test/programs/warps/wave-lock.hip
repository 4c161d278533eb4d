// One lane takes a lock for its whole wave, which must still shuffle together afterwards.
#include <hip/hip_ext.h>
#include <hip/hip_math_constants.h>

#include "../library/check.h"

__global__ void count(int *lock, volatile int *total, int rounds) {
  int lane = __lane_id();
  long long kept = lane;
  for (int round = 0; round < rounds; round++) {
    if (lane == 3) while (atomicCAS(lock, 0, 1) != 0) {}
    int sum = 1;
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
    kept = kept * 3 + __shfl(round, 3);
    if (lane == 3) {
      *total = *total + sum;
      __threadfence();
      atomicExch(lock, 0);
    }
    __syncthreads();
  }
  if (kept != lane * 27 + 5) __builtin_trap();
}

int main() {
  int *words, host[2] = {}, major = 0, minor;
  hipEvent_t start, stop;
  float milliseconds;
  hipMalloc(&words, 16);
  hipEventCreate(&start);
  hipEventCreate(&stop);
  hipMemcpyHtoDAsync(words, host, sizeof host, 0);
  hipExtLaunchKernelGGL(count, dim3(2), dim3(128), 0, 0, start, stop, 0, words, words + 1, 3);
  hipMemcpyDtoDAsync(words + 2, words, sizeof host, 0);
  hipMemcpyDtoHAsync(host, words + 2, sizeof host, 0);
  EXPECT(hipDeviceSynchronize() == hipSuccess && host[0] == 0 && host[1] == 3 * 256);
  EXPECT(hipEventElapsedTime(&milliseconds, start, stop) == hipSuccess);
  EXPECT(hipDeviceComputeCapability(&major, &minor, 0) == hipSuccess && major >= 8);
  EXPECT(HIP_PI_F == 3.14159265f);
  return finish();
}
