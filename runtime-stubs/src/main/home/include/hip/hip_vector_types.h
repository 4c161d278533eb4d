/* HIP's vector types: one class template with constructors and element-wise operators. */
#ifndef __cplusplus
#include "../vector_types.h"
#elif !defined(__GPUCC_VECTOR_TYPES_H)
#define __GPUCC_VECTOR_TYPES_H

#include "../gpucc/base.h"

extern "C++" {

template <class T, unsigned __N> struct HIP_vector_type;

/* The constructors are templates so that braces may narrow, as with ROCm's types. */
template <class T> struct HIP_vector_type<T, 1> {
  typedef T value_type;
  T x;
  HIP_vector_type() = default;
  constexpr HIP_vector_type(T a) : x(a) {}
};

template <class T> struct __align__(2 * sizeof(T)) HIP_vector_type<T, 2> {
  typedef T value_type;
  T x, y;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T a) : x(a), y(a) {}
  template <class __A, class __B> constexpr HIP_vector_type(__A a, __B b) : x(a), y(b) {}
};

template <class T> struct HIP_vector_type<T, 3> {
  typedef T value_type;
  T x, y, z;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T a) : x(a), y(a), z(a) {}
  template <class __A, class __B, class __C> constexpr HIP_vector_type(__A a, __B b, __C c) : x(a), y(b), z(c) {}
};

template <class T> struct __align__(4 * sizeof(T)) HIP_vector_type<T, 4> {
  typedef T value_type;
  T x, y, z, w;
  HIP_vector_type() = default;
  constexpr explicit HIP_vector_type(T a) : x(a), y(a), z(a), w(a) {}
  template <class __A, class __B, class __C, class __D>
  constexpr HIP_vector_type(__A a, __B b, __C c, __D d) : x(a), y(b), z(c), w(d) {}
};

#define __GPUCC_VECTOR_CHAR char
/* The makers are templates so that only the types in use are instantiated. */
#define __GPUCC_VECTORS(stem, T)                                                              \
  typedef HIP_vector_type<T, 1> stem##1;                                                      \
  typedef HIP_vector_type<T, 2> stem##2;                                                      \
  typedef HIP_vector_type<T, 3> stem##3;                                                      \
  typedef HIP_vector_type<T, 4> stem##4;                                                      \
  template <class __V = stem##1> constexpr __V make_##stem##1(T x) { return __V(x); }               \
  template <class __V = stem##2> constexpr __V make_##stem##2(T x, T y) { return __V(x, y); }       \
  template <class __V = stem##3> constexpr __V make_##stem##3(T x, T y, T z) { return __V(x, y, z); } \
  template <class __V = stem##4> constexpr __V make_##stem##4(T x, T y, T z, T w) { return __V(x, y, z, w); }

#define __GPUCC_VECTOR_OPERATORS
#include "../gpucc/dim3.h"
}

#endif
