// Masked operations of each kind that meet across two ifs. format-1/masks.o is this file's object.
#include <cstdio>

__device__ __noinline__ bool meet(int lane, int *box) {
  box[lane] = lane;
  __syncwarp();
  bool isRight = box[lane ^ 1] == (lane ^ 1);
  isRight &= __shfl_xor_sync(~0u, lane + 0.5, 1) == (lane ^ 1) + 0.5;
  isRight &= __ballot_sync(~0u, lane & 1) == 0xaaaaaaaa;
  isRight &= __match_any_sync(~0u, lane / 16) == 0xffffu << (lane & 16);
  int same;
  isRight &= __match_all_sync(~0u, lane & 1, &same) == 0;
  return isRight & (__reduce_add_sync(~0u, lane) == 496);
}

__global__ void run(int *right) {
  __shared__ int box[64];
  int lane = threadIdx.x % 32;
  if (lane & 1) atomicAdd(right, meet(lane, box + threadIdx.x / 32 * 32));
  if (~lane & 1) atomicAdd(right, meet(lane, box + threadIdx.x / 32 * 32));
}

int main() {
  int *right, got = 0;
  cudaMalloc(&right, sizeof got);
  cudaMemset(right, 0, sizeof got);
  run<<<1, 64>>>(right);
  cudaMemcpy(&got, right, sizeof got, cudaMemcpyDeviceToHost);
  puts(got == 64 ? "PASS" : "FAIL");
  return got != 64;
}
