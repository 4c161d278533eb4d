// What the code that gpucc's host rewriter writes into a .cu or .hip file refers to.
#pragma once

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
