// OpenCL's convert_ and as_ functions.
#ifndef __GPUCC_OPENCL_CONVERSIONS_H
#define __GPUCC_OPENCL_CONVERSIONS_H

#include "rounding.h"

namespace __cl {

template <class To, bool Saturate, rounding Mode, class V> __CL_INLINE To convert_all(V v) {
  static_assert(width<To> == width<V>, "a conversion keeps the number of elements");
  if constexpr (width<V> > 1 && !Saturate && Mode == usual) return __builtin_convertvector(v, To);
  else return map([](element<V> x) { return convert<element<To>, Saturate, Mode>(x); }, v);
}

template <class To, class V> __CL_INLINE To reinterpret(V v) {
  static_assert(sizeof(To) == sizeof(V), "as_type needs an operand of the same size");
  if constexpr (width<V> == 3) return reinterpret<To>(v.xyzz);
  else if constexpr (width<To> == 3) return reinterpret<vec<element<To>, 4>>(v).xyz;
  else return __builtin_bit_cast(To, v);
}

namespace api {

#define __CL_CONVERT(name, To, saturate, mode) \
  template <class V> __CL_INLINE To name(V v) { return convert_all<To, saturate, mode>(v); }
#define __CL_MODES(name, To, saturate)       \
  __CL_CONVERT(name, To, saturate, usual)    \
  __CL_CONVERT(name##_rte, To, saturate, rte) \
  __CL_CONVERT(name##_rtz, To, saturate, rtz) \
  __CL_CONVERT(name##_rtp, To, saturate, rtp) \
  __CL_CONVERT(name##_rtn, To, saturate, rtn)
#define __CL_TO_REAL(To) __CL_MODES(convert_##To, To, false)
#define __CL_TO_INTEGER(To) __CL_MODES(convert_##To, To, false) __CL_MODES(convert_##To##_sat, To, true)
#define __CL_AS(To) template <class V> __CL_INLINE To as_##To(V v) { return reinterpret<To>(v); }
#define __CL_WIDTHS(define, T) define(T) define(T##2) define(T##3) define(T##4) define(T##8) define(T##16)

#if __gpucc_mentions(convert_char*)
__CL_WIDTHS(__CL_TO_INTEGER, char)
#endif
#if __gpucc_mentions(as_char*)
__CL_WIDTHS(__CL_AS, char)
#endif
#if __gpucc_mentions(convert_uchar*)
__CL_WIDTHS(__CL_TO_INTEGER, uchar)
#endif
#if __gpucc_mentions(as_uchar*)
__CL_WIDTHS(__CL_AS, uchar)
#endif
#if __gpucc_mentions(convert_short*)
__CL_WIDTHS(__CL_TO_INTEGER, short)
#endif
#if __gpucc_mentions(as_short*)
__CL_WIDTHS(__CL_AS, short)
#endif
#if __gpucc_mentions(convert_ushort*)
__CL_WIDTHS(__CL_TO_INTEGER, ushort)
#endif
#if __gpucc_mentions(as_ushort*)
__CL_WIDTHS(__CL_AS, ushort)
#endif
#if __gpucc_mentions(convert_int*)
__CL_WIDTHS(__CL_TO_INTEGER, int)
#endif
#if __gpucc_mentions(as_int*)
__CL_WIDTHS(__CL_AS, int)
#endif
#if __gpucc_mentions(convert_uint*)
__CL_WIDTHS(__CL_TO_INTEGER, uint)
#endif
#if __gpucc_mentions(as_uint*)
__CL_WIDTHS(__CL_AS, uint)
#endif
#if __gpucc_mentions(convert_long*)
__CL_WIDTHS(__CL_TO_INTEGER, long)
#endif
#if __gpucc_mentions(as_long*)
__CL_WIDTHS(__CL_AS, long)
#endif
#if __gpucc_mentions(convert_ulong*)
__CL_WIDTHS(__CL_TO_INTEGER, ulong)
#endif
#if __gpucc_mentions(as_ulong*)
__CL_WIDTHS(__CL_AS, ulong)
#endif
#if __gpucc_mentions(convert_half*)
__CL_WIDTHS(__CL_TO_REAL, half)
#endif
#if __gpucc_mentions(as_half*)
__CL_WIDTHS(__CL_AS, half)
#endif
#if __gpucc_mentions(convert_float*)
__CL_WIDTHS(__CL_TO_REAL, float)
#endif
#if __gpucc_mentions(as_float*)
__CL_WIDTHS(__CL_AS, float)
#endif
#if __gpucc_mentions(convert_double*)
__CL_WIDTHS(__CL_TO_REAL, double)
#endif
#if __gpucc_mentions(as_double*)
__CL_WIDTHS(__CL_AS, double)
#endif
__CL_AS(size_t)
__CL_AS(ptrdiff_t)
__CL_AS(intptr_t)
__CL_AS(uintptr_t)

}
}

#endif
