// Barriers that also take a vote of the block.
#pragma once
#include <gpucc/atomics.h>
#include <gpucc/warp.h>

namespace __gpucc {

inline __shared__ int block_votes;

template <class Barrier> __GPUCC_SYNC int count_votes(int vote, Barrier barrier) {
  // Every thread clears the total, because any one of them may have returned already.
  __hip_atomic_store(&block_votes, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  barrier();
  LaneMask votes = ballot_of_any(vote != 0);
  if (vote && (votes & lanes_below()) == 0) atomicAdd(&block_votes, (int)count(votes));
  barrier();
  int result = block_votes;
  barrier();
  return result;
}

}

inline int __syncthreads_count(int vote) {
  return __gpucc::count_votes(vote, [] { __syncthreads(); });
}
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
