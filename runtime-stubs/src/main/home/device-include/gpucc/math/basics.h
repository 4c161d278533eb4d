// What the math functions are built from. Each is written once, as a template on float and double.
// Nothing here is contracted or reordered: every fma is explicit.
#pragma once
#include <gpucc/math/names.h>

namespace __gpucc {

#define __GPUCC_BASICS(T, f, Bits)                                                   \
  inline T fabs(T x) { return __builtin_fabs##f(x); }                                \
  inline T sqrt(T x) { return __builtin_sqrt##f(x); }                                \
  inline T floor(T x) { return __builtin_floor##f(x); }                              \
  inline T ceil(T x) { return __builtin_ceil##f(x); }                                \
  inline T trunc(T x) { return __builtin_trunc##f(x); }                              \
  inline T rint(T x) { return __builtin_rint##f(x); }                                \
  inline T fmin(T x, T y) { return __builtin_fmin##f(x, y); }                        \
  inline T fmax(T x, T y) { return __builtin_fmax##f(x, y); }                        \
  inline T copysign(T x, T y) { return __builtin_copysign##f(x, y); }                \
  inline T fma(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                  \
  inline T scale(T x, int e) { return __builtin_ldexp##f(x, e); }                    \
  inline T mantissa(T x) { return __builtin_amdgcn_frexp_mant##f(x); }               \
  inline int exponent(T x) { return __builtin_amdgcn_frexp_exp##f(x); }              \
  inline bool finite(T x) { return __builtin_fabs##f(x) < __builtin_inf##f(); }      \
  inline bool negative(T x) { return __builtin_bit_cast(Bits, x) < 0; }              \
  inline T step(T x, bool up) {                                                      \
    if (x == 0) return copysign(__builtin_bit_cast(T, (Bits)1), up ? T(1) : T(-1));  \
    return __builtin_bit_cast(T, __builtin_bit_cast(Bits, x) + (up == (x > 0) ? 1 : -1)); \
  }
__GPUCC_BASICS(float, f, int)
__GPUCC_BASICS(double, , long)

template <class T> T pick(float single, double twice) { return sizeof(T) == 4 ? (T)single : (T)twice; }
template <class T> T infinity() { return __builtin_inff(); }
template <class T> T not_a_number() { return __builtin_nanf(""); }

inline float rsqrt(float x) {
  bool tiny = x < 0x1p-126f;
  return scale(__builtin_amdgcn_rsqf(scale(x, tiny ? 24 : 0)), tiny ? 12 : 0);
}
inline double rsqrt(double x) {
  double r = __builtin_amdgcn_rsq(x), error = fma(-(x * r), r, 1.0);
  return x > 0 && finite(x) ? fma(r * error, fma(error, 0.375, 0.5), r) : r;
}

}

__GPUCC_UNARY(fabs) __GPUCC_UNARY(floor) __GPUCC_UNARY(ceil) __GPUCC_UNARY(trunc) __GPUCC_UNARY(rint)
__GPUCC_UNARY(sqrt)
__GPUCC_EXTRA(rsqrt)
__GPUCC_BINARY(fmin) __GPUCC_BINARY(fmax) __GPUCC_BINARY(copysign)

#define __GPUCC_FUSED(T, f) \
  inline T fma##f(T x, T y, T z) { return __gpucc::fma(x, y, z); }
__GPUCC_FOR_EACH_FORM(__GPUCC_FUSED)
template <class T, class U, class V, __GPUCC_IF_NUMBER(T), __GPUCC_IF_NUMBER(U), __GPUCC_IF_NUMBER(V)>
double fma(T x, U y, V z) {
  return __builtin_fma(x, y, z);
}
__GPUCC_IN_STD(fma)
