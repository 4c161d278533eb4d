// The library functions that the translation of inline PTX calls.
#pragma once
#ifdef __CUDACC__
#include <gpucc/block_votes.h>
#include <gpucc/math/exponential.h>
#include <gpucc/rounding_intrinsics.h>
#endif
