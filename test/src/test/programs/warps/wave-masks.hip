// HIP's masks have 64 bits, and its lanes meet as CUDA's do.
#include "cases.h"
#include <hip/hip_cooperative_groups.h>

#define T int(threadIdx.x)
constexpr unsigned long long ALL = ~0ull;

__global__ void consecutiveIfs(State *s) {
  int got;
  if (T % 5 == 0) got = __shfl_xor_sync(ALL, T, warpSize - 1);
  s->cells[T] = 1;
  if (T % 5 != 0) got = __shfl_xor_sync(ALL, T, warpSize - 1);
  report(s, got == (T ^ (warpSize - 1)));
}

__global__ void staggeredMasks(State *s) {
  bool upper = T % warpSize >= warpSize / 2;
  unsigned long long half = ALL >> (64 - warpSize) & ALL << warpSize / 2;
  int sum = 0;
  for (int i = !upper; i < 2; i++) sum += __popcll(__ballot_sync(i ? ALL : half, true));
  report(s, sum == warpSize + upper * warpSize / 2);
}

__global__ void shuffleInsideLock(State *s) {
  while (atomicCAS(&s->lock, 0, 1) != 0) {}
  int got = __shfl_sync(__activemask(), T, T % warpSize);
  atomicExch(&s->lock, 0);
  report(s, got == T);
}

// Without a mask they count on the lanes that can come: inside a lock one, and after it all.
__global__ void plainVotesAndLocks(State *s) {
  while (atomicCAS(&s->lock, 0, 1) != 0) {}
  int outer = __popcll(__ballot(true)) + __shfl(T, T % warpSize);
  while (atomicExch(s->flags, 1) != 0) {}
  int inner = __popcll(__activemask());
  atomicExch(s->flags, 0);
  atomicExch(&s->lock, 0);
  report(s, outer == T + 1 && inner == 1 && __shfl_xor(T, 1) == (T ^ 1));
}

__global__ void plainShuffleInsideTicket(State *s) {
  int ticket = atomicAdd(&s->lock, 1);
  while (*(volatile int *)&s->total != ticket) {}
  int got = __shfl(T, T % warpSize);
  atomicAdd(&s->total, 1);
  report(s, got == T && __shfl_xor(T, 1) == (T ^ 1));
}

// The lanes of a wave want different locks here, so each can come.
__global__ void plainShuffleInsideOwnLocks(State *s) {
  int *lock = s->flags + T % warpSize;
  if (T == warpSize + 3) atomicExch(lock, 1);
  __syncthreads();
  if (T < warpSize) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    int got = __shfl_xor(T, 1);
    atomicExch(lock, 0);
    return report(s, got == (T ^ 1));
  }
  for (int i = 0; i < 2000; i++) atomicAdd(&s->total, 1), __builtin_amdgcn_s_sleep(1);
  if (T == warpSize + 3) atomicExch(lock, 0);
  report(s, true);
}

__global__ void plainShuffleAfterPoll(State *s) {
  int got = 0;
  if (T == 0) while ((got = atomicAdd(s->flags, 0)) == 0) {}
  if (T == 9) atomicExch(s->flags, 7);
  report(s, __shfl(got, 0) == (T < warpSize ? 7 : 0));
}

__global__ void barriersInTwoLoops(State *s) {
  __shared__ int box;
  int sum = 0;
  if (T == 3) for (int i = 0; i < 4 + s->lock; i++) { box = i; __syncthreads(); __syncthreads(); sum += i; }
  else for (int i = 0; i < 4; i++) { __syncthreads(); sum += box; __syncthreads(); }
  report(s, sum == 6);
}

// A retried swap is no lock, also in a shape that the compiler does not know.
__global__ void plainVoteAfterRetries(State *s) {
  volatile int seen = 0;
  for (int old; old = seen, (seen = atomicCAS(&s->total, old, old + 1)) != old;) {}
  report(s, __popcll(__ballot(s->cells[threadIdx.x] == 0)) == warpSize);
}

int main() {
  RUN(plainVoteAfterRetries, 128);
  RUN(consecutiveIfs, 128);
  RUN(staggeredMasks, 128);
  RUN(shuffleInsideLock, 128);
  RUN(plainVotesAndLocks, 128);
  RUN(plainShuffleInsideTicket, 128);
  RUN(plainShuffleInsideOwnLocks, 128);
  RUN(plainShuffleAfterPoll, 128);
  RUN(barriersInTwoLoops, 128);
  return finish();
}
