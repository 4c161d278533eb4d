// Expectations about runtime calls. These programs must pass on the emulator and on ROCm alike.
#pragma once
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

#include "../library/check.h"

#ifdef __HIP__
#define LAST_ERROR hipGetLastError
#else
#define LAST_ERROR cudaGetLastError
#endif

// The call gives that error, and leaves it as the last one.
#define FAILS(error, ...) \
  do { \
    int got_ = (__VA_ARGS__), last_ = LAST_ERROR(); \
    if ((got_ != (error) || last_ != got_) && failures++ < 20) \
      printf("%s:%d: %s gave %d, and the last error is %d\n", __FILE__, __LINE__, #__VA_ARGS__, got_, last_); \
  } while (0)
#define OK(...) FAILS(0, __VA_ARGS__)

static __global__ void add(int *value, int amount) { atomicAdd(value, amount); }

static __global__ void wait_for(volatile int *flag) {
  while (!*flag) {}
}
