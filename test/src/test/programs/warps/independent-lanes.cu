// Lanes of one warp that wait for each other, or meet in different branches, as they may on Volta.
#include <cstdio>
#include <cuda/atomic>

struct Lock {
  int word;
  __device__ void lock() { while (atomicCAS(&word, 0, 1) != 0) {} __threadfence(); }
  __device__ void unlock() { __threadfence(); atomicExch(&word, 0); }
};
struct Guard {
  Lock &held;
  __device__ Guard(Lock &lock) : held(lock) { held.lock(); }
  __device__ ~Guard() { held.unlock(); }
};
struct State { Lock lock, locks[4]; unsigned next, serving; int count, flags[64], out[64]; };

__device__ __noinline__ void acquire(int *word) { while (atomicExch(word, 1)) __nanosleep(8); __threadfence(); }
__device__ __noinline__ void release(int *word) { __threadfence(); *(volatile int *)word = 0; }
__device__ void bump(int *count) { *(volatile int *)count = *(volatile int *)count + 1; }
__device__ bool tryLock(int *word) { return atomicCAS(word, 0, 1) == 0; }

__global__ void guarded(State *s) { Guard guard(s->lock); bump(&s->count); }
__global__ void outOfLine(State *s) { acquire(&s->lock.word); bump(&s->count); release(&s->lock.word); }
__global__ void tried(State *s) { while (!tryLock(&s->lock.word)) {} bump(&s->count); release(&s->lock.word); }
__global__ void ticket(State *s) {
  unsigned mine = atomicAdd(&s->next, 1);
  while (*(volatile unsigned *)&s->serving != mine) {}
  bump(&s->count);
  __threadfence();
  atomicAdd(&s->serving, 1);
}
__global__ void testFirst(State *s) {
  do { while (*(volatile int *)&s->lock.word) {} } while (atomicCAS(&s->lock.word, 0, 1));
  bump(&s->count);
  atomicExch(&s->lock.word, 0);
}
__global__ void twoLocks(State *s) {
  int a = threadIdx.x % 3;
  s->locks[a].lock();
  s->locks[3].lock();
  bump(&s->count);
  s->locks[3].unlock();
  s->locks[a].unlock();
}
__global__ void standard(State *s) {
  cuda::atomic_ref<int, cuda::thread_scope_device> word(s->lock.word);
  int expected = 0;
  while (!word.compare_exchange_weak(expected, 1, cuda::memory_order_acquire)) expected = 0;
  bump(&s->count);
  word.store(0, cuda::memory_order_release);
}
__global__ void semaphore(State *s) {
  for (int taken; (taken = *(volatile int *)s->flags) == 3 || atomicCAS(s->flags, taken, taken + 1) != taken;) {}
  atomicAdd(&s->count, 1);
  atomicSub(s->flags, 1);
}
__device__ void lockBit(int *word) {
  for (int seen = 0, free; free = seen & ~1, (seen = atomicCAS(word, free, free | 1)) != free;) {}
}
__global__ void bitLock(State *s) { lockBit(s->flags); bump(&s->count); atomicAdd(s->flags, 1); }
__global__ void sharedLock(State *s) {
  __shared__ int word, count;
  if (threadIdx.x == 0) word = count = 0;
  __syncthreads();
  for (int round = 0; round < 3; round++) {
    while (atomicCAS(&word, 0, 1)) {}
    bump(&count);
    __threadfence_block();
    atomicExch(&word, 0);
  }
  __syncthreads();
  if (threadIdx.x == 0) s->count = count / 3;
}
__global__ void chain(State *s) {
  volatile int *flags = s->flags;
  if (threadIdx.x < 63) while (!flags[threadIdx.x + 1]) {}
  bump(&s->count);
  __threadfence();
  flags[threadIdx.x] = 1;
}
__global__ void producer(State *s) {
  volatile int *flag = s->flags;
  if (threadIdx.x != 5) { while (!*flag) {} } else { s->next = 1; __threadfence(); *flag = 1; }
  atomicAdd(&s->count, *(volatile unsigned *)&s->next);
}
__global__ void lateProducer(State *s) {
  volatile int *flag = s->flags;
  if (threadIdx.x % 2) while (!*flag) {}
  if (threadIdx.x == 0) *flag = 1;
  atomicAdd(&s->count, 1);
}
__global__ void warpLock(State *s) {
  if (threadIdx.x % 32 == 0) s->lock.lock();
  __syncwarp();
  int sum = 1;
  for (int step = 16; step; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) *(volatile int *)&s->count = *(volatile int *)&s->count + sum;
  __syncwarp();
  if (threadIdx.x % 32 == 0) s->lock.unlock();
}
__global__ void warpPipeline(State *s) {
  volatile int *flag = s->flags;
  if (threadIdx.x < 32) while (!*flag) {}
  int one = __shfl_sync(~0u, 1, 0);
  __syncwarp();
  if (threadIdx.x == 32) *flag = 1;
  atomicAdd(&s->count, one);
}
__global__ void pingPong(State *s) {
  volatile unsigned *turn = &s->serving;
  for (unsigned round = 0; round < 32; round++) {
    if (threadIdx.x == 0) { while (*turn != 2 * round) {} bump(&s->count); *turn = 2 * round + 1; }
    else if (threadIdx.x == 32) { while (*turn != 2 * round + 1) {} bump(&s->count); *turn = 2 * round + 2; }
  }
}
__global__ void shuffleInBranches(State *s) {
  int lane = threadIdx.x % 32, got;
  if (lane % 2) { got = __shfl_sync(~0u, lane * 3, 0); s->out[threadIdx.x] = got; got = got == 100; }
  else { got = __shfl_sync(~0u, lane + 100, 1); s->flags[threadIdx.x] = got; got = got == 3; }
  atomicAdd(&s->count, got);
}
__global__ void voteInBranches(State *s) {
  int lane = threadIdx.x % 32;
  if (lane < 10) s->out[threadIdx.x] = __ballot_sync(~0u, lane == 2) == 0x80000004u;
  else atomicAdd(&s->count, __ballot_sync(~0u, lane == 31) == 0x80000004u);
  atomicAdd(&s->count, s->out[threadIdx.x]);
}
__global__ void ownVotes(State *s) {
  int lane = threadIdx.x % 32;
  if (lane < 10) s->out[threadIdx.x] = __all_sync(0x3ff, lane < 20) && __ballot(lane % 8 == 2) == 4;
  else atomicAdd(&s->count, !__any_sync(~0x3ff, lane < 10) && __ballot(lane < 11) == 0x400);
  atomicAdd(&s->count, s->out[threadIdx.x]);
}
__global__ void syncInBranches(State *s) {
  __shared__ int box[64];
  int t = threadIdx.x, got;
  box[t] = -1;
  __syncthreads();
  if (t % 32 < 16) { box[t] = t; __syncwarp(); got = box[t + 16] == 2 * (t + 16); }
  else { box[t] = 2 * t; __syncwarp(); got = box[t - 16] == t - 16; }
  atomicAdd(&s->count, got);
}
__global__ void shuffleInLoops(State *s) {
  int lane = threadIdx.x % 32, sum = 0, rounds = 5 + s->next;
  if (lane % 2) { for (int i = 0; i < rounds; i++) sum += __shfl_xor_sync(~0u, i + lane, 1); sum = sum == 10 * 7 + 5 * (lane - 1); }
  else { for (int i = 0; i < 5; i++) sum += __shfl_xor_sync(~0u, 7 * i + lane, 1); sum = sum == 10 + 5 * (lane + 1); }
  atomicAdd(&s->count, sum);
}
__global__ void mixedMasks(State *s) {
  int lane = threadIdx.x % 32, sum = 1;
  double got;
  if (lane == 31) { atomicAdd(&s->count, 1); return; }
  if (lane < 16) {
    for (int step = 8 + s->next; step; step /= 2) sum += __shfl_xor_sync(0xffff, sum, step);
    got = __shfl_sync(~0u, sum + .5, 20) - 4;
    s->out[threadIdx.x] = __ballot_sync(~0u, lane == 1);
  } else {
    got = __shfl_sync(~0u, lane + .5, 3);
    for (int i = s->next; i < 1; i++) s->out[threadIdx.x] = __ballot_sync(~0u, lane == 17);
  }
  atomicAdd(&s->count, got == 16.5 && s->out[threadIdx.x] == 0x20002);
}
__global__ void syncInLoops(State *s) {
  __shared__ int box[64];
  int t = threadIdx.x, sum = 0, rounds = 3 + s->next;
  if (t % 2) for (int i = 0; i < rounds; i++) { box[t] = i; __syncwarp(); sum += box[t - 1]; __syncwarp(); }
  else for (int i = 0; i < rounds; i++) { box[t] = 2 * i; __syncwarp(); sum += 2 * box[t + 1]; __syncwarp(); }
  atomicAdd(&s->count, sum == 6);
}
__global__ void unusedResults(State *s) {
  int lane = threadIdx.x % 32;
  if (lane < 16) { __shfl_sync(~0u, lane * 2, 0); __ballot_sync(~0u, true); __any_sync(~0u, false); atomicAdd(&s->count, 1); }
  else { int got = __shfl_sync(~0u, 0, lane - 16); atomicAdd(&s->count, __ballot_sync(~0u, got == 6) == 0x8ffff && __any_sync(~0u, lane == 16)); }
}
__device__ __noinline__ int fromLeft(int value) { return __shfl_up_sync(~0u, value, 1); }
__device__ __noinline__ int fromRight(int value) { return __shfl_down_sync(~0u, value, 1); }
__global__ void shuffleInCalls(State *s) {
  int t = threadIdx.x;
  atomicAdd(&s->count, t % 2 ? fromLeft(t) == 2 * (t - 1) : fromRight(2 * t) == t + 1);
}
__global__ void matchInBranches(State *s) {
  int lane = threadIdx.x % 32;
  if (lane % 2) s->out[threadIdx.x] = __match_any_sync(~0u, lane / 4) == 15u << (lane & 28) && __reduce_add_sync(~0u, 1) == 48;
  else s->out[threadIdx.x] = __match_any_sync(~0u, lane >> 2) == 15u << (lane & 28) && __reduce_add_sync(~0u, 2) == 48;
  atomicAdd(&s->count, s->out[threadIdx.x]);
}
__global__ void absentLanes(State *s) {
  __shared__ int sum;
  int t = threadIdx.x, got = 0;
  if (t < 64 + s->next) {
    if (t < 2) sum = __shfl_xor_sync(~0u, 1, 1);
    __syncthreads();
    got = sum;
  } else {
    got = __shfl_sync(~0u, t, 0);
  }
  atomicAdd(&s->count, got);
}
__global__ void shuffleUnderLock(State *s) {
  int lane = threadIdx.x % 32;
  Guard guard(s->lock);
  if (__shfl_sync(__activemask(), lane, lane) == lane && __any_sync(1u << lane, 1)) bump(&s->count);
}
__global__ void barrierInBranches(State *s) {
  __shared__ int box[64];
  int t = threadIdx.x, got;
  box[t] = -1;
  __syncthreads();
  if (t < 32) { box[t] = t; __syncthreads(); got = box[t + 32] == 2 * (t + 32); }
  else { box[t] = 2 * t; __syncthreads(); got = box[t - 32] == t - 32; }
  atomicAdd(&s->count, got);
}

int main() {
#define CASE(kernel) {#kernel, kernel}
  struct { const char *name; void (*kernel)(State *); } cases[] = {
      CASE(guarded), CASE(outOfLine), CASE(tried), CASE(ticket), CASE(testFirst), CASE(twoLocks),
      CASE(standard), CASE(semaphore), CASE(bitLock), CASE(sharedLock),
      CASE(chain), CASE(producer), CASE(lateProducer),
      CASE(warpLock), CASE(warpPipeline), CASE(pingPong), CASE(shuffleInBranches),
      CASE(voteInBranches), CASE(ownVotes),
      CASE(syncInBranches), CASE(shuffleInLoops), CASE(mixedMasks), CASE(syncInLoops),
      CASE(unusedResults), CASE(matchInBranches), CASE(shuffleInCalls),
      CASE(absentLanes), CASE(shuffleUnderLock), CASE(barrierInBranches)};
  int failures = 0;
  for (auto &test : cases) {
    State *state, result = {};
    cudaMalloc(&state, sizeof(State));
    cudaMemset(state, 0, sizeof(State));
    test.kernel<<<1, 64>>>(state);
    cudaError_t error = cudaMemcpy(&result, state, sizeof(State), cudaMemcpyDeviceToHost);
    if (error == cudaSuccess && result.count == 64) continue;
    printf("%s: count %d, %s\n", test.name, result.count, cudaGetErrorName(error));
    fflush(stdout);
    cudaDeviceReset();
    failures++;
  }
  if (!failures) puts("PASS");
  return failures;
}
