// Barriers that also take a vote of the block.
#pragma once
#include <gpucc/atomics.h>
#include <gpucc/warp.h>

inline int __syncthreads_count(int vote) {
  __shared__ int total;
  // Every thread clears the total, because any one of them may have returned already.
  __hip_atomic_store(&total, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  __gpucc::LaneMask votes = __gpucc::ballot_of_any(vote != 0);
  if (vote && (votes & __gpucc::lanes_below()) == 0) atomicAdd(&total, (int)__gpucc::count(votes));
  __syncthreads();
  int result = total;
  __syncthreads();
  return result;
}
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
