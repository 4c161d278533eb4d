// Conversions between scalars with a rounding mode, and with saturation.
#ifndef __GPUCC_OPENCL_ROUNDING_H
#define __GPUCC_OPENCL_ROUNDING_H

#include "shapes.h"

namespace __cl {

enum rounding { usual, rte, rtz, rtp, rtn };

template <rounding Mode, class From> __CL_INLINE auto to_whole(From value) {
  using T = choose<same<From, double>, double, float>;
  T x = value;
  if constexpr (Mode == rte) return __CL_C(__builtin_rint, x);
  else if constexpr (Mode == rtp) return __CL_C(__builtin_ceil, x);
  else if constexpr (Mode == rtn) return __CL_C(__builtin_floor, x);
  else return x;
}

// The sign of rounded - exact.
template <class To, class From> __CL_INLINE int excess(To rounded, From exact) {
  if constexpr (!is_real<From>) {
    using T = choose<same<To, double>, double, float>;
    if (T(rounded) >= 2 * T(highest<From> / 2 + 1)) return 1;
    if (T(rounded) < T(lowest<From>)) return -1;
  }
  return (From(rounded) > exact) - (From(rounded) < exact);
}

template <class To, rounding Mode, class From> __CL_INLINE To to_real(From x) {
  To nearest = To(x);
  if constexpr (Mode == usual || Mode == rte || sizeof(To) > sizeof(From)) {
    return nearest;
  } else {
    bool up = Mode == rtp || (Mode == rtz && x < 0);
    if (excess(nearest, x) != (up ? -1 : 1)) return nearest;
    // The neighbours of a number have the neighbouring bit patterns, and a rounded zero keeps its sign.
    auto pattern = __builtin_bit_cast(signed_like<To>, nearest);
    return __builtin_bit_cast(To, signed_like<To>(pattern + (up == (pattern >= 0) ? 1 : -1)));
  }
}

template <class To, bool Saturate, rounding Mode, class From> __CL_INLINE To convert(From x) {
  if constexpr (is_real<To>) {
    return to_real<To, Mode>(x);
  } else if constexpr (is_real<From>) {
    auto whole = to_whole<Mode>(x);
    using T = decltype(whole);
    if constexpr (!Saturate) return To(whole);
    else
      return whole >= T(highest<To>)  ? highest<To>
             : whole <= T(lowest<To>) ? lowest<To>
             : whole == whole         ? To(whole)
                                      : To(0);
  } else if constexpr (Saturate) {
    if (x < 0) return long(x) < long(lowest<To>) ? lowest<To> : To(x);
    return ulong(x) > ulong(highest<To>) ? highest<To> : To(x);
  } else {
    return To(x);
  }
}

}

#endif
