// Integer hashing: 32- and 64-bit rotates, 64-bit low and high multiplies, and a remainder by a constant.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

typedef unsigned long long u64;
constexpr u64 P1 = 0xd1b54a32d192ed03ull, P2 = 0x8cb92ba72f3d8dd7ull, P3 = 0xa24baed4963ee407ull;
constexpr int WORDS = 16, BUCKETS = 1021;

__device__ __forceinline__ u64 rotl64(u64 x, unsigned r) { return x << (r & 63) | x >> (-r & 63); }
__device__ __forceinline__ unsigned rotl32(unsigned x, unsigned r) { return x << (r & 31) | x >> (-r & 31); }

// Word w of key i is keys[w * n + i], so that neighbouring threads read neighbouring words.
__global__ void __launch_bounds__(256)
    hashKeys(u64 *__restrict__ digests, unsigned *__restrict__ counts, const u64 *__restrict__ keys, int n, u64 seed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  u64 lanes[4] = {seed + P1, seed ^ P2, seed, seed - P3};
  for (int w = 0; w < WORDS; w += 4) {
#pragma unroll
    for (int l = 0; l < 4; l++) lanes[l] = rotl64(lanes[l] + keys[(w + l) * n + i] * P2, 23 + 6 * l) * P1;
  }
  u64 h = 0;
#pragma unroll
  for (int l = 0; l < 4; l++) h = rotl64(h, unsigned(lanes[l])) + (lanes[l] * P3 ^ __umul64hi(lanes[l], P3));
  unsigned lo = unsigned(h), hi = unsigned(h >> 32);
#pragma unroll
  for (int round = 0; round < 12; round++) {
    lo = (rotl32(lo, 24) + hi) ^ round;
    hi = rotl32(hi, 5 + round) ^ lo;
  }
  h = u64(hi) << 32 | lo;
  digests[i] = h;
  atomicAdd(&counts[h % BUCKETS], 1u);
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }

template <class T> static T rotateSlowly(T x, int r) {
  while (r--) x = T(x * 2 + (x >> (8 * sizeof(T) - 1)));
  return x;
}

int main() {
  const int n = 20000;
  const u64 seed = 0x0123456789abcdefull;
  std::vector<u64> keys(WORDS * n), digests(n);
  for (u64 &k : keys)
    for (int part = 0; part < 3; part++) k = k << 24 | random24();
  std::vector<unsigned> counts(BUCKETS), wantCounts(BUCKETS);
  u64 *dKeys = upload(keys), *dDigests = upload(digests);
  unsigned *dCounts = upload(counts);
  hashKeys<<<(n + 255) / 256, 256>>>(dDigests, dCounts, dKeys, n, seed);
  TRY(hipMemcpy(digests.data(), dDigests, digests.size() * sizeof(u64), hipMemcpyDeviceToHost));
  TRY(hipMemcpy(counts.data(), dCounts, counts.size() * sizeof(unsigned), hipMemcpyDeviceToHost));

  int wrong = 0;
  const u64 start[4] = {seed + P1, seed ^ P2, seed, seed - P3};
  for (int i = 0; i < n; i++) {
    u64 h = 0;
    for (int l = 0; l < 4; l++) {
      u64 lane = start[l];
      for (int w = l; w < WORDS; w += 4) lane = rotateSlowly(lane + keys[w * n + i] * P2, 23 + 6 * l) * P1;
      const unsigned __int128 product = (unsigned __int128)lane * P3;
      h = rotateSlowly(h, int(lane % 64)) + u64(product ^ product >> 64);
    }
    unsigned lo = unsigned(h), hi = unsigned(h >> 32);
    for (int round = 0; round < 12; round++) {
      lo = (rotateSlowly(lo, 24) + hi) ^ round;
      hi = rotateSlowly(hi, 5 + round) ^ lo;
    }
    h = hi * 0x100000000ull + lo;
    wrong += digests[i] != h;
    wantCounts[h % BUCKETS]++;
  }
  wrong += counts != wantCounts;
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
