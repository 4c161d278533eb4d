/* Conversions and arithmetic of the 16-bit floating-point formats, on their bits. */
#pragma once
#pragma GCC system_header

#include <math.h>

#include "../vectors.h"

#ifdef __GPUCC_DEVICE__
#include <gpucc/math/basics.h>
#pragma gpucc on_demand <gpucc/math/exponential.h> hexp* h2exp* hlog* h2log* htanh* h2tanh*
#pragma gpucc on_demand <gpucc/math/trigonometric.h> hsin h2sin hcos h2cos
#endif

namespace __gpucc_small {

enum Rounding { rn, rz, ru, rd };

template <class __To, class __From> inline __To cast(__From from) {
#ifdef __GPUCC_DEVICE__
  return __builtin_bit_cast(__To, from);
#else
  __To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
#endif
}

/* A NaN loses to a number. The host's fmin and fmax see to that only if it is quiet. */
#ifdef __GPUCC_DEVICE__
inline float least(float a, float b) { return __builtin_fminf(a, b); }
inline float most(float a, float b) { return __builtin_fmaxf(a, b); }
inline _Float16 least(_Float16 a, _Float16 b) { return __builtin_fminf16(a, b); }
inline _Float16 most(_Float16 a, _Float16 b) { return __builtin_fmaxf16(a, b); }
#else
inline float least(float a, float b) { return a < b || b != b || (a == b && __builtin_signbit(a)) ? a : b; }
inline float most(float a, float b) { return -least(-a, -b); }
#endif

/* Rounding to odd keeps a second rounding, to far fewer bits, from going wrong. */
template <class __Integer> inline double odd_double(__Integer value) {
  if (sizeof value <= 4 || __builtin_fabs((double)value) < 9007199254740992.0) return (double)value;
  return (double)((value & ~(__Integer)0x7ff) | (value & 0x7ff ? 0x800 : 0));
}

inline float odd_float(double x) {
  float near = (float)x;
  int bits = cast<int>(near);
  if ((near < x || near > x) && bits % 2 == 0) bits += __builtin_fabs(x) > __builtin_fabsf(near) ? 1 : -1;
  return cast<float>(bits);
}

inline double odd_sum(double a, double b) {
  double sum = a + b, part = sum - a, lost = (a - (sum - part)) + (b - part);
  long long bits = cast<long long>(sum);
  if ((lost > 0 || lost < 0) && bits % 2 == 0) bits += (lost > 0) == (sum > 0) ? 1 : -1;
  return cast<double>(bits);
}

/* The exponent and fraction fields of a finite number, as if the exponent had no upper limit. */
inline unsigned encode_size(double x, int fraction, int bias, Rounding mode) {
  int exponent = (int)(cast<long long>(x) >> 52 & 0x7ff) - 1023;
  if (exponent < 1 - bias) exponent = 1 - bias;
  double steps = __builtin_ldexp(__builtin_fabs(x), fraction - exponent);
  steps = mode == rn ? __builtin_rint(steps) : mode == ru ? __builtin_ceil(steps) : __builtin_floor(steps);
  return ((exponent + bias - 1) << fraction) + (unsigned)steps;
}

template <int __Fraction, int __Bias> inline unsigned short round_to(double x, Rounding mode) {
  const unsigned infinity = (2 * __Bias + 1) << __Fraction;
  if (x != x) return 0x7fff;
  unsigned sign = cast<long long>(x) < 0 ? 0x8000 : 0;
  if (__builtin_fabs(x) == __builtin_inf()) return sign | infinity;
  bool outward = mode == (sign ? rd : ru);
  unsigned bits = encode_size(x, __Fraction, __Bias, mode == rn ? rn : outward ? ru : rd);
  return sign | (bits < infinity ? bits : mode == rn || outward ? infinity : infinity - 1);
}

/* Saturates. NaN gives 0, but in CUDA's 64-bit types only the top bit. */
template <class __Integer> inline __Integer to_integer(float x, Rounding mode) {
  const __Integer low = __Integer(-1) < 0 ? __Integer(1ull << (8 * sizeof(__Integer) - 1)) : 0, high = ~low;
#ifndef __HIPCC__
  if (sizeof(__Integer) == 8 && x != x) return __Integer(1ull << 63);
#endif
  x = mode == rn ? __builtin_rintf(x) : mode == ru ? __builtin_ceilf(x) : mode == rd ? __builtin_floorf(x) : x;
  return x >= (float)high ? high : x == x ? (__Integer)__builtin_fmaxf(x, (float)low) : 0;
}

/* `Value` is the type that a format computes in. float has enough bits for +, -, * and / to round
   correctly in two steps. */
struct Half {
  static unsigned short round(double x, Rounding mode) { return round_to<10, 15>(x, mode); }
  /* An integer that a float rounds is far beyond a half's range. */
  template <class __Integer> static float exact_enough(__Integer value) { return (float)value; }
#ifdef __GPUCC_DEVICE__
  typedef _Float16 Value;
  static Value value(unsigned short bits) { return __builtin_bit_cast(_Float16, bits); }
  static unsigned short nearest(Value x) { return __builtin_bit_cast(unsigned short, x); }
  static unsigned short fused(Value a, Value b, Value c) { return nearest(__builtin_fmaf16(a, b, c)); }
#else
  typedef float Value;
  static Value value(unsigned short bits) {
    unsigned size = bits & 0x7fff;
    float x = size >= 0x7c00 ? cast<float>(size << 13 | 0x7f800000) : __builtin_ldexpf(cast<float>(size << 13), 112);
    return bits >> 15 ? -x : x;
  }
  static unsigned short nearest(Value x) { return round(x, rn); }
  static unsigned short fused(Value a, Value b, Value c) { return nearest(odd_float(odd_sum((double)a * b, c))); }
#endif
};

struct Brain {
  typedef float Value;
  static unsigned short round(double x, Rounding mode) { return round_to<7, 127>(x, mode); }
  template <class __Integer> static float exact_enough(__Integer value) {
    if (sizeof value > 4) return odd_float(odd_double(value));
    bool fits = __Integer(-1) < 0 ? (unsigned)value + (1u << 24) < 1u << 25 : (unsigned)value < 1u << 24;
    return (float)(fits ? value : (value & ~(__Integer)0xff) | (value & 0xff ? 0x100 : 0));
  }
  static Value value(unsigned short bits) { return cast<float>((unsigned)bits << 16); }
  static unsigned short nearest(Value x) {
    unsigned bits = cast<unsigned>(x);
    return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
  /* Rounding twice can go wrong only where the first ends halfway between two results. */
  static unsigned short fused(Value a, Value b, Value c) {
    float sum = __builtin_fmaf(a, b, c);
    if ((cast<unsigned>(sum) & 0xffff) == 0x8000) sum = odd_float(odd_sum((double)a * b, c));
    return nearest(sum);
  }
};

}
