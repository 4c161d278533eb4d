// Arithmetic and conversions with a stated rounding. A directed result is
// the nearest one, moved by one step when the sign of the exact remainder asks for it.
#pragma once
#include <gpucc/math/pairs.h>

namespace __gpucc {

enum class Rounding { rn, rz, ru, rd };

// `remainder` has the sign of the exact value minus `nearest`. It is NaN for special operands.
template <class T, class R> T directed(Rounding mode, T nearest, R remainder) {
  bool up = remainder > 0 && (mode == Rounding::ru || (mode == Rounding::rz && nearest < 0));
  bool down = remainder < 0 && (mode == Rounding::rd || (mode == Rounding::rz && nearest > 0));
  return up || down ? step(nearest, up) : nearest;
}

template <class T> T add(Rounding mode, T a, T b) {
  Pair<T> sum = exact_sum(a, b);
  if (mode == Rounding::rd && sum.hi == 0) return -(-a - b);
  bool overflow = !finite(sum.hi) && finite(a) && finite(b);
  return directed(mode, sum.hi, overflow ? -sum.hi : sum.lo);
}

// The remainders below are those of the operands' mantissas, so they cannot underflow.
template <class T> T multiply(Rounding mode, T a, T b) {
  T r = a * b;
  return directed(mode, r, fma(mantissa(a), mantissa(b), -scale(r, -exponent(a) - exponent(b))));
}

template <class T> T divide(Rounding mode, T a, T b) {
  T r = a / b;
  return directed(mode, r, fma(-scale(r, exponent(b) - exponent(a)), mantissa(b), mantissa(a)) * mantissa(b));
}

template <class T> T root(Rounding mode, T a) {
  T r = sqrt(a);
  return directed(mode, r, fma(-mantissa(r), mantissa(r), scale(a, -2 * exponent(r))));
}

template <class T> T fused(Rounding mode, T a, T b, T c) {
  T r = fma(a, b, c);
  if (mode == Rounding::rn || !finite(a) || !finite(b) || !finite(c)) return r;
  if (a == 0 || b == 0) return add(mode, a * b, c);
  if (!finite(r)) return directed(mode, r, -r);
  const int far = sizeof(T) == 4 ? 72 : 160;
  int e = exponent(a) + exponent(b), gap = exponent(c) - e;
  Pair<T> product = exact_product(mantissa(a), mantissa(b));
  if (c != 0 && gap > far) return directed(mode, r, product.hi);
  Pair<T> small = exact_sum(scale(mantissa(c), gap < -far ? -far : gap), product.lo);
  Pair<T> large = exact_sum(product.hi, small.hi);
  T remainder = ((large.hi - scale(r, -e)) + large.lo) + small.lo;
  if (mode == Rounding::rd && r == 0 && remainder == 0) return -T(0);
  return directed(mode, r, remainder);
}

template <class T, class I> T from_integer(Rounding mode, I value) {
  T r = (T)value;
  if constexpr (sizeof(I) == 4) return directed(mode, r, (double)value - r);
  else return directed(mode, r, ((double)(value >> 32) * 0x1p32 - r) + (unsigned)value);
}

// Leaves rounding toward zero to the conversion that follows.
template <class T> T whole(Rounding mode, T x) {
  return mode == Rounding::rn ? rint(x) : mode == Rounding::ru ? ceil(x) : mode == Rounding::rd ? floor(x) : x;
}

// These saturate. NaN gives 0, but in CUDA only the top bit where either type has 64 bits.
template <class I, class T> I unless_nan(T x, I value) {
#ifdef __CUDACC__
  return x == x ? value : (I)(1ull << (8 * sizeof(I) - 1));
#else
  return value;
#endif
}
inline int to_int(float x) { return __builtin_gpucc_saturate_intf(x); }
inline int to_int(double x) { return unless_nan<int>(x, __builtin_gpucc_saturate_int(x)); }
inline unsigned to_uint(float x) { return __builtin_gpucc_saturate_uintf(x); }
inline unsigned to_uint(double x) { return unless_nan<unsigned>(x, __builtin_gpucc_saturate_uint(x)); }
#ifdef __CUDACC__
template <class T> long long to_ll(T x) { return x; }
template <class T> unsigned long long to_ull(T x) { return x; }
#else
template <class T> long long to_ll(T x) {
  return x >= T(0x1p63) ? ~0ull >> 1 : x == x ? (long long)fmax(x, T(-0x1p63)) : 0;
}
template <class T> unsigned long long to_ull(T x) { return x >= T(0x1p64) ? ~0ull : (unsigned long long)fmax(x, T(0)); }
#endif

}

#define __GPUCC_ARITHMETIC(m, T, p, fma)                                                           \
  inline T __##p##add_##m(T a, T b) { return __gpucc::add(__gpucc::Rounding::m, a, b); }           \
  inline T __##p##sub_##m(T a, T b) { return __gpucc::add(__gpucc::Rounding::m, a, -b); }          \
  inline T __##p##mul_##m(T a, T b) { return __gpucc::multiply(__gpucc::Rounding::m, a, b); }      \
  inline T __##p##div_##m(T a, T b) { return __gpucc::divide(__gpucc::Rounding::m, a, b); }        \
  inline T __##p##rcp_##m(T a) { return __##p##div_##m(1, a); }                                    \
  inline T __##p##sqrt_##m(T a) { return __gpucc::root(__gpucc::Rounding::m, a); }                 \
  inline T __##fma##_##m(T a, T b, T c) { return __gpucc::fused(__gpucc::Rounding::m, a, b, c); }
#define __GPUCC_CONVERSION(m, T, name, I)                                                                      \
  inline I __##T##2##name##_##m(T x) { return __gpucc::to_##name(__gpucc::whole(__gpucc::Rounding::m, x)); } \
  inline T __##name##2##T##_##m(I x) { return __gpucc::from_integer<T>(__gpucc::Rounding::m, x); }
#define __GPUCC_CONVERSIONS(m, T)               \
  __GPUCC_CONVERSION(m, T, int, int)         \
  __GPUCC_CONVERSION(m, T, uint, unsigned)   \
  __GPUCC_CONVERSION(m, T, ll, long long)    \
  __GPUCC_CONVERSION(m, T, ull, unsigned long long)
#define __GPUCC_ROUNDED(m)                      \
  __GPUCC_ARITHMETIC(m, float, f, fmaf)         \
  __GPUCC_ARITHMETIC(m, double, d, fma)         \
  __GPUCC_CONVERSIONS(m, float)                 \
  __GPUCC_CONVERSIONS(m, double)                \
  inline float __fmaf_ieee_##m(float a, float b, float c) { return __fmaf_##m(a, b, c); } \
  inline float __double2float_##m(double x) { return __gpucc::directed(__gpucc::Rounding::m, (float)x, x - (float)x); }
__GPUCC_ROUNDED(rn)
__GPUCC_ROUNDED(rz)
__GPUCC_ROUNDED(ru)
__GPUCC_ROUNDED(rd)

inline float __frsqrt_rn(float x) { return (float)__gpucc::rsqrt((double)x); }
