// What the code that gpucc's host rewriter writes into a .cu or .hip file refers to.
#pragma once

extern "C++" {

// A kernel's host body calls this with its arguments' addresses. gpucc reads the id of its
// definition and the arguments' sizes from the mangled name, and redirects the call to its launch stub.
template <__SIZE_TYPE__... IdAndSizes> void __gpucc_launch(void **arguments);

int __gpucc_dprintf(int, const char *, ...) __asm__("dprintf");

// The host body of a function that exists only on the device.
__attribute__((noreturn, cold)) inline void __gpucc_device_only(const char *function) {
  __gpucc_dprintf(2, "gpucc: host code called the __device__ function '%s'\n", function);
  __builtin_abort();
}

template <bool> struct __gpucc_enable {};
template <> struct __gpucc_enable<true> {
  typedef int type;
};

#if (!defined(__clang__) || defined(__GPUCC_POSES_AS_CLANG__)) && __GNUC__ < 13
// This g++ has no __bf16 on x86-64. A conversion rounds to the nearest, and ties to even.
struct __gpucc_bf16 {
  unsigned short __bits;
  __gpucc_bf16() = default;
  __gpucc_bf16(float value) {
    unsigned word;
    __builtin_memcpy(&word, &value, 4);
    __bits = (value != value ? word | 0x400000 : word + 0x7fff + (word >> 16 & 1)) >> 16;
  }
  operator float() const {
    unsigned word = (unsigned)__bits << 16;
    float value;
    __builtin_memcpy(&value, &word, 4);
    return value;
  }
};
#define __bf16 __gpucc_bf16
#endif

#include "host_vectors.h"
}
