// The library functions that the translation of inline PTX calls.
#pragma once
#ifdef __CUDACC__
#include <gpucc/block_parts.h>
#include <gpucc/block_votes.h>
#include <gpucc/integer_intrinsics.h>
#include <gpucc/math/basics.h>
#include <gpucc/math/exponential.h>
#include <gpucc/math/fast.h>
#include <gpucc/mbarrier.h>
#include <gpucc/memory_spaces.h>
#include <gpucc/rounding_intrinsics.h>
#include <gpucc/small_float/byte_format.h>
#include <gpucc/warp.h>

// The translation calls no templates.
inline unsigned __gpucc_match_any(unsigned lanes, unsigned value) { return __match_any_sync(lanes, value); }
inline unsigned __gpucc_match_any(unsigned lanes, unsigned long value) { return __match_any_sync(lanes, value); }
inline unsigned __gpucc_to_fp8(float value, unsigned format) { return __gpucc_small::to_byte(value, true, format); }
inline float __gpucc_from_fp8(unsigned bits, unsigned format) { return __gpucc_small::from_byte(bits, format); }

// Barriers with a number. The backend must see each number in the caller's code.
__GPUCC_SYNC void __gpucc_barrier_sync_all(unsigned number) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_gpucc_numbered_barrier(number % __gpucc::NUMBERED_BARRIERS);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
__GPUCC_SYNC unsigned __gpucc_counted_barrier(unsigned number) {
  __builtin_gpucc_counted_barrier(number % __gpucc::NUMBERED_BARRIERS, (void *)__gpucc::whole_sync);
  return number % __gpucc::NUMBERED_BARRIERS;
}
__GPUCC_SYNC void __gpucc_barrier_sync(unsigned number, unsigned threads) {
  __gpucc::part_sync(__gpucc_counted_barrier(number), threads, false);
}
__GPUCC_SYNC void __gpucc_barrier_arrive(unsigned number, unsigned threads) {
  __gpucc::part_arrive(__gpucc_counted_barrier(number), threads, false, false);
}

// These return how many threads voted. They meet only each other.
__GPUCC_SYNC unsigned __gpucc_barrier_count_all(unsigned number, unsigned vote) {
  return __gpucc::count_votes(vote, [number] { __gpucc_barrier_sync_all(number); });
}
__GPUCC_SYNC unsigned __gpucc_barrier_count(unsigned number, unsigned threads, unsigned vote) {
  if (threads >= __gpucc::block_size()) return __gpucc_barrier_count_all(number, vote);
  return __gpucc::part_sync(number % __gpucc::NUMBERED_BARRIERS, threads, vote != 0);
}

__GPUCC_SYNC void __barrier_sync(unsigned number) { __gpucc_barrier_sync_all(number); }
__GPUCC_SYNC void __barrier_sync_count(unsigned number, unsigned threads) { __gpucc_barrier_sync(number, threads); }
#endif
