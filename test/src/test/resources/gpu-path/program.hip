// Registers and launches one of each kind of thing. Every kernel takes 16 bytes as its first argument.
#include <hip/hip_runtime.h>

#include <cstdio>

struct Pair {
  long first, second;
};

__device__ int counter;
__constant__ float weights[5];
__managed__ double total = 1.5;

namespace solver {
template <class T> __global__ void step(Pair pair, T *out) { *out = pair.first + weights[counter] + total; }
}
extern "C" __global__ void plain(int4 vector) { counter = vector.w; }

int main() {
  float values[5] = {};
  hipMemcpyToSymbol(weights, values, sizeof values);
  hipMemcpyFromSymbol(values, counter, sizeof(int));
  solver::step<<<dim3(2, 3, 4), dim3(5, 6, 7), 128, (hipStream_t)0x1000>>>(Pair{0x1122334455667788, -2}, values);
  hipLaunchKernelGGL(plain, 9, 64, 0, 0, make_int4(1, 2, 3, 4));
  printf("last error %d\n", (int)hipGetLastError());
}
