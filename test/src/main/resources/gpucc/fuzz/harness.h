// Runs fuzzed cases, as CUDA or, built by g++, on the host. Each prints its id and a checksum.
#include <stdint.h>
#include <stdio.h>
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t i64;
struct Record { u32 a; u16 b; u8 c, d; u32 e[2]; };

// Three warps: a wave and a half of wave64.
constexpr u32 THREADS = 96, BLOCKS = 2, WORDS = 256;
typedef void Kernel(const u32 *in, u64 *out, u32 argument);

#ifdef __CUDACC__
#define THREAD threadIdx.x
#define BLOCK blockIdx.x
#define BARRIER() __syncthreads()
#define SHUFFLE(value, lane) __shfl_sync(~0u, u32(value), 31 & (lane))
#define BALLOT(condition) __ballot_sync(~0u, condition)
#else
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>
#define __global__
#define __device__
#define __shared__ static
#define __noinline__
// Each thread is a coroutine, and a barrier passes on to the next.
static u32 THREAD, BLOCK, lanes[THREADS];
static ucontext_t scheduler, contexts[THREADS];
static void BARRIER() { swapcontext(&contexts[THREAD], &scheduler); }
static u32 SHUFFLE(u32 value, u32 lane) {
  lanes[THREAD] = value;
  BARRIER();
  value = lanes[(THREAD & ~31) | (lane & 31)];
  BARRIER();
  return value;
}
static u32 BALLOT(bool condition) {
  lanes[THREAD] = condition;
  BARRIER();
  u32 mask = 0;
  for (u32 i = 0; i < 32; i++) mask |= lanes[(THREAD & ~31) | i] << i;
  BARRIER();
  return mask;
}
static void atomicAdd(u32 *at, u32 value) { *at += value; }
#endif

static __device__ u64 mix(u64 sum, u64 value) { return (sum ^ value ^ sum >> 31) * 0x100000001b3; }
static __device__ u32 bitsOf(float value) {
  u32 bits;
  __builtin_memcpy(&bits, &value, 4);
  return value != value ? 1 : bits;
}

template <class T> static __device__ T load(const u32 *words, u32 index) {
  T value;
  __builtin_memcpy(&value, (const T *)words + index % (32 / sizeof(T)), sizeof(T));
  return value;
}
template <class T> static __device__ void store(u32 *words, u32 index, T value) {
  __builtin_memcpy((T *)words + index % (32 / sizeof(T)), &value, sizeof(T));
}

// Eight words of global memory for each thread.
alignas(32) static __device__ u32 areas[BLOCKS * THREADS * 8];
static u32 inputs[WORDS];
static u64 outputs[BLOCKS * THREADS];

#ifdef __CUDACC__
static bool launch(Kernel *kernel, u32 blocks, u32 threads) {
  u32 *in;
  u64 *out;
  cudaMalloc(&in, sizeof inputs);
  cudaMalloc(&out, sizeof outputs);
  cudaMemcpy(in, inputs, sizeof inputs, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof outputs);
  u32 argument = inputs[0];
  void *arguments[] = {&in, &out, &argument};
  return cudaLaunchKernel((void *)kernel, blocks, threads, arguments, 0, 0) == cudaSuccess &&
         cudaMemcpy(outputs, out, sizeof outputs, cudaMemcpyDeviceToHost) == cudaSuccess;
}
#else
static Kernel *running;
static u32 alive;
static void body() {
  running(inputs, outputs, inputs[0]);
  alive--;
}
static bool launch(Kernel *kernel, u32 blocks, u32 threads) {
  static char stacks[THREADS][1 << 18];
  running = kernel;
  for (BLOCK = 0; BLOCK < blocks; BLOCK++) {
    for (u32 i = 0; i < threads; i++) {
      getcontext(&contexts[i]);
      contexts[i].uc_stack = {stacks[i], 0, sizeof stacks[i]};
      contexts[i].uc_link = &scheduler;
      makecontext(&contexts[i], body, 0);
    }
    for (alive = threads; alive;)
      for (THREAD = 0; THREAD < threads; THREAD++) swapcontext(&scheduler, &contexts[THREAD]);
  }
  return true;
}
#endif

static void run(long id, u32 seed, Kernel *kernel, bool parallel) {
#ifndef __CUDACC__
  // A case that runs long, as Csmith's may for ever, prints nothing and so is left out.
  if (fork() != 0) return (void)wait(nullptr);
  itimerval limit = {{0, 0}, {0, parallel ? 500000 : 8000}};
  setitimer(ITIMER_VIRTUAL, &limit, nullptr);
#endif
  u32 state = seed;
  for (u32 &word : inputs) word = (state = state * 1664525 + 1013904223) >> (state >> 27);
  if (launch(kernel, parallel ? BLOCKS : 1, parallel ? THREADS : 1)) {
    u64 sum = 0;
    for (u64 value : outputs) sum = (sum ^ value ^ sum >> 31) * 0x100000001b3;
    printf("%ld %016llx\n", id, (unsigned long long)sum);
    fflush(stdout);
  }
#ifndef __CUDACC__
  _exit(0);
#endif
}
