// What CUDA's keywords mean in the host compiler's view of a .cu or .hip file. The host compiler
// only preprocesses them: gpucc's host rewriter then acts on these attributes and removes them.
#pragma once

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))
// __noinline__ is no macro, because libstdc++ writes __attribute__((__noinline__)). The rewriter
// treats it as a keyword.

extern "C++" {

// A kernel's host body calls this with its arguments' addresses. gpucc reads the sizes from the
// mangled name, and redirects the call to that kernel's launch stub.
template <__SIZE_TYPE__... ArgumentSizes> void __gpucc_launch(void **arguments);

int __gpucc_dprintf(int, const char *, ...) __asm__("dprintf");

// The host body of a function that exists only on the device.
__attribute__((noreturn, cold)) inline void __gpucc_device_only(const char *function) {
  __gpucc_dprintf(2, "gpucc: host code called the __device__ function '%s'\n", function);
  __builtin_abort();
}

// How an extended lambda's closure holds the copy of a variable, which may be an array.
template <class T> struct __gpucc_stored {
  typedef T type;
  static const T &copy(const T &value) { return value; }
  template <class U> static U &open(U &value) { return value; }
};
template <class T, __SIZE_TYPE__ N> struct __gpucc_stored<T[N]> {
  struct __attribute__((may_alias)) type {
    T elements[N];
  };
  static const type &copy(const T (&value)[N]) { return reinterpret_cast<const type &>(value); }
  static T (&open(type &box))[N] { return box.elements; }
  static const T (&open(const type &box))[N] { return box.elements; }
};

template <class T> struct __gpucc_unqualified {
  typedef T type;
};
template <class T> struct __gpucc_unqualified<const T> {
  typedef T type;
};
}
