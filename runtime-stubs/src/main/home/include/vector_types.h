/* CUDA's vector types: plain structures without operators. */
#ifndef __GPUCC_VECTOR_TYPES_H
#define __GPUCC_VECTOR_TYPES_H
#define __VECTOR_TYPES_H__

#include "gpucc/base.h"

#ifdef __cplusplus
#define __GPUCC_MAKER(V, parameters, ...) inline V make_##V parameters { V v = {__VA_ARGS__}; return v; }
#else
#define __GPUCC_MAKER(V, parameters, ...) \
  typedef struct V V;                     \
  static __inline__ V make_##V parameters { V v = {__VA_ARGS__}; return v; }
#endif

#define __GPUCC_VECTOR_CHAR signed char
#define __GPUCC_VECTORS(stem, T)                                                            \
  struct stem##1 { T x; };                                                                  \
  struct __align__(2 * sizeof(T)) stem##2 { T x, y; };                                      \
  struct stem##3 { T x, y, z; };                                                            \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) stem##4 { T x, y, z, w; };           \
  __GPUCC_MAKER(stem##1, (T x), x)                                                          \
  __GPUCC_MAKER(stem##2, (T x, T y), x, y)                                                  \
  __GPUCC_MAKER(stem##3, (T x, T y, T z), x, y, z)                                          \
  __GPUCC_MAKER(stem##4, (T x, T y, T z, T w), x, y, z, w)
#define __GPUCC_ALIGNED_VECTORS(stem, T)                        \
  struct __align__(16) stem##4_16a { T x, y, z, w; };           \
  struct __align__(32) stem##4_32a { T x, y, z, w; };           \
  __GPUCC_MAKER(stem##4_16a, (T x, T y, T z, T w), x, y, z, w)  \
  __GPUCC_MAKER(stem##4_32a, (T x, T y, T z, T w), x, y, z, w)

#include "gpucc/dim3.h"

#endif
