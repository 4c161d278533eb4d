// A program's own warpSize is what its code sees, while the library keeps the real one.
#include <cooperative_groups.h>

#include <cstdio>

constexpr int warpSize = 4;

__global__ void exchange(int *out) {
  auto warp = cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block());
  out[threadIdx.x] = warp.shfl_xor((int)threadIdx.x, 16) + warpSize;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 32 * sizeof *out);
  exchange<<<1, 8 * warpSize>>>(out);
  cudaDeviceSynchronize();
  puts(out[1] == 21 && out[31] == 19 ? "PASS" : "FAIL");
}
