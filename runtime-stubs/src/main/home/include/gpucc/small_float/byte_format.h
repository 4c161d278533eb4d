/* Conversions of the 8-bit floating-point formats, on their bits. */
#pragma once
#pragma GCC system_header

#include "format.h"

namespace __gpucc_small {

/* In the order of the interpretations. Those without a negative zero (FNUZ) use its bits for NaN. */
enum Byte { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz };

inline int fraction_of(int format) { return format % 2 ? 2 : 3; }
inline int bias_of(int format) { return (format % 2 ? 15 : 7) + format / 2; }
inline unsigned largest_of(int format) { return format == e4m3 ? 0x7e : format == e5m2 ? 0x7b : 0x7f; }

inline unsigned char to_byte(double x, bool saturate, int format) {
  const bool fnuz = format >= e4m3_fnuz, infinite = __builtin_fabs(x) == __builtin_inf();
  if (x != x || (fnuz && infinite)) return fnuz ? 0x80 : 0x7f;
  unsigned sign = cast<long long>(x) < 0 ? 0x80 : 0;
  unsigned size = infinite ? 0x100 : encode_size(x, fraction_of(format), bias_of(format), rn);
  if (size <= largest_of(format)) return fnuz && size == 0 ? 0 : sign | size;
  return saturate ? sign | largest_of(format) : fnuz ? 0x80 : sign | (largest_of(format) + 1);
}

inline float from_byte(unsigned bits, int format) {
  const unsigned size = bits & 0x7f;
  float x = __builtin_ldexpf(cast<float>(size << (23 - fraction_of(format))), 127 - bias_of(format));
  if (size > largest_of(format) || (format >= e4m3_fnuz && bits == 0x80))
    x = size == 0x7c ? __builtin_inff() : __builtin_nanf("");
  return bits & 0x80 ? -x : x;
}

}
