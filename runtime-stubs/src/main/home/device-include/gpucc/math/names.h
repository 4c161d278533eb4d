// Macros that give a function of namespace __gpucc its C names, its C++ overloads and its place in std.
#pragma once

namespace __gpucc {
// Integer and mixed arguments compute in double. Other types must not match those overloads.
template <class T> struct Number {};
#define __GPUCC_NUMBER(T) template <> struct Number<T> { typedef double type; };
__GPUCC_NUMBER(bool)
__GPUCC_NUMBER(char)
__GPUCC_NUMBER(signed char)
__GPUCC_NUMBER(unsigned char)
__GPUCC_NUMBER(short)
__GPUCC_NUMBER(unsigned short)
__GPUCC_NUMBER(int)
__GPUCC_NUMBER(unsigned)
__GPUCC_NUMBER(long)
__GPUCC_NUMBER(unsigned long)
__GPUCC_NUMBER(long long)
__GPUCC_NUMBER(unsigned long long)
__GPUCC_NUMBER(float)
__GPUCC_NUMBER(double)
}
#define __GPUCC_IF_NUMBER(T) class = typename __gpucc::Number<T>::type

#define __GPUCC_UNARY_AS(name, single)                       \
  inline double name(double x) { return __gpucc::name(x); }  \
  inline float name(float x) { return single(x); }           \
  inline float name##f(float x) { return single(x); }        \
  template <class T, __GPUCC_IF_NUMBER(T)> double name(T x) { return __gpucc::name((double)x); }
#define __GPUCC_BINARY_AS(name, single)                                  \
  inline double name(double x, double y) { return __gpucc::name(x, y); } \
  inline float name(float x, float y) { return single(x, y); }           \
  inline float name##f(float x, float y) { return single(x, y); }        \
  template <class T, class U, __GPUCC_IF_NUMBER(T), __GPUCC_IF_NUMBER(U)> \
  double name(T x, U y) { return __gpucc::name((double)x, (double)y); }
#ifdef __OPENCL_C_VERSION__
#define __GPUCC_USING(name)
#else
#define __GPUCC_USING(name) namespace std { using ::name; }
#endif
#define __GPUCC_IN_STD(name) __GPUCC_USING(name) __GPUCC_USING(name##f)

// Defines the functions of another signature for each type and suffix of the name.
#define __GPUCC_FOR_EACH_FORM(define) define(double, ) define(float, ) define(float, f)

#ifdef __GPUCC_FAST_MATH__
#define __GPUCC_SINGLE(name) __##name##f
#else
#define __GPUCC_SINGLE(name) __gpucc::name
#endif
#define __GPUCC_EXTRA(name) __GPUCC_UNARY_AS(name, __gpucc::name)
#define __GPUCC_UNARY(name) __GPUCC_EXTRA(name) __GPUCC_IN_STD(name)
#define __GPUCC_WITH_FAST(name) __GPUCC_UNARY_AS(name, __GPUCC_SINGLE(name)) __GPUCC_IN_STD(name)
#define __GPUCC_BINARY(name) __GPUCC_BINARY_AS(name, __gpucc::name) __GPUCC_IN_STD(name)
