/* The 8-bit floating-point formats, which are for storage only. The including header defines
   __GPUCC_BRAIN and __GPUCC_FP8_CONSTANT, which give a name the prefix of its API. */
#pragma once
#pragma GCC system_header

#include "byte_format.h"

namespace __gpucc_small {

template <int __Format> struct Fp8 {
  unsigned char __x;
  Fp8() = default;
  template <class __From, class = decltype((double)*(__From *)0)>
  explicit Fp8(const __From &x) : __x(to_byte((double)x, true, __Format)) {}
  explicit Fp8(__half x) : Fp8((float)x) {}
  explicit Fp8(__GPUCC_BRAIN(bfloat16) x) : Fp8((float)x) {}
  explicit Fp8(float x) : __x(to_byte(x, true, __Format)) {}
  operator float() const { return from_byte(__x, __Format); }
};

template <int __Format> struct Fp8x2 {
  unsigned short __x;
  Fp8x2() = default;
  explicit Fp8x2(float2 v) : __x(to_byte(v.x, true, __Format) | to_byte(v.y, true, __Format) << 8) {}
  explicit Fp8x2(__half2 v) : Fp8x2(__half22float2(v)) {}
  explicit Fp8x2(__GPUCC_BRAIN(bfloat162) v) : Fp8x2(__bfloat1622float2(v)) {}
  explicit operator float2() const {
    return make_float2(from_byte(__x & 0xff, __Format), from_byte(__x >> 8, __Format));
  }
  explicit operator __half2() const { return __float22half2_rn(operator float2()); }
};

template <int __Format> struct Fp8x4 {
  unsigned __x;
  Fp8x4() = default;
  explicit Fp8x4(float4 v)
      : __x(Fp8x2<__Format>(make_float2(v.x, v.y)).__x | (unsigned)Fp8x2<__Format>(make_float2(v.z, v.w)).__x << 16) {}
  explicit Fp8x4(__half2 low, __half2 high)
      : Fp8x4(make_float4((float)low.x, (float)low.y, (float)high.x, (float)high.y)) {}
  explicit Fp8x4(__GPUCC_BRAIN(bfloat162) low, __GPUCC_BRAIN(bfloat162) high)
      : Fp8x4(make_float4((float)low.x, (float)low.y, (float)high.x, (float)high.y)) {}
  explicit operator float4() const {
    return make_float4(from_byte(__x & 0xff, __Format), from_byte(__x >> 8 & 0xff, __Format),
                       from_byte(__x >> 16 & 0xff, __Format), from_byte(__x >> 24, __Format));
  }
};

}

/* Libraries declare these as classes before they include this header. */
#define __GPUCC_FP8_TYPE(lanes, format)                                                          \
  struct __GPUCC_BRAIN(fp8##lanes##_##format) : __gpucc_small::Fp8##lanes<__gpucc_small::format> { \
    __GPUCC_BRAIN(fp8##lanes##_##format)() = default;                                            \
    using Fp8##lanes::Fp8##lanes;                                                                \
  };
#define __GPUCC_FP8_TYPES(format) __GPUCC_FP8_TYPE(, format) __GPUCC_FP8_TYPE(x2, format) __GPUCC_FP8_TYPE(x4, format)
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

#define __GPUCC_FP8X2_FROM(name, pairName, Pair, part)                                                                  \
  inline unsigned short __GPUCC_BRAIN(cvt_##pairName##_to_fp8x2)(Pair v, __GPUCC_BRAIN(saturation_t) saturation,        \
                                                                 __GPUCC_BRAIN(fp8_interpretation_t) format) {          \
    return __GPUCC_BRAIN(cvt_##name##_to_fp8)(part{v.x}, saturation, format) |                                          \
           __GPUCC_BRAIN(cvt_##name##_to_fp8)(part{v.y}, saturation, format) << 8;                                      \
  }
__GPUCC_FP8X2_FROM(float, float2, float2, float)
__GPUCC_FP8X2_FROM(double, double2, double2, double)
__GPUCC_FP8X2_FROM(halfraw, halfraw2, __half2_raw, __half_raw)
__GPUCC_FP8X2_FROM(bfloat16raw, bfloat16raw2, __GPUCC_BRAIN(bfloat162_raw), __GPUCC_BRAIN(bfloat16_raw))

inline __half_raw __GPUCC_BRAIN(cvt_fp8_to_halfraw)(unsigned char bits, __GPUCC_BRAIN(fp8_interpretation_t) format) {
  return __float2half(__gpucc_small::from_byte(bits, format));
}
inline __half2_raw __GPUCC_BRAIN(cvt_fp8x2_to_halfraw2)(unsigned short bits,
                                                        __GPUCC_BRAIN(fp8_interpretation_t) format) {
  return {__GPUCC_BRAIN(cvt_fp8_to_halfraw)(bits, format).x, __GPUCC_BRAIN(cvt_fp8_to_halfraw)(bits >> 8, format).x};
}
