// ldmatrix, stmatrix and movmatrix, with the rows of the tiles in a random order.
#include <algorithm>
#include <numeric>

#include "elements.h"

constexpr int WARPS = 3;

struct alignas(16) Warp {
  uint16_t rows[32][8], stored[32][8];
  int order[32];
  uint32_t loaded[32][4], turned[32];
};

template <int count, bool trans> __global__ void move(Warp *warps) {
  __shared__ uint4 rows[WARPS][32];
  Warp &w = warps[threadIdx.x / 32];
  const int lane = threadIdx.x % 32;
  uint4 *own = rows[threadIdx.x / 32];
  own[lane] = *(uint4 *)w.rows[lane];
  __syncwarp();
  uint32_t r[4] = {};
  asm volatile("ldmatrix.sync.aligned.m8n8.x%5%6.b16 %7, [%4];"
               : "+r"(r[0]), "+r"(r[1]), "+r"(r[2]), "+r"(r[3])
               : "l"(lane < 8 * count ? own + w.order[lane] : nullptr), "n"(count), "C"(trans ? ".trans" : ""),
                 "C"(count == 1 ? "{%0}" : count == 2 ? "{%0, %1}" : "{%0, %1, %2, %3}"));
  for (int i = 0; i < 4; i++) w.loaded[lane][i] = r[i];
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(w.turned[lane]) : "r"(r[0]));
  asm volatile("stmatrix.sync.aligned.m8n8.x%5%6.shared.b16 [%4], %7;"
               :
               : "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]), "r"((unsigned)__cvta_generic_to_shared(own + lane)), "n"(count),
                 "C"(trans ? ".trans" : ""), "C"(count == 1 ? "{%0}" : count == 2 ? "{%0, %1}" : "{%0, %1, %2, %3}"));
  *(uint4 *)w.stored[lane] = own[lane];
}

template <int count, bool trans> void run() {
  Warp *warps = managed<Warp>(WARPS);
  for (int n = 0; n < WARPS; n++) {
    fill(warps[n].rows, sizeof warps[n].rows, U8);
    std::iota(warps[n].order, warps[n].order + 32, 0);
    std::shuffle(warps[n].order, warps[n].order + 32, rng);
  }
  move<count, trans><<<1, 32 * WARPS>>>(warps);
  cudaDeviceSynchronize();
  for (int n = 0; n < WARPS; n++) {
    const Warp &w = warps[n];
    auto element = [&](int tile, int row, int column, bool turn) {
      return w.rows[w.order[8 * tile + (turn ? column : row)]][turn ? row : column];
    };
    for (int lane = 0; lane < 32; lane++)
      for (int i = 0; i < 8; i++) {
        const int column = lane % 4 * 2 + i % 2;
        if (i < 2 * count) expect(get(w.loaded[lane], i, F16), element(i / 2, lane / 4, column, trans), "ldmatrix", n, lane, i);
        if (i < 2) expect(get(&w.turned[lane], i, F16), element(0, lane / 4, column, !trans), "movmatrix", n, lane, i);
        expect(w.stored[lane][i], w.rows[lane < 8 * count ? w.order[lane] : lane][i], "stmatrix", n, lane, i);
      }
  }
}

int main() {
  run<1, false>(), run<2, false>(), run<4, false>();
  run<1, true>(), run<2, true>(), run<4, true>();
  return verdict();
}
