// Waits in the forms that libraries and applications give them.
#include "cases.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
constexpr unsigned FULL = ~0u;
#define T int(threadIdx.x)

struct Guard {
  int *lock;
  __device__ explicit Guard(int *lock) : lock(lock) { while (atomicCAS(lock, 0, 1)) __nanosleep(8); __threadfence(); }
  __device__ ~Guard() { __threadfence(); atomicExch(lock, 0); }
};

__global__ void twoLocksInOrder(State *s) {
  int a = T % 5, b = 5 + T % 3;
  {
    Guard first(s->flags + a), second(s->flags + b);
    s->cells[a]++, s->cells[b]--;
  }
  __syncthreads();
  int sum = 0;
  for (int i = 0; i < 5; i++) sum += s->cells[i];
  report(s, sum == blockDim.x && s->cells[5] + s->cells[6] + s->cells[7] == -sum);
}

// Two warps of one wave pass buffers back and forth, and each sums with shuffles.
__global__ void pipelineOfWarps(State *s) {
  __shared__ volatile int full[2];
  __shared__ int buffer[2][32];
  if (T < 2) full[T] = 0;
  __syncthreads();
  int total = 0;
  for (int step = 0; step < 9; step++) {
    if (T < 32) {
      if (T == 0) while (full[step & 1]) {}
      __syncwarp();
      buffer[step & 1][T] = step + T;
      __syncwarp();
      if (T == 0) __threadfence_block(), full[step & 1] = 1;
    } else {
      while (!full[step & 1]) {}
      __threadfence_block();
      total += __reduce_add_sync(FULL, buffer[step & 1][T - 32]);
      if (T == 63) full[step & 1] = 0;
      __syncwarp();
    }
  }
  report(s, total == (T < 32 ? 0 : 36 * 32 + 9 * 496));
}

// Each row of a triangular system waits for two earlier ones.
__global__ void triangularSolve(State *s) {
  volatile int *solved = s->flags;
  int row = blockDim.x - 1 - T, value = 1;
  for (int back = 1; back <= 2 && back <= row; back++) {
    while (!solved[row - back]) {}
    value = max(value, solved[row - back] + 1);
  }
  solved[row] = value;
  report(s, value == row + 1);
}

__device__ __noinline__ bool tryLock(int *lock) { return atomicCAS(lock, 0, 1) == 0; }
__global__ void lockThroughPointers(State *s) {
  bool (*volatile attempt)(int *) = tryLock;
  while (!attempt(&s->lock)) {}
  auto alone = cg::coalesced_threads();
  bool isRight = alone.size() == 1 && cg::reduce(alone, T, cg::plus<int>()) == T;
  atomicExch(&s->lock, 0);
  report(s, isRight && __shfl_xor_sync(FULL, T, 1) == (T ^ 1));
}

struct Fence {
  __device__ ~Fence() { __syncwarp(); }
};
__device__ int leaveEarly(State *s) {
  Fence fence;
  s->cells[T] = 1;
  if (T % 3 == 0) return s->cells[T] = 2;
  for (int i = 0; i < T; i++) if (i == 7) return s->cells[T] = 2;
  return s->cells[T] = 2;
}
__global__ void syncInDestructor(State *s) { report(s, leaveEarly(s) == 2 && s->cells[T ^ 31] == 2); }

__global__ void fallThrough(State *s) {
  int votes = 0;
  switch (T % 3) {
  case 0: votes += __popc(__ballot_sync(FULL, true));
  case 1: votes += __popc(__ballot_sync(FULL, true));
  }
  for (int left = T % 3; left > 0; left--) votes += __popc(__ballot_sync(FULL, true));
  report(s, votes == 64);
}

__global__ void partitionsInBranches(State *s) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int sum = 0, size = 0;
  for (int turn = 0; turn < 2; turn++) {
    if (T % 2 != turn) continue;
    auto same = cg::labeled_partition(warp, T % 32 / 5);
    sum = cg::reduce(same, 1, cg::plus<int>());
    size = cg::binary_partition(warp, T % 32 < 10).size();
  }
  report(s, sum == (T % 32 < 30 ? 5 : 2) && size == (T % 32 < 10 ? 10 : 22));
}

template <class Group> __device__ int sumOf(Group group, int *cells, int value) {
  for (int half = group.size() / 2; half > 0; half /= 2) {
    cells[group.thread_rank()] = value;
    group.sync();
    if (group.thread_rank() < half) value += cells[group.thread_rank() + half];
    group.sync();
  }
  return value;
}
__global__ void wideTilesInBranches(State *s) {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  int scan = 0;
  if (T % 3) scan = cg::inclusive_scan(tile, 1);
  if (T % 3 == 0) scan = cg::inclusive_scan(tile, 1);
  int sum = T / 64 == 1 ? 64 : sumOf(tile, s->cells + T / 64 * 64, 1);
  int part = cg::tiled_partition<8>(tile).thread_rank();
  report(s, scan == T % 64 + 1 && (T % 64 || sum == 64) && part == T % 8);
}

// The loop's bound differs by lane, and those that are done wait at the barrier after it.
__global__ void unevenLoopThenBarrier(State *s) {
  int sum = 0;
  for (int i = T; i < 100; i += blockDim.x) sum += i;
  for (int round = 0; round < T % 2; round++) __syncthreads();
  if (T % 2 == 0) { s->cells[T] = sum; __syncthreads(); }
  report(s, s->cells[T & ~1] == (T & ~1) + ((T & ~1) < 36 ? (T & ~1) + 64 : 0));
}

int main() {
  RUN(twoLocksInOrder, 96);
  RUN(pipelineOfWarps, 64);
  RUN(triangularSolve, 128);
  RUN(lockThroughPointers, 64);
  RUN(syncInDestructor, 64);
  RUN(fallThrough, 64);
  RUN(partitionsInBranches, 64);
  RUN(wideTilesInBranches, 192);
  RUN(unevenLoopThenBarrier, 64);
  return finish();
}
