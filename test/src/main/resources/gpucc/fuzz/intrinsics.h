// Operands at the edges of each type, and a checksum that takes all NaNs for one.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#define OPERAND static __device__ __forceinline__

OPERAND u64 scrambled(u64 key) { return key = (key ^ key >> 29) * 0xbf58476d1ce4e5b9, key = (key ^ key >> 32) * 0x94d049bb133111eb, key ^ key >> 29; }

// A power of two or a neighbour, a small number, or any bits.
OPERAND u64 integer(u64 key, int width) {
  u64 bits = scrambled(key), size = bits % 4 == 0 ? (1ull << (bits >> 8) % width) + (bits >> 16) % 3 - 1 : (bits >> 8) % 70;
  return bits % 4 >= 2 ? scrambled(bits) : bits >> 63 ? 0 - size : size;
}

// Zeros, denormals, infinities and quiet NaNs, halves of integers, and the neighbours of powers of two.
OPERAND u64 real(u64 key, int exponentBits, int fractionBits) {
  u64 bits = scrambled(key), top = (1ull << exponentBits) - 1, all = (1ull << fractionBits) - 1, fraction = scrambled(bits) & all;
  u64 exponent = bits % 8 == 0 ? 0 : bits % 8 == 1 ? top : bits % 8 == 2 ? bits >> 8 & top : (top / 2 - 2 + (bits >> 8) % (bits % 8 == 3 ? 70 : 19)) & top;
  u32 shape = bits >> 32 & 7;
  fraction = shape < 2 ? 0 : shape == 2 ? all : shape == 3 ? 1 : shape < 6 ? fraction & ~(all >> (bits >> 40) % 13) : fraction;
  if (exponent == top && fraction) fraction |= all / 2 + 1;
  return (bits >> 63 << exponentBits | exponent) << fractionBits | fraction;
}

OPERAND int operand_i(u64 key) { return integer(key, 32); }
OPERAND unsigned operand_u(u64 key) { return integer(key, 32); }
OPERAND short operand_s(u64 key) { return integer(key, 16); }
OPERAND long long operand_l(u64 key) { return integer(key, 64); }
OPERAND unsigned long long operand_U(u64 key) { return integer(key, 64); }
OPERAND float operand_f(u64 key) { return __uint_as_float(real(key, 8, 23)); }
OPERAND double operand_d(u64 key) { return __longlong_as_double(real(key, 11, 52)); }
OPERAND __half operand_h(u64 key) { return __ushort_as_half(real(key, 5, 10)); }
OPERAND __nv_bfloat16 operand_b(u64 key) { return __ushort_as_bfloat16(real(key, 8, 7)); }
OPERAND __half2 operand_H(u64 key) { return __halves2half2(operand_h(key), operand_h(~key)); }
OPERAND __nv_bfloat162 operand_B(u64 key) { return __halves2bfloat162(operand_b(key), operand_b(~key)); }

// Out of line, an operand costs both compilers far less.
template <auto make> static __device__ __noinline__ auto varying(u64 key) { return make(key); }

template <class T> OPERAND __half throughByte(T x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {
  auto bits = sizeof x == 4 ? __nv_cvt_float_to_fp8(x, saturation, format) : __nv_cvt_double_to_fp8(x, saturation, format);
  return __nv_cvt_fp8_to_halfraw(bits, format);
}
template <class T> OPERAND T fraction(T x) { int power; return frexp(x, &power); }
template <class T> OPERAND int exponent(T x) { int power; return frexp(x, &power), isfinite(x) ? power : 0; }
template <class T> OPERAND T wholePart(T x) { return modf(x, &x), x; }
template <class T> OPERAND T fractionalPart(T x) { return modf(x, &x); }

template <class T> OPERAND u64 digest(T value) { return value; }
OPERAND u64 digest(float value) { return value != value ? 1 : __float_as_uint(value); }
OPERAND u64 digest(double value) { return value != value ? 1 : __double_as_longlong(value); }
OPERAND u64 digest(__half value) { return digest(__half2float(value)); }
OPERAND u64 digest(__nv_bfloat16 value) { return digest(__bfloat162float(value)); }
OPERAND u64 digest(__half2 value) { return digest(value.x) << 32 | digest(value.y); }
OPERAND u64 digest(__nv_bfloat162 value) { return digest(value.x) << 32 | digest(value.y); }
