// Integer and bit intrinsics.
#pragma once
#include <gpucc/math/high_product.h>
#include <gpucc/vectors.h>

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

namespace __gpucc {
template <class Mask> int nth_set_bit(Mask mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : -1;
  int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 8 * sizeof mask; bit += step) {
    if ((mask >> bit & 1) && (offset -= step) == 0) return bit;
  }
  return -1;
}
}

inline unsigned __fns(unsigned mask, unsigned base, int offset) { return __gpucc::nth_set_bit(mask, base, offset); }

// v_perm takes a selector in each byte, and CUDA in each nibble.
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  unsigned pairs = (selectors & 0x77) | (selectors & 0x7700) << 8;
  return __builtin_amdgcn_perm(high, low, (pairs | pairs << 4) & 0x07070707);
}

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned n) {
  return __builtin_elementwise_fshl(high, low, n);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned n) {
  return __builtin_amdgcn_alignbit(high, low, n);
}
inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned n) {
  return n < 32 ? __funnelshift_l(low, high, n) : low;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned n) {
  return n < 32 ? __funnelshift_r(low, high, n) : high;
}

inline int __mul24(int a, int b) { return __builtin_gpucc_mul_i24(a, b); }
inline unsigned __umul24(unsigned a, unsigned b) { return __builtin_gpucc_mul_u24(a, b); }
inline int __mulhi(int a, int b) { return (long long)a * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return __gpucc::high_product(a, b); }
inline long long __mul64hi(long long a, long long b) { return __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a); }

inline unsigned __sad(int a, int b, unsigned c) { return (unsigned)(a > b ? a : b) - (a < b ? a : b) + c; }
inline unsigned __usad(unsigned a, unsigned b, unsigned c) { return (a > b ? a : b) - (a < b ? a : b) + c; }
inline int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
inline int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
inline unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

#define __GPUCC_DOT(T, Byte, Half, Bytes, Halves, dot4)                                                   \
  inline T __dp4a(T a, T b, T c) { return __builtin_amdgcn_##dot4(a, b, c, false); }                      \
  inline T __dp2a_lo(T a, T b, T c) { return (unsigned)c + (Half)a * (Byte)b + (Half)(a >> 16) * (Byte)(b >> 8); } \
  inline T __dp2a_hi(T a, T b, T c) { return __dp2a_lo(a, b >> 16, c); }                                  \
  inline T __dp4a(Bytes a, Bytes b, T c) { return __dp4a(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), c); } \
  inline T __dp2a_lo(Halves a, Bytes b, T c) { return __dp2a_lo(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), c); } \
  inline T __dp2a_hi(Halves a, Bytes b, T c) { return __dp2a_hi(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), c); }
__GPUCC_DOT(int, signed char, short, char4, short2, sdot4)
__GPUCC_DOT(unsigned, unsigned char, unsigned short, uchar4, ushort2, udot4)

#ifdef __HIPCC__
inline unsigned __bitextract_u32(unsigned x, unsigned start, unsigned width) {
  return __builtin_amdgcn_ubfe(x, start, width);
}
inline unsigned long __bitextract_u64(unsigned long x, unsigned start, unsigned width) {
  return x >> (start & 63) & ((1ul << (width & 63)) - 1);
}
#define __GPUCC_BIT_INSERT(T, bits)                                           \
  inline T __bitinsert_u##bits(T x, T field, unsigned start, unsigned width) { \
    T mask = (((T)1 << width % bits) - 1) << start % bits;                    \
    return (x & ~mask) | (field << start % bits & mask);                      \
  }
__GPUCC_BIT_INSERT(unsigned, 32)
__GPUCC_BIT_INSERT(unsigned long, 64)
#endif

inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
inline unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }
