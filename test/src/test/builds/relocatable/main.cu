// Uses the functions and variables of library.cu, and has a static of the same name.
#include <cstdio>

__device__ int scale(int x);
extern __constant__ int factor;
extern __managed__ int calls;
static __device__ int offset = 100;

static __global__ void apply(int *out) { out[threadIdx.x] = scale(threadIdx.x) + offset + factor + (calls > 0); }

int main() {
  int *out, got[4], three = 3, wrong = 0;
  cudaMalloc(&out, sizeof got);
  cudaMemcpyToSymbol(offset, &three, sizeof three);
  apply<<<1, 4>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 4; i++) wrong += got[i] != 5 * i + 20 + 3 + 5 + 1;
  puts(wrong || cudaGetLastError() ? "FAIL" : "PASS");
  return wrong;
}
