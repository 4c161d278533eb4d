// OpenCL's common and geometric functions, and the math that takes only an instruction or two.
#ifndef __GPUCC_OPENCL_COMMON_H
#define __GPUCC_OPENCL_COMMON_H

#include "shapes.h"

namespace __cl {

template <class T> __CL_INLINE T lesser(T a, T b) {
  if constexpr (is_real<T>) return __CL_C(__builtin_fmin, a, b);
  else return b < a ? b : a;
}
template <class T> __CL_INLINE T greater(T a, T b) {
  if constexpr (is_real<T>) return __CL_C(__builtin_fmax, a, b);
  else return a < b ? b : a;
}
template <class T> __CL_INLINE T hermite(T t) { return t * t * (3 - 2 * t); }
template <class V, int... I> __CL_INLINE element<V> products(V a, V b, indices<I...>) { return (... + (a[I] * b[I])); }

// A power of two that brings a vector with this squared length to where squaring is safe.
template <class T> __CL_INLINE T rescaling(T squared) {
  T large = sizeof(T) == 8 ? T(0x1p600) : T(0x1p90f), small = sizeof(T) == 8 ? T(0x1p-600) : T(0x1p-70f);
  return squared < (sizeof(T) == 8 ? T(0x1p-960) : T(0x1p-100f)) ? large : __builtin_isinf(squared) ? small : T(1);
}

namespace api {

__CL_NUMBER(min, (T a, T b), lesser(a, b))
__CL_NUMBER(max, (T a, T b), greater(a, b))
__CL_NUMBER(clamp, (T x, T low, T high), lesser(greater(x, low), high))
__CL_REAL(fmin, (T a, T b), lesser(a, b))
__CL_REAL(fmax, (T a, T b), greater(a, b))
__CL_REAL(mix, (T a, T b, T t), a + (b - a) * t)
__CL_REAL(step, (T edge, T x), x < edge ? 0 : 1)
__CL_REAL(smoothstep, (T low, T high, T x), hermite(lesser(greater(T((x - low) / (high - low)), T(0)), T(1))))
__CL_REAL(sign, (T x), x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0))
__CL_REAL(degrees, (T x), x * T(57.295779513082320877))
__CL_REAL(radians, (T x), x * T(0.017453292519943295769))
__CL_REAL(mad, (T a, T b, T c), a * b + c)
__CL_REAL(fma, (T a, T b, T c), __builtin_elementwise_fma(a, b, c))
__CL_REAL(fabs, (T x), __CL_C(__builtin_fabs, x))
__CL_REAL(floor, (T x), __CL_C(__builtin_floor, x))
__CL_REAL(ceil, (T x), __CL_C(__builtin_ceil, x))
__CL_REAL(trunc, (T x), __CL_C(__builtin_trunc, x))
__CL_REAL(rint, (T x), __CL_C(__builtin_rint, x))
__CL_REAL(round, (T x), __CL_C(__builtin_round, x))
__CL_REAL(copysign, (T x, T y), __CL_C(__builtin_copysign, x, y))
__CL_REAL(sqrt, (T x), __CL_C(__builtin_sqrt, x))

#if __gpucc_mentions(native_*)
// The hardware's sine and cosine take turns, and only small ones.
#define __CL_TURNS(x) __builtin_amdgcn_fractf(x * 0.15915494f)
__CL_REAL(native_sin, (float x), __builtin_amdgcn_sinf(__CL_TURNS(x)))
__CL_REAL(native_cos, (float x), __builtin_amdgcn_cosf(__CL_TURNS(x)))
__CL_REAL(native_tan, (float x), native_sin(x) * __builtin_amdgcn_rcpf(native_cos(x)))
__CL_REAL(native_exp2, (float x), __builtin_amdgcn_exp2f(x))
__CL_REAL(native_exp, (float x), __builtin_amdgcn_exp2f(x * M_LOG2E_F))
__CL_REAL(native_exp10, (float x), __builtin_amdgcn_exp2f(x * 3.3219281f))
__CL_REAL(native_log2, (float x), __builtin_amdgcn_logf(x))
__CL_REAL(native_log, (float x), __builtin_amdgcn_logf(x) * M_LN2_F)
__CL_REAL(native_log10, (float x), __builtin_amdgcn_logf(x) * 0.30103f)
__CL_REAL(native_powr, (float x, float y), __builtin_amdgcn_exp2f(y * __builtin_amdgcn_logf(x)))
__CL_REAL(native_recip, (float x), __builtin_amdgcn_rcpf(x))
__CL_REAL(native_divide, (float x, float y), x * __builtin_amdgcn_rcpf(y))
__CL_REAL(native_sqrt, (float x), __builtin_amdgcn_sqrtf(x))
__CL_REAL(native_rsqrt, (float x), __builtin_amdgcn_rsqf(x))
#endif

template <class A, class B> __CL_INLINE real<A, B> dot(A a, B b) {
  using V = vec<real<A, B>, joint<A, B>::width>;
  if constexpr (width<V> == 1) return V(a) * V(b);
  else return products<V>(a, b, sequence<width<V>>());
}
template <class V> __CL_INLINE V cross(V a, V b) {
  V result = element<V>(0);
  result.xyz = a.yzx * b.zxy - a.zxy * b.yzx;
  return result;
}
template <class V> __CL_INLINE real<V> length(V v) {
  if constexpr (width<V> == 1) {
    return fabs(v);
  } else if constexpr (same<element<V>, half>) {
    return length(__builtin_convertvector(v, vec<float, width<V>>));
  } else {
    auto squared = dot(v, v), scale = rescaling(squared);
    return scale == 1 ? sqrt(squared) : sqrt(dot(v * scale, v * scale)) / scale;
  }
}
template <class V> __CL_INLINE V normalize(V v) {
  using T = element<V>;
  if constexpr (same<T, half>) {
    return map([](float x) { return half(x); }, normalize(map([](half x) { return float(x); }, v)));
  } else {
    T scale = rescaling(dot(v, v));
    if (scale != 1) {
      v *= scale;
      if (dot(v, v) == 0) return v;
      if (__builtin_isinf(dot(v, v))) v = map([](T x) { return copysign(T(__builtin_isinf(x) ? 1 : 0), x); }, v);
    }
    return v * (1 / sqrt(dot(v, v)));
  }
}
template <class A, class B> __CL_INLINE auto distance(A a, B b) { return length(a - b); }
template <class V> __CL_INLINE float fast_length(V v) { return __builtin_amdgcn_sqrtf(dot(v, v)); }
template <class A, class B> __CL_INLINE float fast_distance(A a, B b) { return fast_length(a - b); }
template <class V> __CL_INLINE V fast_normalize(V v) {
  float squared = dot(v, v);
  return squared < FLT_MIN ? v : v * __builtin_amdgcn_rsqf(squared);
}

}
}

#endif
