// Sizes and offsets, in the global namespace and in std.
#ifndef __GPUCC_STD_STDDEF_H
#define __GPUCC_STD_STDDEF_H

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef decltype(nullptr) nullptr_t;
typedef struct __attribute__((aligned(16))) {
  long long __words[4];
} max_align_t;
#ifdef __GPUCC__
typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;
#endif

// Tells the analyser whose rules decide if a base's tail padding is reused.
#if defined(__GPUCC_HOST_IS_CLANG__)
enum { __gpucc_layout_of_clang };
#elif __cplusplus > 201703L
enum { __gpucc_layout_of_cxx20 };
#endif

namespace std {
using ::max_align_t;
using ::nullptr_t;
using ::ptrdiff_t;
using ::size_t;
}

#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
