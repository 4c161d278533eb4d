// Multi-level exclusive prefix sum: four items a thread, warp scans by shuffle, block offsets added back.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __NVCC__
#define SHFL_UP(...) __shfl_up_sync(0xffffffffu, __VA_ARGS__)
#else
#define SHFL_UP(...) __shfl_up(__VA_ARGS__)
#endif
#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int BLOCK = 256, ITEMS = 4, SPAN = BLOCK * ITEMS;

__device__ __forceinline__ unsigned warpInclusiveScan(unsigned v, int lane) {
#pragma unroll
  for (int d = 1; d < warpSize; d *= 2) {
    const unsigned below = SHFL_UP(v, d);
    if (lane >= d) v += below;
  }
  return v;
}

__global__ void __launch_bounds__(BLOCK) scanBlocks(unsigned *__restrict__ data, unsigned *__restrict__ totals, int n) {
  __shared__ unsigned warpTotals[BLOCK / 32];
  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, warps = BLOCK / warpSize;
  const int first = blockIdx.x * SPAN + threadIdx.x * ITEMS;
  unsigned before[ITEMS], sum = 0;
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    before[i] = sum;
    if (first + i < n) sum += data[first + i];
  }
  const unsigned inclusive = warpInclusiveScan(sum, lane);
  if (lane == warpSize - 1) warpTotals[warp] = inclusive;
  __syncthreads();
  if (warp == 0) {
    const unsigned total = warpInclusiveScan(lane < warps ? warpTotals[lane] : 0, lane);
    if (lane < warps) warpTotals[lane] = total;
  }
  __syncthreads();
  const unsigned base = inclusive - sum + (warp > 0 ? warpTotals[warp - 1] : 0);
#pragma unroll
  for (int i = 0; i < ITEMS; i++)
    if (first + i < n) data[first + i] = base + before[i];
  if (threadIdx.x == 0) totals[blockIdx.x] = warpTotals[warps - 1];
}

__global__ void __launch_bounds__(BLOCK) addOffsets(unsigned *__restrict__ data, const unsigned *__restrict__ offsets, int n) {
  const unsigned offset = offsets[blockIdx.x];
#pragma unroll
  for (int i = 0; i < ITEMS; i++) {
    const int at = blockIdx.x * SPAN + i * BLOCK + threadIdx.x;
    if (at < n) data[at] += offset;
  }
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }

static void scan(unsigned *data, int n) {
  const int blocks = (n + SPAN - 1) / SPAN;
  unsigned *totals = upload(std::vector<unsigned>(blocks));
  scanBlocks<<<blocks, BLOCK>>>(data, totals, n);
  if (blocks == 1) return;
  scan(totals, blocks);
  addOffsets<<<blocks, BLOCK>>>(data, totals, n);
}

int main() {
  const int n = 150001;
  std::vector<unsigned> in(n), got(n);
  for (unsigned &x : in) x = random24();
  unsigned *dData = upload(in);
  scan(dData, n);
  TRY(hipMemcpy(got.data(), dData, got.size() * sizeof(unsigned), hipMemcpyDeviceToHost));

  int wrong = 0;
  unsigned running = 0;
  for (int i = 0; i < n; running += in[i++]) wrong += got[i] != running;
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
