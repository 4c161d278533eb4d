// More scalars live across a call than fit in the lanes of one run of callee-saved registers.
#include <hip/hip_runtime.h>

#include "../library/check.h"

constexpr int N = 700;

template <int First, int Count> struct Scalars {
  Scalars<First, Count / 2> low;
  Scalars<First + Count / 2, Count - Count / 2> high;
  __device__ __forceinline__ Scalars(const int *in) : low(in), high(in) {}
  __device__ __forceinline__ unsigned fold(unsigned sum) const { return high.fold(low.fold(sum)); }
};

template <int Index> struct Scalars<Index, 1> {
  int value;
  __device__ __forceinline__ Scalars(const int *in) : value(__builtin_amdgcn_readfirstlane(in[Index + threadIdx.x])) {}
  __device__ __forceinline__ unsigned fold(unsigned sum) const { return sum * 3 ^ value; }
};

__device__ __noinline__ unsigned clear(int *in) { return in[0] = 0; }

__global__ void fold(int *in, unsigned *out) {
  const Scalars<0, N> scalars(in);
  *out = scalars.fold(clear(in));
}

int main() {
  int *in;
  unsigned *out, expected = 0;
  EXPECT(hipMallocManaged(&in, N * sizeof *in) == hipSuccess && hipMallocManaged(&out, sizeof *out) == hipSuccess);
  for (int i = 0; i < N; i++) expected = expected * 3 ^ (in[i] = i * i + 1);
  fold<<<1, 1>>>(in, out);
  EXPECT(hipDeviceSynchronize() == hipSuccess && *out == expected);
  return finish();
}
