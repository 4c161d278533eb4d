// Runs programs that rely on independent thread scheduling, as CUDA or, built by g++, on the
// reference below. Each prints its id and a checksum.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
typedef uint32_t u32;
typedef uint64_t u64;
constexpr u32 MOST_THREADS = 128, MOST_POSTS = 8, LOCKS = 3, WORDS = 256, FULL = ~0u;

#ifdef __CUDACC__
#define INLINE static __device__ __forceinline__
#define PAUSE() void()
#define EXIT() asm volatile("exit;")
#define PART_SYNC(number, threads) asm volatile("barrier.sync %0, %1;" ::"n"(number), "n"(threads) : "memory")
#define PART_ARRIVE(number, threads) asm volatile("barrier.arrive %0, %1;" ::"n"(number), "n"(threads) : "memory")
#define PART_COUNT(result, number, threads, vote)                                    \
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %3, 0; barrier.red.popc.u32 %0, %1, %2, p; }" \
               : "=r"(result) : "n"(number), "n"(threads), "r"(u32(vote)) : "memory")
#else
// The reference knows nothing of lockstep: each thread is a coroutine, which runs until it waits or pauses.
#include <setjmp.h>
#include <ucontext.h>
#define INLINE static inline
#define __global__
#define __device__
#define __shared__ static
#define __noinline__
enum Wait { NOTHING, ENDED, BLOCK, PART, WARP_SYNC, SHUFFLE, VOTE, MATCH, REDUCE };
static struct Coroutine {
  jmp_buf place;
  Wait wait;
  u32 key, value, met, values[32], votes;
} all[MOST_THREADS], *self;
static struct { u32 x, y; } threadIdx, blockDim, blockIdx;
static struct { u32 threads, votes; } parts[16];
static jmp_buf scheduler;
static u32 threads;
static bool undefined;

static u32 ownLane() { return (self - all) % 32; }
static void PAUSE() {
  if (!_setjmp(self->place)) _longjmp(scheduler, 1);
}
static void await(Wait wait, u32 key, u32 value) {
  undefined |= wait >= WARP_SYNC && !(key >> ownLane() & 1);
  self->wait = wait, self->key = key, self->value = value;
  PAUSE();
}
static void EXIT() { await(ENDED, 0, 0); }

// Lets a waiting thread's group go if all of it has arrived or ended.
static void release(u32 id) {
  Wait wait = all[id].wait;
  u32 key = all[id].key, first = wait == BLOCK ? 0 : id & ~31, end = wait == BLOCK ? threads : first + 32;
  u32 met = 0, votes = 0, values[32] = {};
  auto isMember = [&](u32 i) { return i < threads && all[i].wait != ENDED && (wait == BLOCK || key >> i % 32 & 1); };
  for (u32 i = first; i < end; i++) {
    if (!isMember(i)) continue;
    if (all[i].wait != wait || all[i].key != key) return;
    met |= 1u << i % 32, values[i % 32] = all[i].value, votes += all[i].value != 0;
  }
  for (u32 i = first; i < end; i++) {
    if (!isMember(i)) continue;
    all[i].wait = NOTHING, all[i].met = met, all[i].votes = votes;
    memcpy(all[i].values, values, sizeof values);
  }
}
static u32 lanesWith(Wait wait, u32 mask, u32 value, u32 wanted) {
  await(wait, mask, value);
  u32 lanes = 0;
  for (u32 i = 0; i < 32; i++) lanes |= u32(self->values[i] == wanted) << i;
  return lanes & self->met;
}
static void __syncwarp(u32 mask) { await(WARP_SYNC, mask, 0); }
static u32 __ballot_sync(u32 mask, bool vote) { return lanesWith(VOTE, mask, vote, true); }
static bool __any_sync(u32 mask, bool vote) { return __ballot_sync(mask, vote) != 0; }
static bool __all_sync(u32 mask, bool vote) { return lanesWith(VOTE, mask, vote, false) == 0; }
static u32 __match_any_sync(u32 mask, u32 value) { return lanesWith(MATCH, mask, value, value); }
static u32 __reduce_add_sync(u32 mask, u32 value) {
  await(REDUCE, mask, value);
  u32 sum = 0;
  for (u32 one : self->values) sum += one;
  return sum;
}
static u32 __shfl_sync(u32 mask, u32 value, u32 lane) {
  await(SHUFFLE, mask, value);
  undefined |= !(self->met >> lane % 32 & 1);
  return self->values[lane % 32];
}
static u32 __shfl_xor_sync(u32 mask, u32 value, u32 flip) { return __shfl_sync(mask, value, ownLane() ^ flip); }
static u32 __shfl_down_sync(u32 mask, u32 value, u32 by) { return __shfl_sync(mask, value, ownLane() + (ownLane() + by < 32 ? by : 0)); }
static u32 __activemask() { return 1u << ownLane(); }
static void __syncthreads() { await(BLOCK, 0, 0); }
static u32 __syncthreads_count(bool vote) { return await(BLOCK, 1, vote), self->votes; }
static u32 arrive(u32 number, u32 count, bool vote, bool waits) {
  if (waits) self->wait = PART, self->key = number;
  parts[number].votes += vote;
  if (++parts[number].threads == count) {
    for (Coroutine &one : all) {
      if (one.wait == PART && one.key == number) one.wait = NOTHING, one.votes = parts[number].votes;
    }
    parts[number] = {};
  }
  PAUSE();
  return self->votes;
}
#define PART_SYNC(number, threads) arrive(number, threads, false, true)
#define PART_ARRIVE(number, threads) arrive(number, threads, false, false)
#define PART_COUNT(result, number, threads, vote) (result = arrive(number, threads, vote, true))
static void __threadfence() { PAUSE(); }
static u32 atomicExch(u32 *at, u32 value) {
  PAUSE();
  u32 old = *at;
  return *at = value, old;
}
static u32 atomicAdd(u32 *at, u32 value) { return PAUSE(), (*at += value) - value; }
static u32 atomicCAS(u32 *at, u32 expected, u32 value) { return PAUSE(), *at == expected ? (*at = value, expected) : *at; }
static u32 __ffs(u32 bits) { return __builtin_ffs(bits); }
static u32 __popc(u32 bits) { return __builtin_popcount(bits); }
#endif

template <u32 X, u32 Y> struct Shape {};

// What threads tell each other. It lies in shared or in global memory.
struct Board {
  u32 cells[MOST_THREADS], posts[MOST_THREADS], locks[LOCKS], tickets, served;
};
struct Memory {
  Board board;
  u32 in[WORDS], mail[MOST_THREADS][MOST_POSTS];
  u32 out[MOST_THREADS], totals[LOCKS + 1];
};
struct Thread {
  Memory *memory;
  Board *board;
  u32 argument, threads, id, lane, v, team, exchanges, posts;
};

INLINE void mix(Thread &t, u32 value) { t.v = (t.v ^ t.v >> 15) * 0x2c1b3c6d + value; }
INLINE u32 poll(u32 *at) { return PAUSE(), *(volatile u32 *)at; }
INLINE u32 nextIn(u32 mask, u32 lane) { return __ffs(mask & ~1u << lane ? mask & ~1u << lane : mask) - 1; }

// A thread that has ended offers nothing, so each offer says which exchange it is for.
INLINE void offer(Thread &t) { t.board->cells[t.id] = t.v << 8 | (t.exchanges & 255); }
INLINE void accept(Thread &t, u32 from) {
  u32 cell = t.board->cells[from];
  mix(t, (cell & 255) == (t.exchanges & 255) ? cell : 0);
}
INLINE void post(Thread &t) {
  if (t.posts < MOST_POSTS) t.memory->mail[t.id][t.posts] = t.v;
  __threadfence();
  atomicExch(t.board->posts + t.id, ++t.posts);
}
INLINE void collect(Thread &t, u32 from, u32 posts) {
  __threadfence();
  if (posts <= MOST_POSTS) mix(t, t.memory->mail[from][posts - 1]);
}
INLINE void addTo(u32 *total, u32 value) {
  __threadfence();
  u32 sum = *total + value;
  PAUSE();
  *total = sum;
  __threadfence();
}

static Memory memory;

#ifdef __CUDACC__
template <u32 X, u32 Y> static bool launch(void (*kernel)(Shape<X, Y>, Memory *, u32), u32 argument) {
  static Memory *device;
  if (!device) cudaMalloc(&device, sizeof memory);
  cudaMemcpy(device, &memory, sizeof memory, cudaMemcpyHostToDevice);
  Shape<X, Y> shape;
  void *arguments[] = {&shape, &device, &argument};
  return cudaLaunchKernel((void *)kernel, 1, dim3(X, Y), arguments, 0, 0) == cudaSuccess &&
         cudaMemcpy(&memory, device, sizeof memory, cudaMemcpyDeviceToHost) == cudaSuccess;
}
#else
enum Schedule { UPWARDS, DOWNWARDS, AT_RANDOM, SCHEDULES };
static void (*body)();

static void resume(u32 id) {
  self = all + id, threadIdx = {id % blockDim.x, id / blockDim.x};
  if (!_setjmp(scheduler)) _longjmp(self->place, 1);
}
static void start(u32 id) {
  static char stacks[MOST_THREADS][1 << 16];
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {stacks[id], 0, sizeof stacks[id]};
  makecontext(&context, [] { PAUSE(), body(), EXIT(); }, 0);
  self = all + id, self->wait = NOTHING;
  if (!_setjmp(scheduler)) setcontext(&context);
}

// False if the threads never end. The random schedule lets some run far ahead.
static bool runThreads(Schedule schedule, u32 random) {
  memset(parts, 0, sizeof parts);
  for (u32 id = 0; id < threads; id++) start(id);
  for (u32 turn = 0, ended = 0; ended < threads; turn++) {
    if (turn == 20000000) return false;
    random = random * 1664525 + 1013904223;
    u32 id = (schedule == UPWARDS ? turn : schedule == DOWNWARDS ? ~turn : random >> 16) % threads;
    for (u32 steps = schedule == AT_RANDOM ? 1 << (random >> 8) % 4 : 1; steps > 0; steps--) {
      if (all[id].wait >= BLOCK && all[id].wait != PART) release(id);
      if (all[id].wait != NOTHING) break;
      resume(id);
      ended += all[id].wait == ENDED;
    }
  }
  return true;
}

// False unless every schedule gives the same, defined result.
template <u32 X, u32 Y> static bool launch(void (*kernel)(Shape<X, Y>, Memory *, u32), u32 argument) {
  static auto running = kernel;
  static u32 given;
  static Memory before, first;
  running = kernel, given = argument, before = memory, undefined = false;
  body = [] { running({}, &memory, given); };
  blockDim = {X, Y}, threads = X * Y;
  for (int schedule = 0; schedule < SCHEDULES; schedule++) {
    memory = before;
    if (!runThreads(Schedule(schedule), argument) || undefined) return false;
    if (schedule == 0) first = memory;
    if (memcmp(first.out, memory.out, sizeof first.out) || memcmp(first.totals, memory.totals, sizeof first.totals)) return false;
  }
  return true;
}
#endif

template <class Kernel> static void run(long id, u32 seed, Kernel *kernel, bool) {
  memory = {};
  for (u32 &word : memory.in) word = (seed = seed * 1664525 + 1013904223) >> 8;
  if (!launch(kernel, memory.in[0])) return;
  u64 sum = 0;
  for (u32 value : memory.out) sum = (sum ^ value ^ sum >> 31) * 0x100000001b3;
  for (u32 value : memory.totals) sum = (sum ^ value ^ sum >> 31) * 0x100000001b3;
  printf("%ld %016llx\n", id, (unsigned long long)sum);
  fflush(stdout);
}
