// CUDA's older spellings of its intrinsics.
#include "check.h"

// A program's own function wins.
__device__ double dmul(double a, double b) { return a + b; }

__global__ void evaluate(double tiny, int *counter, double *out) {
  int voters = syncthreads_count(threadIdx.x < 5);
  __iAtomicAdd(counter, 2);
  if (threadIdx.x) return;
  *out++ = dadd(1, tiny) == 1 && dadd(1, tiny, cudaRoundPosInf) > 1 && dsub(1, tiny, cudaRoundZero) < 1;
  *out++ = double2int(-2.7 + tiny) == -2 && double2ll(-2.2 + tiny, cudaRoundMinInf) == -3;
  *out++ = ull2double(~0ull, cudaRoundZero) < 0x1p64 && ull2double(~0ull) == 0x1p64;
  *out++ = fma(tiny, tiny, 1.0, cudaRoundPosInf) > 1 && fdivide(3, 2) == 1.5 && dmul(3.0, 2.0) == 5;
  *out++ = voters == 5 && __signbit(-tiny) && !__signbitf(0.0f);
}

struct HostOnly {
  ~HostOnly() { puts("never"); }
};

#pragma nv_exec_check_disable
template <class T> __host__ __device__ void destroy(T *object) {
  if (object) object->~T();
}

__global__ void destroyNothing(HostOnly *object) { destroy(object); }

// Without -rdc this may not be called, but a header that relocatable files share may hold it.
__device__ inline void report() {
  if (cudaPeekAtLastError() != cudaSuccess) printf("%s\n", cudaGetErrorString(cudaGetLastError()));
}

int main() {
  int *counter;
  double *out;
  cudaMallocManaged(&counter, sizeof *counter);
  cudaMallocManaged(&out, 5 * sizeof *out);
  *counter = 0;
  destroyNothing<<<1, 1>>>(nullptr);
  evaluate<<<1, 40>>>(1e-30, counter, out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 5; i++) EXPECT(out[i] == 1);
  EXPECT(*counter == 80);
  return finish();
}
