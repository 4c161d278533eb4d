// Shuffles, votes, matches and reductions. A CUDA warp is 32 lanes, so a wave of 64 holds two, and
// each function looks only at its own half. A HIP warp is the whole wave.
#pragma once

namespace __gpucc {

#ifdef __CUDACC__
typedef unsigned LaneMask;
#else
typedef unsigned long long LaneMask;
#endif

#if __AMDGCN_WAVEFRONT_SIZE == 64
inline unsigned wave_lane() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
inline LaneMask own_warp(unsigned long long all) { return warpSize == 64 || wave_lane() < 32 ? all : all >> 32; }
inline LaneMask ballot(bool vote) { return own_warp(__builtin_amdgcn_ballot_w64(vote)); }
inline LaneMask active() { return own_warp(__builtin_amdgcn_ballot_w64(true)); }
#else
inline unsigned wave_lane() { return __builtin_amdgcn_mbcnt_lo(~0u, 0); }
inline LaneMask ballot(bool vote) { return __builtin_amdgcn_ballot_w32(vote); }
inline LaneMask active() { return __builtin_amdgcn_ballot_w32(true); }
#endif

// In CUDA the lanes on the other side of a branch may join a ballot, so every vote needs a mask.
#ifdef __CUDACC__
inline LaneMask active_ballot(bool vote) { return active() & ballot(vote); }
#else
inline LaneMask active_ballot(bool vote) { return ballot(vote); }
#endif

inline unsigned lane() { return wave_lane() & (warpSize - 1); }
inline LaneMask lanes_below() { return ((LaneMask)1 << lane()) - 1; }
inline unsigned count(LaneMask lanes) { return __builtin_popcountll(lanes); }
inline unsigned lowest(LaneMask lanes) { return __builtin_ctzll(lanes); }

// The value that a lane of the wave holds.
inline int read_lane(int value, unsigned source) { return __builtin_amdgcn_ds_bpermute(source << 2, value); }
inline unsigned read_lane(unsigned value, unsigned source) { return read_lane((int)value, source); }
inline float read_lane(float value, unsigned source) {
  return __builtin_bit_cast(float, read_lane(__builtin_bit_cast(int, value), source));
}
inline unsigned long long read_lane(unsigned long long value, unsigned source) {
  return (unsigned long long)read_lane((unsigned)(value >> 32), source) << 32 | read_lane((unsigned)value, source);
}
inline double read_lane(double value, unsigned source) {
  return __builtin_bit_cast(double, read_lane(__builtin_bit_cast(unsigned long long, value), source));
}
template <class T> T read_lane(T value, unsigned source) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < (sizeof(T) + 3) / 4; i++) words[i] = read_lane(words[i], source);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}

// The lane of the wave that each kind of shuffle reads.
inline unsigned source_at(unsigned index, unsigned width) { return (wave_lane() & -width) | (index & (width - 1)); }
inline unsigned source_up(unsigned delta, unsigned width) {
  unsigned self = wave_lane();
  return (self & (width - 1)) >= delta ? self - delta : self;
}
inline unsigned source_down(unsigned delta, unsigned width) {
  unsigned self = wave_lane();
  return (self & (width - 1)) + delta < width ? self + delta : self;
}
inline unsigned source_xor(unsigned flip, unsigned width) {
  unsigned self = wave_lane();
  flip &= warpSize - 1;
  return flip < width || (self ^ flip) < self ? self ^ flip : self;
}

// The backend must see each mask in the caller's code, and where it stops applying.
#define __GPUCC_SYNC inline __attribute__((always_inline))
template <class T> __GPUCC_SYNC T synced(T result) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &result, sizeof result < 8 ? sizeof result : 8);
  __builtin_gpucc_sync(0, bits);
  return result;
}

// Those of the named lanes that still run. The backend lets the two sides of a branch meet only in
// code that never asks for the active lanes, so the _sync functions are written so.
inline LaneMask present(LaneMask lanes) { return lanes & ballot(read_lane(1, wave_lane()) != 0); }

template <class T> auto bits_of(T value) {
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(unsigned long long, value);
  else if constexpr (sizeof(T) == 4) return __builtin_bit_cast(unsigned, value);
  else return (unsigned)value;
}

// Combines the values of running lanes in lane order. Each round joins two neighbouring groups.
template <class T, class Combine> T reduce_present(LaneMask lanes, T value, Combine combine) {
#pragma unroll
  for (unsigned size = 1; size < warpSize; size *= 2) {
    LaneMask neighbours = lanes & (((LaneMask)1 << size) - 1) << ((lane() ^ size) & -size);
    T other = read_lane(value, source_at(neighbours != 0 ? lowest(neighbours) : lane(), warpSize));
    if (neighbours != 0) value = lane() & size ? combine(other, value) : combine(value, other);
  }
  return value;
}

// Combines the values of any set of lanes, in lane order. Every lane of the set gets the result.
template <class T, class Combine> T reduce_lanes(LaneMask lanes, T value, Combine combine) {
  lanes &= active();
  if (count(lanes) == warpSize) {
#pragma unroll
    for (unsigned flip = 1; flip < warpSize; flip *= 2) {
      T other = read_lane(value, wave_lane() ^ flip);
      value = lane() & flip ? combine(other, value) : combine(value, other);
    }
    return value;
  }
  return reduce_present(lanes, value, combine);
}

}

inline unsigned __lane_id() { return __gpucc::lane(); }
inline __gpucc::LaneMask __lanemask_lt() { return __gpucc::lanes_below(); }
inline __gpucc::LaneMask __lanemask_eq() { return __gpucc::lanes_below() + 1; }
inline __gpucc::LaneMask __lanemask_gt() { return ~(__gpucc::lanes_below() * 2 + 1); }
inline __gpucc::LaneMask __activemask() { return __gpucc::active(); }
inline __gpucc::LaneMask __ballot(int vote) { return __gpucc::active_ballot(vote != 0); }
#ifdef __HIPCC__
inline unsigned long long __ballot64(int vote) { return __ballot(vote); }
#endif
inline int __any(int vote) { return __gpucc::active_ballot(vote != 0) != 0; }
inline int __all(int vote) { return __gpucc::active_ballot(vote == 0) == 0; }
__GPUCC_SYNC __gpucc::LaneMask __ballot_sync(__gpucc::LaneMask lanes, int vote) {
  __builtin_gpucc_sync(lanes, 0);
  return __gpucc::synced(__gpucc::ballot(vote != 0)) & lanes;
}
__GPUCC_SYNC int __any_sync(__gpucc::LaneMask lanes, int vote) { return __ballot_sync(lanes, vote) != 0; }
__GPUCC_SYNC int __all_sync(__gpucc::LaneMask lanes, int vote) { return __ballot_sync(lanes, !vote) == 0; }
__GPUCC_SYNC int __uni_sync(__gpucc::LaneMask lanes, int vote) { return __all_sync(lanes, vote) | !__any_sync(lanes, vote); }

// A wave runs in lockstep, so only the order of memory accesses needs keeping.
__GPUCC_SYNC void __syncwarp(__gpucc::LaneMask lanes = ~0ull) {
  __builtin_gpucc_sync(lanes, 0);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_gpucc_sync(0, 0);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define __GPUCC_SHUFFLE(name, Where, source)                                                           \
  template <class T> T name(T value, Where where, int width = warpSize) {                              \
    return __gpucc::read_lane(value, __gpucc::source(where, width));                                   \
  }                                                                                                    \
  template <class T>                                                                                   \
  __GPUCC_SYNC T name##_sync(__gpucc::LaneMask lanes, T value, Where where, int width = warpSize) {    \
    __builtin_gpucc_sync(lanes, 0);                                                                    \
    return __gpucc::synced(__gpucc::read_lane(value, __gpucc::source(where, width)));                  \
  }
__GPUCC_SHUFFLE(__shfl, int, source_at)
__GPUCC_SHUFFLE(__shfl_up, unsigned, source_up)
__GPUCC_SHUFFLE(__shfl_down, unsigned, source_down)
__GPUCC_SHUFFLE(__shfl_xor, int, source_xor)

template <class T> __GPUCC_SYNC __gpucc::LaneMask __match_any_sync(__gpucc::LaneMask lanes, T value) {
  __builtin_gpucc_sync(lanes, 0);
  // Reading the value back hides its constant bits, whose votes could not meet across a branch.
  auto bits = __gpucc::read_lane(__gpucc::bits_of(value), __gpucc::wave_lane());
  lanes = __gpucc::present(lanes);
#pragma unroll
  for (unsigned i = 0; i < 8 * sizeof bits; i++) {
    __gpucc::LaneMask set = __gpucc::ballot(bits >> i & 1);
    lanes &= bits >> i & 1 ? set : ~set;
  }
  return __gpucc::synced(lanes);
}
template <class T> __GPUCC_SYNC __gpucc::LaneMask __match_all_sync(__gpucc::LaneMask lanes, T value, int *all) {
  __builtin_gpucc_sync(lanes, 0);
  auto bits = __gpucc::bits_of(value);
  *all = __all_sync(lanes, bits == __shfl(bits, __gpucc::lowest(__gpucc::present(lanes))));
  return *all ? lanes : 0;
}
template <class T> __gpucc::LaneMask __match_any(T value) { return __match_any_sync(__activemask(), value); }
template <class T> __gpucc::LaneMask __match_all(T value, int *all) { return __match_all_sync(__activemask(), value, all); }

#define __GPUCC_REDUCE(name, T, expression)                                   \
  __GPUCC_SYNC T __reduce_##name##_sync(__gpucc::LaneMask lanes, T value) {   \
    __builtin_gpucc_sync(lanes, 0);                                           \
    return __gpucc::synced(__gpucc::reduce_present(__gpucc::present(lanes), value, [](T a, T b) -> T { return expression; })); \
  }
__GPUCC_REDUCE(add, unsigned, a + b)
__GPUCC_REDUCE(min, unsigned, a < b ? a : b)
__GPUCC_REDUCE(max, unsigned, a > b ? a : b)
__GPUCC_REDUCE(and, unsigned, a & b)
__GPUCC_REDUCE(or, unsigned, a | b)
__GPUCC_REDUCE(xor, unsigned, a ^ b)
__GPUCC_REDUCE(add, int, (unsigned)a + b)
__GPUCC_REDUCE(min, int, a < b ? a : b)
__GPUCC_REDUCE(max, int, a > b ? a : b)
