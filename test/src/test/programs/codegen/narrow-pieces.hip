// Halves and bytes of words that pass through loops and conditions: whole, swapped, in part, and also used by themselves.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstring>

template <class T> struct alignas(8) Pieces { T at[8 / sizeof(T)]; };

template <class T, int WAY> __host__ __device__ unsigned pass(const Pieces<T> *in, Pieces<T> *out, int lane, int rounds) {
  constexpr int N = 8 / sizeof(T);
  Pieces<T> held = {{1, 2, 3}};
  unsigned sum = 0;
  for (int i = 0; i < rounds; i++) {
    out[i] = held;
    if (WAY == 1) sum += held.at[1] * 3 + held.at[2];
    const Pieces<T> next = in[lane + i];
    const bool takes = (lane + i) % 3;
#pragma unroll
    for (int n = 0; n < N; n++) {
      if (WAY <= 1) held.at[n] = takes ? next.at[n] : held.at[n];
      if (WAY == 2) held.at[n] = takes ? next.at[n ^ 1] : 0;
      if (WAY == 3) held.at[n] = takes || n == 1 ? next.at[n] : T(-n);
      if (WAY == 4) held.at[n] = takes ? next.at[n] : T(lane);
    }
    if (WAY == 5 && takes) held = in[2 * i];
  }
  return sum;
}

template <class T, int WAY> __global__ void run(const Pieces<T> *in, Pieces<T> *out, unsigned *sums, int rounds) {
  sums[threadIdx.x] = pass<T, WAY>(in, out + threadIdx.x * rounds, threadIdx.x, rounds);
}

constexpr int LANES = 64, ROUNDS = 7;
static unsigned char *in, *out;
static unsigned *sums;

template <class T, int WAY = 5> int wrong() {
  run<T, WAY><<<1, LANES>>>((Pieces<T> *)in, (Pieces<T> *)out, sums, ROUNDS);
  int count = hipDeviceSynchronize() != hipSuccess;
  Pieces<T> copy[LANES + ROUNDS], want[ROUNDS];
  memcpy(copy, in, sizeof copy);
  for (int lane = 0; lane < LANES; lane++) {
    count += pass<T, WAY>(copy, want, lane, ROUNDS) != sums[lane];
    count += memcmp(want, out + lane * sizeof want, sizeof want) != 0;
  }
  if constexpr (WAY > 0) count += wrong<T, WAY - 1>();
  return count;
}

int main() {
  (void)hipMallocManaged(&in, 8 * (LANES + ROUNDS));
  (void)hipMallocManaged(&out, 8 * LANES * ROUNDS);
  (void)hipMallocManaged(&sums, 4 * LANES);
  for (int i = 0; i < 8 * (LANES + ROUNDS); i++) in[i] = i * 157 + 11;
  puts(wrong<short>() + wrong<unsigned short>() + wrong<signed char>() + wrong<unsigned char>() ? "FAIL" : "PASS");
}
