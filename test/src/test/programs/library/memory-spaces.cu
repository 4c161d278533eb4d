// Each kind of memory is told from the others, by the intrinsics and by PTX.
#include <cstdio>

__constant__ int table[4];
__constant__ const int fixed[2] = {1, 2};
__device__ const int plain[2] = {3, 4};

__device__ __noinline__ int kind_of(const void *p) {
  unsigned constant, global;
  asm("{ .reg .pred c, g; isspacep.const c, %2; isspacep.global g, %2; selp.u32 %0, 1, 0, c; selp.u32 %1, 1, 0, g; }"
      : "=r"(constant), "=r"(global) : "l"(p));
  if (constant != __isConstant(p) || global != __isGlobal(p)) return -1;
  return __isGlobal(p) + 2 * __isConstant(p) + 4 * __isShared(p) + 8 * __isLocal(p);
}

__global__ void classify(int *out) {
  __shared__ int shared;
  int local = 0;
  *out = kind_of(out) == 1 && kind_of(plain) == 1 && kind_of(table + 3) == 2 && kind_of(fixed) == 2 &&
         kind_of(&shared) == 4 && kind_of(&local) == 8 && !__isGridConstant(out);
}

int main() {
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  classify<<<1, 1>>>(out);
  puts(cudaDeviceSynchronize() == cudaSuccess && *out == 1 ? "PASS" : "FAIL");
}
