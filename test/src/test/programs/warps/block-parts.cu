// Numbered barriers, tiles wider than a warp, and partitions.
#include "cases.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
#define T int(threadIdx.x)

__device__ void sync(int number, int threads) { asm volatile("bar.sync %0, %1;" ::"r"(number), "r"(threads) : "memory"); }
__device__ void arrive(int number, int threads) { asm volatile("bar.arrive %0, %1;" ::"r"(number), "r"(threads) : "memory"); }

__global__ void producerAndConsumer(State *s) {
  __shared__ int box[32];
  int sum = 0;
  for (int i = 0; i < 20; i++) {
    if (T < 32) { box[T] = i; arrive(0, 64); sync(1, 64); sum += i; }
    else { sync(0, 64); sum += box[T - 32 ^ 1]; arrive(1, 64); }
  }
  report(s, sum == 190);
}

// A barrier without a count is for the whole block, and so meets one that counts all threads.
__global__ void countAndNoCount(State *s) {
  __shared__ int box[32];
  int sum = 0;
  for (int i = 0; i < 5; i++) {
    if (T < 32) { box[T] = i; arrive(1, 128); sum += i; }
    else { asm volatile("bar.sync 1;" ::: "memory"); sum += box[T % 32]; }
    __syncthreads();
  }
  report(s, sum == 10);
}

__global__ void reductions(State *s) {
  unsigned count, any, all;
  asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %3, 70; bar.red.popc.u32 %0, %4, 64, p;"
               "bar.red.or.pred q, %4, 64, !p; selp.u32 %1, 1, 0, q; bar.red.and.pred q, %4, 64, p; selp.u32 %2, 1, 0, q; }"
               : "=r"(count), "=r"(any), "=r"(all) : "r"(T), "r"(3 + T / 64));
  report(s, T < 64 ? count == 64 && !any && all : count == 6 && any && !all);
}

__global__ void partialWarp(State *s) {
  s->cells[T] = T;
  sync(15, 96);
  report(s, s->cells[79 - T] == 79 - T);
}

template <int SIZE> __global__ void wideTiles(State *s) {
  __shared__ cg::block_tile_memory<256> memory;
  auto block = cg::this_thread_block(memory);
  auto tile = cg::tiled_partition<SIZE>(block);
  int rank = tile.thread_rank(), first = block.thread_rank() - rank;
  bool isRight = tile.meta_group_rank() == first / SIZE && tile.meta_group_size() == 256 / SIZE;
  // Tiles do not wait for each other.
  for (int i = 0; i <= tile.meta_group_rank(); i++) {
    s->cells[first + rank] = i + rank;
    tile.sync();
    isRight &= s->cells[first + SIZE - 1 - rank] == i + SIZE - 1 - rank;
    cg::sync(tile);
    isRight &= cg::reduce(tile, rank + 0.0, cg::plus<double>()) == SIZE * (SIZE - 1) / 2;
  }
  isRight &= tile.shfl(first + rank, 40) == first + 40;
  isRight &= cg::inclusive_scan(tile, 2) == 2 * rank + 2;
  isRight &= cg::exclusive_scan(tile, 3) == 3 * rank;
  isRight &= tile.any(rank == 50);
  isRight &= !tile.all(rank != 50);
  auto half = cg::tiled_partition<SIZE / 2>(tile);
  isRight &= half.meta_group_size() == 2 && cg::reduce(half, rank, cg::less<int>()) == (rank & SIZE / 2);
  report(s, isRight);
}

__device__ __noinline__ int sumOf(cg::thread_group group, int *cells, int value) {
  cells[group.thread_rank()] = value;
  group.sync();
  int sum = 0;
  for (unsigned i = 0; i < group.size(); i++) sum += cells[i];
  group.sync();
  return sum;
}
__global__ void tilesAsGroups(State *s) {
  auto block = cg::this_thread_block();
  int narrow = sumOf(cg::tiled_partition(block, 8), s->flags + T / 8 * 8, T / 8);
  report(s, narrow == T / 8 * 8);
}

__global__ void partitions(State *s) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int lane = warp.thread_rank(), label = lane % 3, size = label == 2 ? 10 : 11, sum = 0;
  auto team = cg::labeled_partition(warp, label);
  for (int i = 0; i < 2; i++) {
    if (i == team.thread_rank() % 2) sum = cg::reduce(team, 1, cg::plus<int>()) + team.shfl(lane, 0);
  }
  auto side = cg::binary_partition(team, lane < 9);
  int before = cg::exclusive_scan(side, 1);
  report(s, team.size() == size && team.thread_rank() == lane / 3 && team.meta_group_size() == 3 && sum == size + label &&
                side.size() == (lane < 9 ? 3 : size - 3) && before == side.thread_rank());
}

// __syncthreads is barrier 0, and meets that barrier's other forms.
__device__ __noinline__ void plainBarrier() { __syncthreads(); }
__global__ void barrierZero(State *s) {
  int t = threadIdx.x, sum = 0;
  for (int round = 1; round <= 3; round++) {
    s->cells[t] = round;
    if (t < 32) asm volatile("bar.sync 0, 128;" ::: "memory");
    else if (t < 64) asm volatile("bar.arrive 0, 128;" ::: "memory");
    else plainBarrier();
    sum += t / 32 == 1 ? round : s->cells[t ^ 96];
    asm volatile("bar.sync 1;" ::: "memory");
  }
  report(s, sum == 6);
}

// It shares a function with the last kernel.
__global__ void barrierZeroElsewhere(State *s) {
  int t = threadIdx.x;
  s->cells[t] = 1;
  if (t & 1) plainBarrier();
  else __syncthreads();
  report(s, s->cells[t ^ 65] == 1);
}

// Without a count, a barrier does not wait for threads that have ended, whatever its number.
__global__ void barriersAfterEnds(State *s) {
  int t = threadIdx.x;
  if (t < 64) asm volatile("bar.sync 0, 64; bar.sync 2, 64;" ::: "memory");
  asm volatile("bar.sync 1;" ::: "memory");
  s->cells[t] = 1;
  if (t >= 40 && t < 96) return report(s, true);
  __syncthreads();
  asm volatile("bar.sync 2;" ::: "memory");
  report(s, s->cells[t ^ 64] == 1);
}

__global__ void votesWithAndWithoutCount(State *s) {
  int votes;
  if (threadIdx.x < 32) asm volatile("{ .reg .pred p; setp.eq.u32 p, 0, 0; bar.red.popc.u32 %0, 0, 128, p; }" : "=r"(votes));
  else votes = __syncthreads_count(threadIdx.x < 40);
  report(s, votes == 40);
}

int main() {
  RUN(barrierZero, 128);
  RUN(barrierZeroElsewhere, 128);
  RUN(barriersAfterEnds, 128);
  RUN(votesWithAndWithoutCount, 128);
  RUN(producerAndConsumer, 64);
  RUN(countAndNoCount, 128);
  RUN(reductions, 128);
  RUN(partialWarp, 80);
  RUN(wideTiles<64>, 256);
  RUN(wideTiles<128>, 16, 4, 4);
  RUN(wideTiles<256>, 256);
  RUN(tilesAsGroups, 192);
  RUN(partitions, 64);
  return finish();
}
