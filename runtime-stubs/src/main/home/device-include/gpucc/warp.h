// Shuffles, votes, matches and reductions. A CUDA warp is 32 lanes, so a wave of 64 holds two, and
// each function looks only at its own half. A HIP warp is the whole wave.
#pragma once

// The backend proves more about a mask that it sees in the caller's code.
#define __GPUCC_SYNC inline __attribute__((always_inline))

namespace __gpucc {

#ifdef __CUDACC__
typedef unsigned LaneMask;
#else
typedef unsigned long long LaneMask;
#endif

#if __AMDGCN_WAVEFRONT_SIZE == 64
inline unsigned wave_lane() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
__GPUCC_SYNC LaneMask own_warp(unsigned long long all) { return all >> (wave_lane() & -warpSize); }
inline LaneMask ballot(bool vote) { return own_warp(__builtin_amdgcn_ballot_w64(vote)); }
inline LaneMask active() { return own_warp(__builtin_amdgcn_ballot_w64(true)); }
#else
inline unsigned wave_lane() { return __builtin_amdgcn_mbcnt_lo(~0u, 0); }
__GPUCC_SYNC LaneMask own_warp(unsigned all) { return all; }
inline LaneMask ballot(bool vote) { return __builtin_amdgcn_ballot_w32(vote); }
inline LaneMask active() { return __builtin_amdgcn_ballot_w32(true); }
#endif

inline unsigned lane() { return wave_lane() & (warpSize - 1); }
inline LaneMask lanes_below() { return ((LaneMask)1 << lane()) - 1; }
inline unsigned count(LaneMask lanes) { return __builtin_popcountll(lanes); }
inline unsigned lowest(LaneMask lanes) { return __builtin_ctzll(lanes); }

// Who takes part in a shuffle: the lanes that are active, or those of a mask, which it waits for.
struct Active {};
inline int read_lane(Active, int value, unsigned source) { return __builtin_amdgcn_ds_bpermute(source << 2, value); }
__GPUCC_SYNC int read_lane(LaneMask lanes, int value, unsigned source) {
  return __builtin_gpucc_masked_bpermute(source << 2, value, lanes);
}

// The value that a lane of the wave holds.
template <class Who, class T> __GPUCC_SYNC T read_lane(Who who, T value, unsigned source) {
  if constexpr (sizeof(T) == 4 && __is_trivially_copyable(T)) {
    return __builtin_bit_cast(T, read_lane(who, __builtin_bit_cast(int, value), source));
  } else if constexpr (sizeof(T) == 8 && __is_trivially_copyable(T)) {
    auto bits = __builtin_bit_cast(unsigned long long, value);
    unsigned high = read_lane(who, (int)(bits >> 32), source), low = read_lane(who, (int)bits, source);
    return __builtin_bit_cast(T, (unsigned long long)high << 32 | low);
  } else {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
    for (unsigned i = 0; i < (sizeof(T) + 3) / 4; i++) words[i] = read_lane(who, words[i], source);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
  }
}

// The lane of the wave that each kind of shuffle reads.
inline unsigned source_at(unsigned index, unsigned width) { return (wave_lane() & -width) | (index & (width - 1)); }
inline unsigned source_up(unsigned delta, unsigned width) {
  unsigned self = wave_lane();
  return self + ((self & (width - 1)) >= delta ? -delta : 0);
}
inline unsigned source_down(unsigned delta, unsigned width) {
  unsigned self = wave_lane();
  return self + (delta <= (~self & (width - 1)) ? delta : 0);
}
inline unsigned source_xor(unsigned flip, unsigned width) {
  unsigned self = wave_lane();
  flip &= warpSize - 1;
  return flip < width || (self ^ flip) < self ? self ^ flip : self;
}

// Beyond the mask, the result may hold the votes of other groups.
__GPUCC_SYNC LaneMask ballot_with(LaneMask lanes, bool vote) {
  return own_warp(__builtin_gpucc_masked_ballot(vote, lanes));
}

// A vote that is right for whichever lanes are here, and so need not wait for others.
#ifdef __CUDACC__
__GPUCC_SYNC LaneMask ballot_of_any(bool vote) { return ballot_with(active(), vote) & active(); }
#else
inline LaneMask ballot_of_any(bool vote) { return ballot(vote); }
#endif

// Those of the named lanes that have not ended.
__GPUCC_SYNC LaneMask present(LaneMask lanes) { return lanes & ballot_with(lanes, true); }

template <class T> auto bits_of(T value) {
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(unsigned long long, value);
  else if constexpr (sizeof(T) == 4) return __builtin_bit_cast(unsigned, value);
  else return (unsigned)value;
}

// Combines the values of the `running` ones of some lanes, in lane order. Each round joins two
// neighbouring groups.
template <class T, class Combine>
__GPUCC_SYNC T reduce_running(LaneMask lanes, LaneMask running, T value, Combine combine) {
#pragma unroll
  for (unsigned size = 1; size < warpSize; size *= 2) {
    LaneMask neighbours = running & (((LaneMask)1 << size) - 1) << ((lane() ^ size) & -size);
    T other = read_lane(lanes, value, source_at(neighbours != 0 ? lowest(neighbours) : lane(), warpSize));
    if (neighbours != 0) value = lane() & size ? combine(other, value) : combine(value, other);
  }
  return value;
}

// Combines the values of any set of lanes, in lane order. Every lane of the set gets the result.
template <class T, class Combine> T reduce_lanes(LaneMask lanes, T value, Combine combine) {
  LaneMask running = present(lanes);
  if (count(running) != warpSize) return reduce_running(lanes, running, value, combine);
#pragma unroll
  for (unsigned flip = 1; flip < warpSize; flip *= 2) {
    T other = read_lane(lanes, value, wave_lane() ^ flip);
    value = lane() & flip ? combine(other, value) : combine(value, other);
  }
  return value;
}

}

inline unsigned __lane_id() { return __gpucc::lane(); }
inline __gpucc::LaneMask __lanemask_lt() { return __gpucc::lanes_below(); }
inline __gpucc::LaneMask __lanemask_eq() { return __gpucc::lanes_below() + 1; }
inline __gpucc::LaneMask __lanemask_gt() { return ~(__gpucc::lanes_below() * 2 + 1); }
inline __gpucc::LaneMask __activemask() { return __gpucc::active(); }
inline __gpucc::LaneMask __ballot(int vote) { return __gpucc::ballot(vote != 0); }
#ifdef __HIPCC__
inline unsigned long long __ballot64(int vote) { return __ballot(vote); }
#endif
inline int __any(int vote) { return __gpucc::ballot(vote != 0) != 0; }
inline int __all(int vote) { return __gpucc::ballot(vote == 0) == 0; }
__GPUCC_SYNC __gpucc::LaneMask __ballot_sync(__gpucc::LaneMask lanes, int vote) {
  return __gpucc::ballot_with(lanes, vote != 0) & lanes;
}
__GPUCC_SYNC int __any_sync(__gpucc::LaneMask lanes, int vote) { return __ballot_sync(lanes, vote) != 0; }
__GPUCC_SYNC int __all_sync(__gpucc::LaneMask lanes, int vote) { return __ballot_sync(lanes, !vote) == 0; }
__GPUCC_SYNC int __uni_sync(__gpucc::LaneMask lanes, int vote) {
  return __all_sync(lanes, vote) | !__any_sync(lanes, vote);
}

__GPUCC_SYNC void __syncwarp(__gpucc::LaneMask lanes = ~0ull) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_gpucc_masked_wave_barrier(lanes);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

#define __GPUCC_SHUFFLE(name, Where, source)                                                           \
  template <class T> T name(T value, Where where, int width = warpSize) {                              \
    return __gpucc::read_lane(__gpucc::Active(), value, __gpucc::source(where, width));                \
  }                                                                                                    \
  template <class T>                                                                                   \
  __GPUCC_SYNC T name##_sync(__gpucc::LaneMask lanes, T value, Where where, int width = warpSize) {    \
    return __gpucc::read_lane(lanes, value, __gpucc::source(where, width));                            \
  }
__GPUCC_SHUFFLE(__shfl, int, source_at)
__GPUCC_SHUFFLE(__shfl_up, unsigned, source_up)
__GPUCC_SHUFFLE(__shfl_down, unsigned, source_down)
__GPUCC_SHUFFLE(__shfl_xor, int, source_xor)

template <class T> __GPUCC_SYNC __gpucc::LaneMask __match_any_sync(__gpucc::LaneMask lanes, T value) {
  auto bits = __gpucc::bits_of(value);
  __gpucc::LaneMask same = __gpucc::present(lanes);
#pragma unroll
  for (unsigned i = 0; i < 8 * sizeof bits; i++) {
    __gpucc::LaneMask set = __gpucc::ballot_with(lanes, bits >> i & 1);
    same &= bits >> i & 1 ? set : ~set;
  }
  return same;
}
template <class T> __GPUCC_SYNC __gpucc::LaneMask __match_all_sync(__gpucc::LaneMask lanes, T value, int *all) {
  auto bits = __gpucc::bits_of(value);
  *all = __all_sync(lanes, bits == __shfl_sync(lanes, bits, __gpucc::lowest(__gpucc::present(lanes))));
  return *all ? lanes : 0;
}
template <class T> __gpucc::LaneMask __match_any(T value) { return __match_any_sync(__activemask(), value); }
template <class T> __gpucc::LaneMask __match_all(T value, int *all) {
  return __match_all_sync(__activemask(), value, all);
}

#define __GPUCC_REDUCE(name, T, expression)                                   \
  __GPUCC_SYNC T __reduce_##name##_sync(__gpucc::LaneMask lanes, T value) {   \
    return __gpucc::reduce_running(lanes, __gpucc::present(lanes), value, [](T a, T b) -> T { return expression; }); \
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
