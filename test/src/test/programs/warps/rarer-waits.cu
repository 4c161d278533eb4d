// Ways of waiting for other lanes that the random Volta programs lack.
#include "cases.h"
#include <cuda/atomic>
#include <cuda_fp16.h>

constexpr unsigned FULL = ~0u;
#define T int(threadIdx.x)

__global__ void writersEnd(State *s) {
  __shared__ int box[64];
  if (T < 16) {
    __syncthreads();
    report(s, box[T + 16] == T + 17);
  } else {
    box[T] = T + 1;
    report(s, true);
  }
}

// The first wave's barrier waits for the second wave, which waits for a lane that skips the barrier.
__global__ void barrierAfterSignal(State *s) {
  if (T != 5) {
    if (T >= 64) while (atomicAdd(s->flags, 0) == 0) {}
    __syncthreads();
  }
  if (T == 5) atomicExch(s->flags, 1);
  report(s, true);
}

__global__ void pollThroughAnotherPointer(State *s) {
  if (T % 32 < 31) while (((volatile int *)s->pointers[0])[T + 1] == 0) {}
  s->pointers[1][T] = 1;
  __threadfence();
  report(s, true);
}

__global__ void pollWithFences(State *s) {
  __shared__ int flag;
  flag = 0;
  __syncthreads();
  if (T & 1) while (!flag) __threadfence_block();
  if (T == 2) flag = 1;
  report(s, true);
}

// One lane polls for its half of the warp, and tells it through plain memory.
__global__ void pollForOthers(State *s) {
  __shared__ int news;
  if (T < 16) {
    for (bool done = false; !done;) {
      if (T == 0) news = atomicAdd(s->flags, 0);
      __syncwarp(0xffff);
      done = news;
      __syncwarp(0xffff);
    }
  }
  if (T == 20) atomicExch(s->flags, 1);
  report(s, true);
}

__global__ void pollInPtx(State *s) {
  for (int seen = T == 0; !seen; __nanosleep(20)) {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(s->flags + T - 1) : "memory");
  }
  asm volatile("st.release.gpu.global.u32 [%0], 1;" ::"l"(s->flags + T) : "memory");
  report(s, true);
}

__device__ __noinline__ bool isTurn(State *s) { return cuda::atomic_ref<int>(s->total).load() == T; }
__global__ void pollInCallee(State *s) {
  while (!isTurn(s)) {}
  s->cells[T] = T ? s->cells[T - 1] + 1 : 0;
  cuda::atomic_ref<int>(s->total).store(T + 1);
  report(s, s->cells[T] == T);
}

// The exit depends on the poll only through a branch and a counter.
__global__ void pollByCounting(State *s) {
  int seen = 0, old = 0;
  if (T & 1) {
    while (seen < 1) {
      if (atomicOr(s->flags + T - 1, 0) > old) { s->cells[T] = 1; seen++; }
    }
  }
  atomicExch(s->flags + T, 1);
  report(s, true);
}

__global__ void queue(State *s) {
  volatile int *slot = s->flags + T / 2;
  int sum = 0;
  for (int i = 1; i <= 40; i++) {
    if (T & 1) { while (*slot != 0) {} *slot = i; }
    else { int got; while ((got = *slot) == 0) {} *slot = 0; sum += got; }
  }
  report(s, sum == (T & 1 ? 0 : 820));
}

struct Wide { double a; char b; short c[3]; };
__global__ void valuesOfAnySize(State *s) {
  Wide mine = {T * 0.5, char(T), {1, short(T), 3}}, got;
  __half2 halves = __floats2half2_rn(T, 1);
  __int128 big = (__int128)T << 70;
  int own[40];
  for (int i = 0; i < 40; i++) own[(i + s->total) % 40] = i + T;
  long long sum;
  if (T % 3) { got = __shfl_xor_sync(FULL, mine, 1); sum = __shfl_sync(FULL, (long long)T << 33, 7); }
  if (T % 3 == 0) { got = __shfl_xor_sync(FULL, mine, 1); sum = __shfl_sync(FULL, (long long)T << 33, 7); }
  report(s, got.a == (T ^ 1) * 0.5 && got.c[1] == (T ^ 1) && sum == (long long)(T & 32 | 7) << 33 &&
                __low2float(halves) == T && big >> 70 == T && own[T % 40] == T % 40 + T);
}

__device__ int even(int depth, Wide wide);
__device__ __noinline__ int odd(int depth, Wide wide) {
  wide.c[depth % 3]++;
  return depth == 0 ? __shfl_xor_sync(FULL, T, 3) : even(depth - 1, wide) + wide.c[depth % 3] - wide.c[depth % 3] + 1;
}
__device__ __noinline__ int even(int depth, Wide wide) {
  return depth == 0 ? __shfl_xor_sync(FULL, T, 3) : odd(depth - 1, wide) + 1;
}
__global__ void mutualRecursion(State *s) { report(s, even(T % 23, {}) == (T ^ 3) + T % 23); }

// Each lane votes once in each leaf of a tree of its own shape.
__device__ int leaves(int count, int skew) {
  if (count == 1) return __popc(__ballot_sync(FULL, true));
  int left = 1 + skew % (count - 1);
  return leaves(left, skew / 2) + leaves(count - left, skew + 1);
}
__global__ void treeRecursion(State *s) { report(s, leaves(9, T) == 9 * 32); }

__global__ void ptxInBranches(State *s) {
  unsigned got, votes;
#define BOTH asm volatile("shfl.sync.bfly.b32 %0, %2, 1, 31, -1; bar.warp.sync -1; vote.sync.ballot.b32 %1, 1, -1;" : "=r"(got), "=r"(votes) : "r"(T))
  if (T & 1) BOTH;
  s->cells[T] = 1;
  if (~T & 1) BOTH;
  report(s, got == (T ^ 1) && votes == FULL);
}

// Each lane meets its upper neighbour, then its lower one.
__global__ void overlappingMasks(State *s) {
  int lane = T % 32, sum = 0;
  for (int side = 0; side < 2; side++) {
    int first = lane - side;
    sum += __popc(__ballot_sync(first < 0 || first == 31 ? 1u << lane : 3u << first, true));
  }
  report(s, sum == (lane == 0 || lane == 31 ? 3 : 4));
}

__global__ void votesAtBarriers(State *s) {
  int got = 0;
  for (int i = 0; i < 3; i++) {
    if (i == T % 3) got = __syncthreads_count(T < 70) + __syncthreads_or(T == 9) + __syncthreads_and(T != 9);
  }
  report(s, got == 71);
}

__global__ void heapInsideLock(State *s) {
  while (atomicCAS(&s->lock, 0, 1) != 0) {}
  int *cell = new int(T);
  printf("%s", "");
  bool isRight = *(volatile int *)cell == T && __match_any_sync(__activemask(), 1) == 1u << T % 32;
  delete cell;
  atomicExch(&s->lock, 0);
  report(s, isRight);
}

__global__ void legacyShuffleAfterPoll(State *s) {
  int got = 0;
  if (T == 0) while ((got = atomicAdd(s->flags, 0)) == 0) {}
  if (T == 40) atomicExch(s->flags, 7);
  report(s, __shfl(got, 0) == (T < 32 ? 7 : 0));
}

// A warp lies across two rows here, so threadIdx.x < 32 parts it.
__global__ void rowsEndInsideWarps(State *s) {
  int rank = threadIdx.x + blockDim.x * threadIdx.y, got;
  if (threadIdx.x < 32) got = __shfl_xor_sync(FULL, rank, 16);
  s->cells[rank] = 1;
  if (threadIdx.x >= 32) got = __shfl_xor_sync(FULL, rank, 16);
  report(s, got == (rank ^ 16));
}

// The same, in a kernel that never asks for its row.
__global__ void rowsUnasked(State *s) {
  int lane = __lane_id(), got;
  if (T < 32) got = __shfl_xor_sync(FULL, lane, 16);
  s->cells[T] = 1;
  if (T >= 32) got = __shfl_xor_sync(FULL, lane, 16);
  report(s, got == (lane ^ 16));
}

__global__ void rowsTakeTurns(State *s) {
  int rank = threadIdx.x + blockDim.x * threadIdx.y, got = 0;
  for (int row = 0; row < blockDim.y; row++) {
    if (row == threadIdx.y) got = __shfl_xor_sync(FULL, rank, 16);
  }
  report(s, got == (rank ^ 16));
}

// What is polled reaches the loop's condition through plain memory.
__device__ __noinline__ void look(State *s) { s->cells[T] = atomicAdd(s->flags + T - 1, 0); }
__global__ void pollIntoMemory(State *s) {
  if (T & 1) while (!s->cells[T]) look(s);
  atomicExch(s->flags + T, 1);
  report(s, true);
}
__global__ void pollIntoArray(State *s) {
  __shared__ int seen[64];
  seen[T] = 0;
  int at = T + s->total;
  if (T & 1) while (!seen[T]) seen[at] = atomicAdd(s->flags + T - 1, 0);
  atomicExch(s->flags + T, 1);
  report(s, true);
}

__global__ void pollPastTheCache(State *s) {
  if (T & 1) while (!__ldcv(s->flags + T - 1)) {}
  __stcg(s->flags + T, 1);
  report(s, true);
}

// It retries with what it saw, but for the bit that is the lock.
__global__ void lockInHighBits(State *s) {
  unsigned *word = (unsigned *)&s->lock, seen;
  do seen = (unsigned short)*(volatile unsigned *)word;
  while (atomicCAS(word, seen, seen | 1 << 16) != seen);
  atomicExch(word, seen + 1);
  __syncthreads();
  report(s, *word == blockDim.x);
}

// Recursion that does not wait shares the stack with recursion that does.
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int descend(int depth) {
  alignas(32) volatile int own[3] = {depth, 0, -depth};
  int below = depth ? descend(depth - 1) : __shfl_xor_sync(FULL, T, 1) + fibonacci(T % 2 + 6);
  return below + own[0] + own[2] + (size_t)own % 32;
}
__global__ void twoRecursions(State *s) { report(s, descend(3 * T) == (T ^ 1) + (T % 2 ? 13 : 8)); }

__global__ void rolesOfWarps(State *s) {
  __shared__ int box;
  int sum = 0;
  if (T / 32 == 1) for (int i = 0; i < 4 + s->lock; i++) { box = i; __syncthreads(); __syncthreads(); sum += i; }
  else for (int i = 0; i < 4; i++) { __syncthreads(); sum += box; __syncthreads(); }
  report(s, sum == 6);
}

__device__ __noinline__ void leave(State *s, int depth) {
  if (depth > 0) leave(s, depth - 1);
  else { report(s, true); asm volatile("exit;"); }
  s->total = 1;
}
__global__ void exitFromRecursion(State *s) {
  if (T % 4 == 0) leave(s, T % 5);
  __syncthreads();
  report(s, __ballot_sync(FULL, true) == 0xeeeeeeee && s->total == 0);
}

__device__ __forceinline__ void leaveAtOnce() { asm volatile("exit;"); }
__global__ void exitInlined(State *s) {
  report(s, true);
  if (T < 40) leaveAtOnce();
  report(s, T < 40);
}

int main() {
  RUN(exitInlined, 64);
  RUN(writersEnd, 64);
  RUN(barrierAfterSignal, 128);
  RUN(pollThroughAnotherPointer, 64);
  RUN(pollWithFences, 32);
  RUN(pollForOthers, 32);
  RUN(pollInPtx, 96);
  RUN(pollInCallee, 96);
  RUN(pollByCounting, 64);
  RUN(queue, 64);
  RUN(valuesOfAnySize, 64);
  RUN(mutualRecursion, 96);
  RUN(treeRecursion, 64);
  RUN(ptxInBranches, 64);
  RUN(overlappingMasks, 64);
  RUN(votesAtBarriers, 128);
  RUN(heapInsideLock, 64);
  RUN(legacyShuffleAfterPoll, 64);
  RUN(rowsEndInsideWarps, 48, 2);
  RUN(rowsUnasked, 48, 2);
  RUN(rowsUnasked, 64, 2);
  RUN(rowsTakeTurns, 8, 8);
  RUN(rowsTakeTurns, 32, 3);
  RUN(pollIntoMemory, 64);
  RUN(pollIntoArray, 64);
  RUN(pollPastTheCache, 64);
  RUN(lockInHighBits, 64);
  RUN(twoRecursions, 32);
  RUN(rolesOfWarps, 128);
  RUN(rolesOfWarps, 80);
  RUN(exitFromRecursion, 96);
  return finish();
}
