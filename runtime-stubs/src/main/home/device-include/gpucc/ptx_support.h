// The library functions that the translation of inline PTX calls.
#pragma once
#ifdef __CUDACC__
#include <gpucc/block_parts.h>
#include <gpucc/block_votes.h>
#include <gpucc/integer_intrinsics.h>
#include <gpucc/math/basics.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/fast.h>
#include <gpucc/rounding_intrinsics.h>
#include <gpucc/warp.h>

// The translation calls no templates.
inline unsigned __gpucc_match_any(unsigned lanes, unsigned value) { return __match_any_sync(lanes, value); }
inline unsigned __gpucc_match_any(unsigned lanes, unsigned long value) { return __match_any_sync(lanes, value); }

// A numbered barrier for so many threads. Returns how many of them voted.
inline unsigned __gpucc_barrier_sync(unsigned number, unsigned threads, unsigned vote) {
  return __gpucc::part_sync(number % __gpucc::NUMBERED_BARRIERS, threads, vote != 0);
}
__GPUCC_SYNC void __gpucc_barrier_sync_all(unsigned number, unsigned counted) {
  if (counted >> number % __gpucc::NUMBERED_BARRIERS & 1) __gpucc_barrier_sync(number, blockDim.x * blockDim.y * blockDim.z, 0);
  else __syncthreads();
}
inline void __gpucc_barrier_arrive(unsigned number, unsigned threads) {
  __gpucc::part_arrive(number % __gpucc::NUMBERED_BARRIERS, threads, false, false);
}
#endif
