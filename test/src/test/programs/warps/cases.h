// Runs kernels in which every thread reports whether it saw what it should.
#pragma once
#include <cstdio>
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#define API(name) hip##name
#else
#define API(name) cuda##name
#endif

struct State {
  int right, lock, total, flags[256], cells[256];
  int *pointers[2];
};

__device__ inline void report(State *s, bool isRight) { atomicAdd(&s->right, isRight); }

inline int failures;

inline void run(const char *name, void (*kernel)(State *), dim3 block) {
  State *state, result = {};
  API(Malloc)(&state, sizeof result);
  result.pointers[0] = result.pointers[1] = state->flags;
  API(Memcpy)(state, &result, sizeof result, API(MemcpyHostToDevice));
  void *arguments[] = {&state};
  API(LaunchKernel)((void *)kernel, 1, block, arguments, 0, 0);
  auto error = API(Memcpy)(&result, state, sizeof result, API(MemcpyDeviceToHost));
  if (error == API(Success) && result.right == int(block.x * block.y * block.z)) return;
  printf("%s: %d right, %s\n", name, result.right, API(GetErrorName)(error));
  fflush(stdout);
  API(DeviceReset)();
  failures++;
}
#define RUN(kernel, ...) run(#kernel, kernel, dim3(__VA_ARGS__))

inline int finish() {
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
