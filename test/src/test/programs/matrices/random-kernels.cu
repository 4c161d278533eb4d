// Seeded kernels that mix products with loops, branches, atomics and arithmetic on the sums. Each is built twice, once with a
// product made of shuffles, and both must store the same. -DFIRST=N -DCOUNT=N tries other seeds.
#include <utility>

#include "elements.h"

#ifndef FIRST
#define FIRST 0
#endif
#ifndef COUNT
#define COUNT 6
#endif

constexpr int MOST_THREADS = 160, WORDS = 1024, SLOTS = 8;

struct Memory {
  unsigned halves[WORDS];
  int numbers[64];
  float stored[SLOTS][MOST_THREADS][4], ended[MOST_THREADS][16];
  int added[MOST_THREADS];
};

__device__ __noinline__ float shuffled_dot(unsigned a0, unsigned a2, unsigned b0, unsigned b1, int lane, int column) {
  float sum = 0;
  for (int word = 0; word < 8; word++) {
    const unsigned a = __shfl(word < 4 ? a0 : a2, lane / 4 * 4 + word % 4), b = __shfl(word < 4 ? b0 : b1, column * 4 + word % 4);
    for (int shift : {0, 16}) sum += __half2float(__ushort_as_half(a >> shift)) * __half2float(__ushort_as_half(b >> shift));
  }
  return sum;
}

__host__ __device__ constexpr unsigned draw_from(unsigned seed, unsigned which) {
  unsigned bits = (seed + 1) * 0x9e3779b1u + which * 0x85ebca6bu;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  return bits ^ bits >> 13;
}

#define INLINE __device__ __forceinline__

template <bool plain> struct Thread {
  Memory *m;
  unsigned *shared;
  int rank, lane, warp;
  unsigned a[2][4], b[4][2];
  float c[4][4];

  INLINE void multiply(float (&d)[4], const unsigned (&x)[4], const unsigned (&y)[2]) {
    if constexpr (plain) {
      for (int i = 0; i < 4; i++) d[i] += shuffled_dot(x[i / 2], x[2 + i / 2], y[0], y[1], lane, lane % 4 * 2 + i % 2);
    } else {
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
    }
  }

  template <unsigned way> INLINE void load(unsigned *first, unsigned *second, int round) {
    if constexpr (way % 4 == 0) {
      const unsigned *row = m->halves + (warp * 40 + round * 3 + way % 64 + lane / 4 * 12) % 512 + lane % 4;
      *first = row[0], *second = row[way / 64 % 2 ? 1 : 96];
    } else if constexpr (way % 4 == 1) {
      *first = shared[(lane * 3 + round) % 128], *second = shared[(lane + way % 7) % 128];
    } else {
      asm volatile("ldmatrix.sync.aligned.m8n8.x2%3.b16 {%0, %1}, [%2];"
                   : "=r"(*first), "=r"(*second)
                   : "l"(shared + ((lane % 16 ^ round % 4) + way % 16) * 4), "C"(way % 4 == 2 ? "" : ".trans"));
    }
  }

  INLINE static unsigned pack(float low, float high) {
    return __half_as_ushort(__int2half_rn(int(low) % 3)) | unsigned(__half_as_ushort(__int2half_rn(int(high) % 3))) << 16;
  }

  // The runs give false if the warp has ended.
  template <unsigned seed, int depth, int count> INLINE bool run(int round) {
    if constexpr (count == 0) return true;
    else return statement<draw_from(seed, count), depth>(round) && run<seed, depth, count - 1>(round);
  }

  template <unsigned seed, int depth> INLINE bool statement(int round) {
    constexpr unsigned kind = draw_from(seed, 1) % (depth > 0 ? 24 : 15), r = draw_from(seed, 2), i = r / 8 % 4, j = r / 32 % 4, p = r % 2;
    float (&d)[4] = c[i];
    const int of_warp = m->numbers[(r + warp + round) % 64], of_block = m->numbers[r % 64];
    if constexpr (kind <= 2) {
      multiply(c[i & 2], a[p], b[j]), multiply(c[i | 1], a[p], b[j ^ 1]);
    } else if constexpr (kind == 3) {
      multiply(d, a[p], b[j]);
    } else if constexpr (kind == 4) {
      load<r / 128>(&a[p][0], &a[p][1], round), load<r / 128 + 4>(&a[p][2], &a[p][3], round);
    } else if constexpr (kind == 5) {
      load<r / 128>(&b[j][0], &b[j][1], round), load<r / 128 + 8>(&b[j ^ 1][0], &b[j ^ 1][1], round);
    } else if constexpr (kind == 6) {
      for (int e = 0; e < 4; e++) d[e] = int(d[e] * m->numbers[lane / 4 + e / 2 * 8] + c[j][e ^ p]) % 64;
    } else if constexpr (kind == 7) {
      d[j] = rank - c[j][i];
    } else if constexpr (kind == 8) {
      for (int e = 0; e < 4; e++) a[p][e] = pack(c[i ^ e / 2][e % 2 * 2], c[i ^ e / 2][e % 2 * 2 + 1]);
    } else if constexpr (kind == 9) {
      for (int e = 0; e < 4; e++) d[e] = fmaxf(d[e], __shfl_xor(d[e ^ p], 1 << j));
    } else if constexpr (kind == 10) {
      for (int e = 0; e < 4; e++) m->stored[r % SLOTS][rank][e] += d[e];
    } else if constexpr (kind == 11) {
      const int before = atomicAdd(&m->added[rank], int(d[j]) % 8 + 1);
      if constexpr (p) d[j] = before % 16;
    } else if constexpr (kind == 12) {
      __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "wavefront");
      shared[lane * 4 + j] = pack(d[0], d[3]);
      __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "wavefront");
    } else if constexpr (kind == 13) {
      for (int e = 0; e < 4; e++) d[e] = lane % 4 * 2 + e % 2 > lane / 4 + e / 2 * 8 - of_warp ? -1 : d[e];
    } else if constexpr (kind == 14) {
      for (int e = 0; e < 2; e++) b[j][e] = pack(d[2 * e], d[2 * e + 1]);
    } else if constexpr (kind <= 16) {
      if (of_warp % 2) return run<r, depth - 1, 4>(round);
    } else if constexpr (kind == 17) {
      return (p ? of_warp : of_block) % 2 ? run<r, depth - 1, 3>(round) : run<r + 1, depth - 1, 2>(round);
    } else if constexpr (kind <= 21) {
#pragma unroll 1
      for (int n = 0; n < (kind == 21 ? of_warp : of_block); n++)
        if (!run<r, depth - 1, 5>(round + n)) return false;
    } else if constexpr (kind == 22) {
      if ((lane + of_warp) % 3 == 0) m->stored[r % SLOTS][rank][0] = d[0] += 1, d[2] += 1;
    } else {
      return (of_warp + warp) % 4 != 0;
    }
    return true;
  }
};

template <unsigned seed, bool plain> __global__ void __launch_bounds__(MOST_THREADS) kernel(Memory *m) {
  __shared__ uint4 shared[MOST_THREADS];
  const int rank = threadIdx.x + blockDim.x * threadIdx.y;
  Thread<plain> t{m, (unsigned *)(shared + rank / 32 * 32), rank, rank % 32, rank / 32};
  for (int i = 0; i < 4; i++) t.shared[t.lane * 4 + i] = m->halves[rank * 4 + i];
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 16; i++) {
    t.c[i / 4][i % 4] = seed % 2 ? 0 : m->numbers[(rank + i) % 64];
    (i < 8 ? t.a[i / 4][i % 4] : t.b[i % 8 / 2][i % 2]) = m->halves[rank + 32 * i];
  }
  if (!t.template run<draw_from(seed, 0), 2, 7>(0)) return;
#pragma unroll
  for (int i = 0; i < 16; i++) m->ended[rank][i] = t.c[i / 4][i % 4];
}

// Without rounds a warp need not be whole, and must keep its sums.
__global__ void idle(Memory *m, int rounds) {
  Thread<false> t;
  for (int i = 0; i < 4; i++) t.c[0][i] = 4 * threadIdx.x + i, t.a[0][i] = t.b[0][i % 2] = m->halves[threadIdx.x + i];
  for (int round = 0; round < rounds; round++) t.multiply(t.c[0], t.a[0], t.b[0]);
  for (int i = 0; i < 4; i++) m->ended[threadIdx.x][i] = t.c[0][i];
}

// The first warp multiplies beside one that lacks lanes, or has lost some.
template <bool plain, bool shuffles> __global__ void beside_a_part(Memory *m, int threads, int warps) {
  if (threadIdx.x >= threads) return;
  Thread<plain> t;
  t.lane = threadIdx.x % 32;
  for (int i = 0; i < 4; i++) t.c[0][i] = 4 * threadIdx.x + i, t.a[0][i] = t.b[0][i % 2] = m->halves[threadIdx.x + i];
  m->added[threadIdx.x] += 1;
  if (threadIdx.x / 32 < warps) t.multiply(t.c[0], t.a[0], t.b[0]);
  for (int i = 0; i < 4; i++) m->ended[threadIdx.x][i] = t.c[0][i] + (shuffles ? __popc(__ballot(1)) : 0);
}

Memory *memories;

template <bool shuffles> void compare_beside_parts() {
  for (int block : {40, 64}) {
    memories[1] = memories[0];
    beside_a_part<false, shuffles><<<1, block>>>(memories, 40, 1);
    beside_a_part<true, shuffles><<<1, block>>>(memories + 1, 40, 1);
    cudaDeviceSynchronize();
    expect(memcmp(memories, memories + 1, sizeof(Memory)) != 0, false, "beside a part", 0, block, shuffles);
  }
}

template <unsigned seed> void compare() {
  for (const dim3 block : {dim3(160), dim3(32), dim3(16, 6), dim3(32, 4)}) {
    memset(memories, 0, sizeof(Memory));
    for (unsigned &word : memories->halves)
      for (int shift : {0, 16}) word |= __half_as_ushort(__float2half(int(rng() % 5) - 2)) << shift;
    for (int &number : memories->numbers) number = rng() % 4;
    memories[1] = memories[0];
    kernel<seed, false><<<1, block>>>(memories);
    kernel<seed, true><<<1, block>>>(memories + 1);
    cudaDeviceSynchronize();
    const float *got = &memories[0].stored[0][0][0], *wanted = &memories[1].stored[0][0][0];
    for (int i = 0; i < (SLOTS * 4 + 16) * MOST_THREADS; i++) expect(got[i], wanted[i], "a sum (seed, index)", block.x, seed, i);
    for (int i = 0; i < MOST_THREADS; i++) expect(memories[0].added[i], memories[1].added[i], "an atomic (seed, index)", block.x, seed, i);
  }
}

template <unsigned... seeds> void compare_all(std::integer_sequence<unsigned, seeds...>) { (compare<FIRST + seeds>(), ...); }

int main() {
  memories = managed<Memory>(2);
  compare_all(std::make_integer_sequence<unsigned, COUNT>());
  compare_beside_parts<false>(), compare_beside_parts<true>();
  for (int threads : {7, 48}) {
    idle<<<1, threads>>>(memories, 0);
    cudaDeviceSynchronize();
    for (int i = 0; i < 4 * threads; i++) expect(memories->ended[i / 4][i % 4], i, "idle", 0, threads, i);
  }
  return verdict();
}
