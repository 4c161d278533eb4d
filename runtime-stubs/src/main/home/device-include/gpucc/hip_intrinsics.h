// The device functions that HIP has and CUDA does not.
#pragma once
#include <gpucc/atomics.h>
#include <gpucc/integer_intrinsics.h>
#include <gpucc/math/exponential.h>

inline int __fns64(unsigned long mask, unsigned base, int offset) { return __gpucc::nth_set_bit(mask, base, offset); }
inline int __fns32(unsigned long mask, unsigned base, int offset) { return __fns64(mask, base, offset); }
inline unsigned __lastbit_u32_u64(unsigned long x) { return __ffsll(x) - 1; }
inline unsigned __mbcnt_lo(unsigned mask, unsigned base) { return __builtin_amdgcn_mbcnt_lo(mask, base); }
inline unsigned __mbcnt_hi(unsigned mask, unsigned base) { return __builtin_amdgcn_mbcnt_hi(mask, base); }
inline long long __clock64() { return __builtin_readcyclecounter(); }
inline long long __clock() { return __clock64(); }
inline void __named_sync() { __builtin_amdgcn_s_barrier(); }

#define __GPUCC_LANE_MOVES(T, f)                                                                                  \
  inline T __hip_ds_bpermute##f(int byte, T x) { return __builtin_bit_cast(T, __builtin_amdgcn_ds_bpermute(byte, __builtin_bit_cast(int, x))); } \
  inline T __hip_ds_permute##f(int byte, T x) { return __builtin_bit_cast(T, __builtin_amdgcn_ds_permute(byte, __builtin_bit_cast(int, x))); }   \
  template <int Pattern> T __hip_ds_swizzle##f##_N(T x) { return __builtin_bit_cast(T, __builtin_amdgcn_ds_swizzle(__builtin_bit_cast(int, x), Pattern)); }
__GPUCC_LANE_MOVES(unsigned, )
__GPUCC_LANE_MOVES(float, f)
template <int Control, int Rows, int Banks, bool Bounded> int __hip_move_dpp_N(int x) {
  return __builtin_amdgcn_mov_dpp(x, Control, Rows, Banks, Bounded);
}

#define __GPUCC_ORDER_ATOMICS(T, safety)                                      \
  inline T safety##AtomicMin(T *p, T value) { return atomicMin(p, value); } \
  inline T safety##AtomicMax(T *p, T value) { return atomicMax(p, value); }
__GPUCC_ORDER_ATOMICS(float, safe)
__GPUCC_ORDER_ATOMICS(float, unsafe)
__GPUCC_ORDER_ATOMICS(double, safe)
__GPUCC_ORDER_ATOMICS(double, unsafe)

// Templates give way to a program's own.
template <int = 0> double powi(double x, int n) { return pow(x, (double)n); }
template <int = 0> float powif(float x, int n) { return (float)pow((double)x, (double)n); }

namespace __gpucc {
// Each word holds elements of so many bits, which have a sign if T has.
template <int Bits, class T> T packed_dot(unsigned a, unsigned b, T c, bool saturate) {
  long sum = c;
  for (int up = 0; up < 32; up += Bits) sum += (long)((T)(a << up) >> (32 - Bits)) * ((T)(b << up) >> (32 - Bits));
  long least = T(-1) < 0 ? -0x80000000l : 0, most = least + 0xffffffffl;
  return !saturate ? sum : sum < least ? least : sum > most ? most : sum;
}
}

#define __GPUCC_MIXED_DOT(T, V, bits)                     \
  inline T amd_mixed_dot(V a, V b, T c, bool saturate) { \
    return __gpucc::packed_dot<bits>(__builtin_bit_cast(unsigned, a), __builtin_bit_cast(unsigned, b), c, saturate); \
  }
__GPUCC_MIXED_DOT(int, short2, 16)
__GPUCC_MIXED_DOT(unsigned, ushort2, 16)
__GPUCC_MIXED_DOT(int, char4, 8)
__GPUCC_MIXED_DOT(unsigned, uchar4, 8)
__GPUCC_MIXED_DOT(int, int, 4)
__GPUCC_MIXED_DOT(unsigned, unsigned, 4)

// The emulator has no hardware identifiers to check it against.
unsigned __smid() = delete;
