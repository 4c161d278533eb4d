/* HIP's older bfloat16 type, which converts from float only when asked. */
#pragma once
#pragma GCC system_header

#include "hip_runtime.h"
#include "../gpucc/small_float/format.h"

struct hip_bfloat16 {
  enum truncate_t { truncate };
  unsigned short data;
  hip_bfloat16() = default;
  explicit hip_bfloat16(float x) : data(__gpucc_small::Brain::nearest(x)) {}
  explicit hip_bfloat16(float x, truncate_t) : data(__gpucc_small::Brain::round(x, __gpucc_small::rz)) {}
  hip_bfloat16 &operator=(float x) { return *this = hip_bfloat16(x); }
  operator float() const { return __gpucc_small::Brain::value(data); }
  static hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
};

#define __GPUCC_OLD_BRAIN(op, assign)                                                                             \
  inline hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) { return hip_bfloat16((float)a op (float)b); }  \
  inline hip_bfloat16 &operator assign(hip_bfloat16 &a, hip_bfloat16 b) { return a = a op b; }
__GPUCC_OLD_BRAIN(+, +=)
__GPUCC_OLD_BRAIN(-, -=)
__GPUCC_OLD_BRAIN(*, *=)
__GPUCC_OLD_BRAIN(/, /=)
inline hip_bfloat16 operator-(hip_bfloat16 a) { return hip_bfloat16(-(float)a); }
