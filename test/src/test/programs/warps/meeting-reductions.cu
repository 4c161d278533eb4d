// Warp reductions and matches whose lanes are in two sides of a branch, or have ended.
#include <cstdio>

constexpr int THREADS = 72, RESULTS = 5;

__global__ void meet(unsigned (*out)[RESULTS]) {
  const unsigned t = threadIdx.x, lane = t % 32;
  if (lane == 5 || lane == 16) return;
  unsigned *mine = out[t];
  int all;
  if (t % 3 == 0) {
    mine[0] = __reduce_add_sync(~0u, t);
    mine[1] = __match_any_sync(~0u, t % 4);
    __match_all_sync(~0u, 1.5, &all);
    mine[2] = all;
  } else {
    mine[0] = __reduce_add_sync(~0u, 1000 * t) + 1;
    mine[1] = ~__match_any_sync(~0u, t % 2);
    __match_all_sync(~0u, t < 32 ? 1.5 : -1.5, &all);
    mine[2] = 2 * all;
  }
  const unsigned group = lane % 4 == 1 ? 0x22222222u : ~0x22222222u;
  mine[3] = __reduce_max_sync(group, int(t * 37 % 11) - 5);
  mine[4] = __match_any_sync(group, (long long)(t % 3) << 40);
}

int main() {
  unsigned (*out)[RESULTS];
  cudaMallocManaged(&out, sizeof(unsigned[THREADS][RESULTS]));
  meet<<<1, THREADS>>>(out);
  int wrong = cudaDeviceSynchronize() != cudaSuccess;
  auto runs = [](int t) { return t < THREADS && t % 32 != 5 && t % 32 != 16; };
  auto key = [](int t) { return t % 3 ? t % 2 : t % 4; };
  for (int t = 0; t < THREADS; t++) {
    if (!runs(t)) continue;
    unsigned sum = 0, matches = 0, wideMatches = 0;
    int largest = -100;
    for (int u = t / 32 * 32; u < t / 32 * 32 + 32; u++) {
      if (!runs(u)) continue;
      const bool sameGroup = (u % 4 == 1) == (t % 4 == 1);
      sum += u % 3 ? 1000 * u : u;
      matches |= unsigned(key(u) == key(t)) << u % 32;
      wideMatches |= unsigned(sameGroup && u % 3 == t % 3) << u % 32;
      if (sameGroup) largest = max(largest, u * 37 % 11 - 5);
    }
    const bool other = t % 3 != 0;
    const unsigned want[RESULTS] = {sum + other, other ? ~matches : matches, t < 32 ? 1u + other : 0u, unsigned(largest), wideMatches};
    for (int k = 0; k < RESULTS; k++)
      if (out[t][k] != want[k] && wrong++ < 6) printf("thread %d, result %d: %x, not %x\n", t, k, out[t][k], want[k]);
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
