// Device malloc, coalesced groups and complex numbers.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>

#include "check.h"

namespace cg = cooperative_groups;
#define OK(call) EXPECT((call) == cudaSuccess)

// The heap is far smaller than all that is allocated, so freed blocks must come back.
__global__ void use_heap(int *wrong) {
  for (int round = 0; round < 20; round++) {
    int count = 1 + threadIdx.x * 7 % 200, *mine = new int[count];
    mine[0] = mine[count - 1] = threadIdx.x + round;
    __syncthreads();
    if (mine[0] != threadIdx.x + round || mine[count - 1] != mine[0] || (size_t)mine % 16) atomicAdd(wrong, 1);
    delete[] mine;
  }
  if (threadIdx.x == 0 && malloc(1 << 20)) atomicAdd(wrong, 1);
}

__global__ void use_groups(int *wrong) {
  const int lane = threadIdx.x % 32;
  if (lane % 3 == 1) {
    cg::coalesced_group some = cg::coalesced_threads(), side = cg::binary_partition(some, lane > 15);
    bool right = some.size() == 11 && some.thread_rank() == lane / 3 && some.shfl(lane, 4) == 13;
    right &= cg::reduce(some, lane, cg::plus<int>()) == 176 && some.ballot(lane > 24) == 0x700;
    right &= cg::inclusive_scan(some, 1) == lane / 3 + 1 && side.size() == (lane > 15 ? 6 : 5);
    if (!right) atomicAdd(wrong, 1);
  }
  cuFloatComplex z = make_cuFloatComplex(3, 4), one = cuCdivf(cuCmulf(z, cuConjf(z)), make_cuFloatComplex(25, 0));
  if (__reduce_max_sync(~0u, -lane) != 0 || cuCabsf(z) != 5 || fabsf(cuCrealf(one) - 1) > 1e-6f) atomicAdd(wrong, 1);
}

int main() {
  int *wrong;
  OK(cudaMallocManaged(&wrong, sizeof *wrong));
  *wrong = 0;
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 256 << 10));
  use_heap<<<2, 96>>>(wrong);
  use_groups<<<1, 64>>>(wrong);
  OK(cudaDeviceSynchronize());
  EXPECT(*wrong == 0);
  return finish();
}
