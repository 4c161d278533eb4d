// The library functions that the translation of inline PTX calls.
#pragma once
#ifdef __CUDACC__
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
#endif
