// Kernels that use ROCm's device library, which talks to the host.
#include <hip/hip_runtime.h>

extern "C" __global__ void print(const char *format) {
  if (threadIdx.x % 64 != 1) return;
  printf("%d|%5s|%-6.2f|%#llx|%c|%*u|%e|100%%\n", int(threadIdx.x) - 2, "abc", 2.5, 1ull << 40, 'x',
         4, 7u, -1e-7);
  printf(format, 12);
  printf("<%s>\n", "a string that is too long for one packet of a hostcall, which has 56 bytes");
}

extern "C" __global__ void allocate(int *out) {
  int *volatile block = static_cast<int *>(malloc(16 * (threadIdx.x + 1)));
  *block = threadIdx.x;
  __syncthreads();
  atomicAdd(out, *block);
  free(block);
}

extern "C" __global__ void math(double *x) {
  x[1] = sin(x[0]);
  x[2] = pow(x[0], -0.3);
  x[3] = sinf(x[0]);
  x[4] = logf(x[0]);
}
