// A kernel that fails says why, and its error sticks until a reset. printf keeps launches asynchronous.
#include <unistd.h>

#include <cassert>
#include <string>

#include "api.h"

// What is written to a file descriptor while `action` runs.
template <class Action> std::string written_to(int descriptor, Action action) {
  FILE *file = tmpfile();
  int saved = dup(descriptor);
  fflush(nullptr);
  dup2(fileno(file), descriptor);
  action();
  fflush(nullptr);
  dup2(saved, descriptor);
  std::string text(lseek(fileno(file), 0, SEEK_END), 0);
  return pread(fileno(file), text.data(), text.size(), 0) < 0 ? "" : text;
}

__global__ void assert_small(int limit) { assert(threadIdx.x < limit); }
__global__ void trap() { __trap(); }

__device__ __noinline__ int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 64];
}
__global__ void recurse(int depth, int *out) { *out = descend(depth); }

template <class Launch> void expect_failure(cudaError_t error, const char *message, Launch launch) {
  int *memory;
  bool called = false;
  OK(cudaMalloc(&memory, sizeof(int)));
  std::string text = written_to(STDERR_FILENO, [&] {
    launch(memory);
    cudaLaunchHostFunc(0, [](void *called) { *(bool *)called = true; }, &called);
    EXPECT(cudaDeviceSynchronize() == error);
  });
  EXPECT(text.find(message) != text.npos && !called);
  EXPECT(cudaGetLastError() == error && cudaGetLastError() == error && cudaMalloc(&memory, 4) == error);
  OK(cudaDeviceReset());
}

__global__ void count_to(int limit, volatile int *flag) {
  for (int i = 0; i < limit; i++) printf("%d %s %.1f\n", i, "of", (double)limit);
  while (!*flag) {}
}

// Several rounds go round the smallest buffer.
void test_printf() {
  int *flag;
  OK(cudaMallocHost(&flag, sizeof(int)));
  OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1));
  std::string expected, text = written_to(STDOUT_FILENO, [&] {
    for (int round = 0; round < 4; round++) {
      *flag = 0;
      count_to<<<1, 1>>>(700, flag);
      EXPECT(cudaStreamQuery(0) == cudaErrorNotReady);
      *(volatile int *)flag = 1;
      OK(cudaStreamSynchronize(0));
    }
  });
  for (int i = 0; i < 4 * 700; i++) expected += std::to_string(i % 700) + " of 700.0\n";
  EXPECT(text == expected);
}

int main() {
  expect_failure(cudaErrorAssert, "thread: [70,0,0] Assertion `threadIdx.x < limit` failed", [](int *) { assert_small<<<1, 71>>>(70); });
  expect_failure(cudaErrorLaunchFailure, "a kernel trapped", [](int *) { trap<<<2, 100>>>(); });
  expect_failure(cudaErrorIllegalAddress, "overflowed its stack", [](int *out) { recurse<<<1, 1>>>(1000, out); });
  test_printf();
  return finish();
}
