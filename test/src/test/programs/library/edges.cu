// Signalling NaNs, records at the very end of an allocation, and warp code under divergence.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include "check.h"

namespace cg = cooperative_groups;

__device__ int firstWrong, pattern = 0x12345678;
#define CHECK(...) if (!(__VA_ARGS__)) atomicCAS(&firstWrong, 0, __LINE__)

__global__ void signalling(int bits) {
  float nan = __int_as_float(bits);
  CHECK(fminf(nan, 2) == 2 && fmaxf(threadIdx.x, nan) == threadIdx.x);
  CHECK(fmax(__hiloint2double(0x7ff00000, bits), 1.0) == 1);
  CHECK(__half2float(__hmax(__ushort_as_half(0x7c00 | bits & 1), __float2half(3))) == 3);
  CHECK(__float2int_rn(nan) == 0 && __double2uint_rz(nan) == 1u << 31 && __float2ll_rd(nan) == LLONG_MIN);
  CHECK(__half2int_rz(nan) == 0 && __half2ull_rn(nan) == 1ull << 63);
  __shared__ int staged[4];
  __pipeline_memcpy_async(&staged[threadIdx.x], &pattern, 4, 1);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  CHECK(staged[threadIdx.x] == 0x345678);
}

// The last record is cut short after its 13 or 5 bytes that are read.
struct __align__(16) Record { int a; char b, unused[3]; int c; char d; };
__global__ void tails(const Record *wide, const Record *narrow) {
  const Record &one = wide[threadIdx.x], &other = narrow[threadIdx.x];
  CHECK(one.a + one.b + one.c + one.d + other.a + other.b == 0);
}

struct Pair { double weight; short id; };

__global__ void divergent() {
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  unsigned thirds = __ballot_sync(~0u, lane % 3 == warp);
  if (lane % 3 == warp) {
    CHECK(__shfl_sync(thirds, lane * 7, __ffs(thirds) - 1) == warp * 7);
    CHECK(__reduce_add_sync(thirds, 1) == __popc(thirds));
    CHECK(__popc(__match_any_sync(thirds, lane / 6)) == (lane < 30 ? 2 : 1));
  } else {
    CHECK(__shfl_sync(~thirds, lane * 5LL << 33, 31 - __clz(~thirds)) == (31 - __clz(~thirds)) * 5LL << 33);
    CHECK(__all_sync(~thirds, lane % 3 != warp) && __activemask() == ~thirds);
  }
  int got;
  switch (lane / 8) {
    case 0: got = __shfl_xor_sync(0xffu, lane, 1) + 100; break;
    case 1: got = __shfl_xor_sync(0xff00u, lane * 2, 2) + 200; break;
    case 2: got = __shfl_down_sync(0xff0000u, lane, 1, 8) + 300; break;
    default: got = __shfl_up_sync(0xff000000u, lane, 1, 8) + 400;
  }
  CHECK(got == (lane < 8 ? (lane ^ 1) + 100 : lane < 16 ? (lane ^ 2) * 2 + 200 : lane < 24 ? min(lane + 1, 23) + 300 : max(lane - 1, 24) + 400));
  int rounds = 0;
  for (unsigned left = ~0u; (left = __ballot_sync(left, rounds < lane % 5 + warp)) >> lane & 1;) {
    rounds += __shfl_sync(left, 1, __ffs(left) - 1);
  }
  CHECK(rounds == lane % 5 + warp);

  auto tile = cg::tiled_partition<8>(cg::tiled_partition<32>(cg::this_thread_block()));
  CHECK(tile.shfl(Pair{lane * .5, (short)lane}, 3).id == (lane & ~7) + 3 && tile.meta_group_rank() == lane / 8);
  if (lane % 4 == 1) {
    cg::coalesced_group group = cg::coalesced_threads();
    CHECK(group.size() == 8 && cg::reduce(group, lane, cg::greater<int>()) == 29);
    CHECK(cg::invoke_one_broadcast(group, [](int x) { return 2 * x; }, lane) == 2);
    CHECK(cg::exclusive_scan(group, 2) == lane / 4 * 2);
  }
}

// Each block waits for the total of the one before it.
__global__ void lookBack(volatile int *totals, int *tickets) {
  __shared__ int tile, before;
  if (threadIdx.x == 0) tile = atomicAdd(tickets, 1);
  __syncthreads();
  if (threadIdx.x < 32) {
    int seen = 0;
    if (tile > 0) do seen = totals[tile - 1]; while (__any_sync(~0u, seen == 0));
    int sum = 1;
    for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
    if (threadIdx.x == 0) totals[tile] = (before = seen) + sum;
  }
  __syncthreads();
  CHECK(before == 32 * tile);
}

template <class T> T *zeroed(size_t bytes) {
  T *memory;
  cudaMalloc(&memory, bytes);
  cudaMemset(memory, 0, bytes);
  return memory;
}

int main() {
  signalling<<<1, 4>>>(0x7f800001);
  tails<<<1, 3>>>(zeroed<Record>(32 + 13), zeroed<Record>(32 + 5));
  divergent<<<1, 64>>>();
  lookBack<<<6, 96>>>(zeroed<int>(24), zeroed<int>(4));
  int line = -1;
  EXPECT(cudaMemcpyFromSymbol(&line, firstWrong, sizeof line) == cudaSuccess);
  if (line) printf("wrong at line %d\n", line);
  EXPECT(line == 0);
  return finish();
}
