// clang's ext_vector_type for g++, with its size and alignment. The host rewriter leaves this file
// out where nothing needs it.
#pragma once

#include <initializer_list>

constexpr int __gpucc_vector_slots(int length) { return length <= 1 ? 1 : 2 * __gpucc_vector_slots((length + 1) / 2); }

template <class T, int Slots> struct __gpucc_components {
  union {
    T __elements[Slots];
    struct {
      T x, y, z, w;
    };
  };
};
template <class T> struct __gpucc_components<T, 2> {
  union {
    T __elements[2];
    struct {
      T x, y;
    };
  };
};
template <class T> struct __gpucc_components<T, 1> {
  union {
    T __elements[1];
    T x;
  };
};

template <class T, int N>
struct alignas(sizeof(T) * __gpucc_vector_slots(N)) __gpucc_vector : __gpucc_components<T, __gpucc_vector_slots(N)> {
  typedef __gpucc_components<T, __gpucc_vector_slots(N)> __Base;
  typedef __gpucc_vector __Self;
  __gpucc_vector() = default;
  // Braces give the first elements, and a scalar gives all.
  constexpr __gpucc_vector(std::initializer_list<T> values) : __Base{} {
    for (unsigned i = 0; i < values.size(); i++) this->__elements[i] = values.begin()[i];
  }
  constexpr __gpucc_vector(T all) : __Base{} {
    for (int i = 0; i < N; i++) this->__elements[i] = all;
  }
  constexpr T &operator[](int i) { return this->__elements[i]; }
  constexpr const T &operator[](int i) const { return this->__elements[i]; }

#define __GPUCC_OPERATOR(op)                                                  \
  constexpr __Self &operator op##=(__Self other) {                            \
    for (int i = 0; i < N; i++) (*this)[i] = T((*this)[i] op other[i]);       \
    return *this;                                                             \
  }                                                                           \
  friend constexpr __Self operator op(__Self left, __Self right) { return left op##= right; }
  __GPUCC_OPERATOR(+) __GPUCC_OPERATOR(-) __GPUCC_OPERATOR(*) __GPUCC_OPERATOR(/) __GPUCC_OPERATOR(%)
  __GPUCC_OPERATOR(&) __GPUCC_OPERATOR(|) __GPUCC_OPERATOR(^) __GPUCC_OPERATOR(<<) __GPUCC_OPERATOR(>>)
#undef __GPUCC_OPERATOR
  constexpr __Self operator-() const { return *this * T(-1); }
  constexpr __Self operator~() const { return *this ^ T(-1); }
};
