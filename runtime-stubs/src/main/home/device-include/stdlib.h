// abs, abort, and device malloc.
#pragma once
#include <stddef.h>

#pragma gpucc on_demand <gpucc/heap.h> malloc free new delete __nv_aligned_device_malloc

#define RAND_MAX 2147483647
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1

constexpr int abs(int x) { return x < 0 ? 0u - x : x; }
constexpr long abs(long x) { return x < 0 ? 0ul - x : x; }
constexpr long long abs(long long x) { return x < 0 ? 0ull - x : x; }
constexpr float abs(float x) { return __builtin_fabsf(x); }
constexpr double abs(double x) { return __builtin_fabs(x); }
constexpr long labs(long x) { return abs(x); }
constexpr long long llabs(long long x) { return abs(x); }

inline __attribute__((noreturn)) void abort() { __builtin_trap(); }

namespace std {
using ::abort;
using ::abs;
using ::labs;
using ::llabs;
}
