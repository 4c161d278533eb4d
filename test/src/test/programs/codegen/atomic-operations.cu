// Every integer atomic, in shared and in global memory: what it returns, and what it leaves.
#include "../library/check.h"

constexpr int LANES = 40;

// `update` is the atomic, and `meaning` what it stores. Each lane has its own cell and operand.
template <class T, class Update, class Meaning>
__device__ bool agrees(T* cells, Update update, Meaning meaning) {
  T before = T(0x9e3779b97f4a7c15ull * (threadIdx.x % 5));
  T operand = T(0xc2b2ae3d27d4eb4full * (threadIdx.x % 8));
  if (threadIdx.x == 7) operand = before;
  T* cell = cells + threadIdx.x;
  __syncthreads();
  *cell = before;
  __syncthreads();
  T returned = update(cell, operand);
  update(cell, operand);
  __syncthreads();
  return returned == before && *cell == meaning(meaning(before, operand), operand);
}

#define TRY(T, atomic, meaning)                                                 \
  if (!agrees((T*)cells, [](T* cell, T b) { return atomic(cell, b); },          \
              [](T a, T b) -> T { return meaning; }))                           \
    *failedLine = __LINE__

__device__ __forceinline__ void tryAll(long long* cells, int* failedLine) {
  using ull = unsigned long long;
  TRY(unsigned, atomicAdd, a + b);
  TRY(unsigned, atomicSub, a - b);
  TRY(unsigned, atomicExch, b);
  TRY(unsigned, atomicAnd, a & b);
  TRY(unsigned, atomicOr, a | b);
  TRY(unsigned, atomicXor, a ^ b);
  TRY(unsigned, atomicMin, a < b ? a : b);
  TRY(unsigned, atomicMax, a > b ? a : b);
  TRY(int, atomicMin, a < b ? a : b);
  TRY(int, atomicMax, a > b ? a : b);
  TRY(unsigned, atomicInc, a >= b ? 0 : a + 1);
  TRY(unsigned, atomicDec, a == 0 || a > b ? b : a - 1);
  TRY(ull, atomicAdd, a + b);
  TRY(ull, atomicExch, b);
  TRY(ull, atomicAnd, a & b);
  TRY(ull, atomicOr, a | b);
  TRY(ull, atomicXor, a ^ b);
  TRY(ull, atomicMin, a < b ? a : b);
  TRY(ull, atomicMax, a > b ? a : b);
  TRY(long long, atomicMin, a < b ? a : b);
  TRY(long long, atomicMax, a > b ? a : b);
}

__global__ void inShared(int* failedLine) {
  __shared__ long long cells[LANES];
  tryAll(cells, failedLine);
}

__global__ void inGlobal(long long* cells, int* failedLine) { tryAll(cells, failedLine); }

int main() {
  long long* cells;
  int* failedLines;
  cudaMalloc(&cells, LANES * sizeof *cells);
  cudaMallocManaged(&failedLines, 2 * sizeof *failedLines);
  failedLines[0] = failedLines[1] = 0;
  inShared<<<1, LANES>>>(failedLines);
  inGlobal<<<1, LANES>>>(cells, failedLines + 1);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  if (failedLines[0] || failedLines[1]) printf("lines %d and %d\n", failedLines[0], failedLines[1]);
  EXPECT(!failedLines[0] && !failedLines[1]);
  return finish();
}
