// Builtins in constant expressions, which gpucc and the host compiler each fold for their side.
#include <cmath>
#include "same.h"

#define FOLD(...) { constexpr long long folded = (__VA_ARGS__); NOTE(folded); }
#define REAL(...) FOLD(__builtin_bit_cast(int, float(__VA_ARGS__)))

template <class Result, class A, class B> HD constexpr long long checked(A a, B b) {
  Result sum = 0, difference = 0, product = 0;
  int flags = __builtin_add_overflow(a, b, &sum) + 2 * __builtin_sub_overflow(a, b, &difference) +
              4 * __builtin_mul_overflow(a, b, &product);
  return flags + 8 * ((long long)sum ^ difference * 3LL ^ product * 5LL);
}

HD void compute(Notes &notes) {
  FOLD(checked<int>(2000000000, 2000000000u)) FOLD(checked<unsigned>(-5, 3))
  FOLD(checked<signed char>(100, -29)) FOLD(checked<unsigned short>(1LL << 40, 0))
  FOLD(__builtin_abs(-7)) FOLD(__builtin_llabs(-(1LL << 40))) FOLD(__builtin_expect(9, 0))
  FOLD(__builtin_ctz(0x80000000u)) FOLD(__builtin_ctzll(3ULL << 61)) FOLD(__builtin_clz(77))
  FOLD(__builtin_ffs(0)) FOLD(__builtin_ffs(-64)) FOLD(__builtin_ffsll(1LL << 50))
  FOLD(__builtin_parity(0x80000003u)) FOLD(__builtin_parityll(~0ULL)) FOLD(__builtin_popcount(-2))
  FOLD(__builtin_bswap16(0x80f1)) FOLD(__builtin_bswap32(0x80f1a2b3u)) FOLD(__builtin_bswap64(0x80f1a2b3c4ULL))
  FOLD(__builtin_isnan(__builtin_nan(""))) FOLD(__builtin_isinf(-__builtin_inf()) != 0)
  FOLD(__builtin_isfinite(__builtin_huge_val())) FOLD(__builtin_signbit(-0.0) != 0)
  REAL(__builtin_fabs(-0.0)) REAL(__builtin_fabs(-2.5)) REAL(__builtin_copysign(3.0, -0.0))
  REAL(__builtin_fmin(3.0, 2.0)) REAL(__builtin_fmax(-1.0, -4.0))
  REAL(__builtin_floor(-2.5)) REAL(__builtin_ceil(-0.5)) REAL(__builtin_trunc(-0.7)) REAL(__builtin_round(-2.5))
  REAL(cbrt(-5.0)) REAL(exp(1.5)) REAL(exp2(-3.3)) REAL(expm1(1e-9)) REAL(fmod(-7.5, 2.0))
  REAL(log(7.0)) REAL(log2(7.0)) REAL(log10(7.0)) REAL(log1p(1e-9)) REAL(hypot(3.0, 5.0))
  REAL(sin(2.0)) REAL(cos(2.0)) REAL(tan(2.0)) REAL(asin(0.3)) REAL(acos(0.3)) REAL(atan2(-1.0, -2.0))
  REAL(sinh(2.0)) REAL(cosh(2.0)) REAL(tanh(2.0)) REAL(round(0.49999999999999994)) REAL(roundf(0.5f))
}
