/* The 8-bit floating-point formats, which are for storage only. The including header defines
   __GPUCC_BRAIN and __GPUCC_FP8_CONSTANT, which give a name the prefix of its API. */
#pragma once
#pragma GCC system_header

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
  if (size > largest_of(format) || (format >= e4m3_fnuz && bits == 0x80)) x = size == 0x7c ? __builtin_inff() : __builtin_nanf("");
  return bits & 0x80 ? -x : x;
}

template <int __Format> struct Fp8 {
  unsigned char __x;
  Fp8() = default;
  template <class __From, class = decltype((double)*(__From *)0)> explicit Fp8(const __From &x) : __x(to_byte((double)x, true, __Format)) {}
  explicit Fp8(float x) : __x(to_byte(x, true, __Format)) {}
  operator float() const { return from_byte(__x, __Format); }
};

template <int __Format> struct Fp8x2 {
  unsigned short __x;
  Fp8x2() = default;
  explicit Fp8x2(float2 v) : __x(to_byte(v.x, true, __Format) | to_byte(v.y, true, __Format) << 8) {}
  explicit Fp8x2(__half2 v) : Fp8x2(__half22float2(v)) {}
  explicit Fp8x2(__GPUCC_BRAIN(bfloat162) v) : Fp8x2(__bfloat1622float2(v)) {}
  explicit operator float2() const { return make_float2(from_byte(__x & 0xff, __Format), from_byte(__x >> 8, __Format)); }
  explicit operator __half2() const { return __float22half2_rn(operator float2()); }
};

template <int __Format> struct Fp8x4 {
  unsigned __x;
  Fp8x4() = default;
  explicit Fp8x4(float4 v) : __x(Fp8x2<__Format>(make_float2(v.x, v.y)).__x | (unsigned)Fp8x2<__Format>(make_float2(v.z, v.w)).__x << 16) {}
  explicit Fp8x4(__half2 low, __half2 high) : Fp8x4(make_float4(low.x, low.y, high.x, high.y)) {}
  explicit Fp8x4(__GPUCC_BRAIN(bfloat162) low, __GPUCC_BRAIN(bfloat162) high) : Fp8x4(make_float4(low.x, low.y, high.x, high.y)) {}
  explicit operator float4() const {
    return make_float4(from_byte(__x & 0xff, __Format), from_byte(__x >> 8 & 0xff, __Format),
                       from_byte(__x >> 16 & 0xff, __Format), from_byte(__x >> 24, __Format));
  }
};

}

#define __GPUCC_FP8_TYPES(format)                                                      \
  typedef __gpucc_small::Fp8<__gpucc_small::format> __GPUCC_BRAIN(fp8_##format);       \
  typedef __gpucc_small::Fp8x2<__gpucc_small::format> __GPUCC_BRAIN(fp8x2_##format);   \
  typedef __gpucc_small::Fp8x4<__gpucc_small::format> __GPUCC_BRAIN(fp8x4_##format);
__GPUCC_FP8_TYPES(e4m3)
__GPUCC_FP8_TYPES(e5m2)
__GPUCC_FP8_TYPES(e4m3_fnuz)
__GPUCC_FP8_TYPES(e5m2_fnuz)

typedef unsigned char __GPUCC_BRAIN(fp8_storage_t);
typedef unsigned short __GPUCC_BRAIN(fp8x2_storage_t);
typedef unsigned __GPUCC_BRAIN(fp8x4_storage_t);
enum __GPUCC_BRAIN(saturation_t) { __GPUCC_FP8_CONSTANT(NOSAT), __GPUCC_FP8_CONSTANT(SATFINITE) };
enum __GPUCC_BRAIN(fp8_interpretation_t) {
  __GPUCC_FP8_CONSTANT(E4M3), __GPUCC_FP8_CONSTANT(E5M2), __GPUCC_FP8_CONSTANT(E4M3_FNUZ), __GPUCC_FP8_CONSTANT(E5M2_FNUZ)
};

#define __GPUCC_FP8_FROM(name, Type, value)                                                                     \
  inline unsigned char __GPUCC_BRAIN(cvt_##name##_to_fp8)(Type x, __GPUCC_BRAIN(saturation_t) saturation,       \
                                                          __GPUCC_BRAIN(fp8_interpretation_t) format) {         \
    return __gpucc_small::to_byte(value, saturation != 0, format);                                              \
  }
__GPUCC_FP8_FROM(float, float, x)
__GPUCC_FP8_FROM(double, double, x)
__GPUCC_FP8_FROM(halfraw, __half_raw, __gpucc_small::Half::value(x.x))
__GPUCC_FP8_FROM(bfloat16raw, __GPUCC_BRAIN(bfloat16_raw), __gpucc_small::Brain::value(x.x))

inline __half_raw __GPUCC_BRAIN(cvt_fp8_to_halfraw)(unsigned char bits, __GPUCC_BRAIN(fp8_interpretation_t) format) {
  return __float2half(__gpucc_small::from_byte(bits, format));
}
