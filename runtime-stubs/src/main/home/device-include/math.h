// The C and CUDA math functions. Each group is read only if the program mentions one of its names.
#ifndef __GPUCC_STD_MATH_H
#define __GPUCC_STD_MATH_H
#include <stdlib.h>

#pragma gpucc on_demand <gpucc/math/basics.h> fabs fabsf floor floorf ceil ceilf trunc truncf rint rintf sqrt sqrtf \
  rsqrt rsqrtf fmin fminf fmax fmaxf copysign copysignf fma fmaf
#pragma gpucc on_demand <gpucc/math/parts.h> round roundf nearbyint nearbyintf logb logbf fdim fdimf nextafter \
  nextafterf nan nanf ldexp ldexpf scalbn scalbnf scalbln scalblnf frexp frexpf modf modff ilogb ilogbf lrint lrintf \
  lround lroundf llrint llrintf llround llroundf isnan isinf isfinite isnormal signbit __isnan* __isinf* __finite* \
  __signbit* isgreater* isless* isunordered fpclassify
#pragma gpucc on_demand <gpucc/math/algebraic.h> cbrt cbrtf rcbrt rcbrtf fmod fmodf remainder remainderf hypot \
  hypotf rhypot rhypotf remquo remquof norm normf rnorm rnormf norm3d* norm4d* rnorm3d* rnorm4d*
#pragma gpucc on_demand <gpucc/math/exponential.h> exp expf exp2 exp2f exp10 exp10f expm1 expm1f log logf log2 log2f \
  log10 log10f log1p log1pf pow powf sinh sinhf cosh coshf tanh tanhf asinh asinhf acosh acoshf atanh atanhf __tanhf
#pragma gpucc on_demand <gpucc/math/trigonometric.h> sin sinf cos cosf tan tanf asin asinf acos acosf atan atanf \
  atan2 atan2f sinpi sinpif cospi cospif sincos*
#pragma gpucc on_demand <gpucc/math/special.h> erf* lgamma* tgamma* normcdf*
#pragma gpucc on_demand <gpucc/math/bessel.h> j0 j0f j1 j1f jn jnf y0 y0f y1 y1f yn ynf cyl_bessel_i*
#pragma gpucc on_demand <gpucc/math/fast.h> __exp* __log* __powf __fdividef fdividef __sin* __cosf __tanf

typedef float float_t;
typedef double double_t;

namespace std {
using ::double_t;
using ::float_t;
}
#endif

// A program that is compiled at run time has these only if it includes this file itself.
#if !defined(M_2_SQRTPI) && !defined(__GPUCC_WITHOUT_MATH_MACROS)
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define MAXFLOAT 3.40282347e+38F
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)
#endif
