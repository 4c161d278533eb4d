// Barriers for some of a block's warps: PTX's numbered ones, and those of tiles wider than a warp.
// The hardware has one barrier for all waves, so these are counters in shared memory.
#pragma once
#include <gpucc/warp.h>

namespace __gpucc {

constexpr unsigned NUMBERED_BARRIERS = 16, MOST_WARPS = 32;

struct BarrierCounters {
  // From the low end: a bit for each warp that waits, 8 bits that count arrivals, and the votes.
  // The numbered barriers come first, then one for each possible tile.
  unsigned long long barriers[NUMBERED_BARRIERS + MOST_WARPS];
  // The last warp to arrive leaves the votes plus 1 here for each that waits, so a barrier can be
  // used again before all have looked.
  unsigned mail[MOST_WARPS];
};

}

// The backend knows this name, and clears the counters when a kernel starts.
extern "C" {
inline __shared__ __gpucc::BarrierCounters __gpucc_barrier_counters;
}

namespace __gpucc {

inline unsigned block_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// The tiles of all sizes are numbered as the nodes of a binary tree.
inline unsigned tile_barrier(unsigned size) { return NUMBERED_BARRIERS + (1024 + block_rank()) / size; }

// Waits for the warp's threads, and counts the warp as whole even if some have ended. Returns the
// lane that acts for it.
inline unsigned part_arrive(unsigned number, unsigned threads, bool vote, bool waits) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  LaneMask running = present(~0ull), votes = ballot_with(~0ull, vote);
  if (lane() == lowest(running)) {
    unsigned long long *barrier = __gpucc_barrier_counters.barriers + number;
    unsigned long long share = (unsigned long long)count(votes) << 40 | 1ull << 32 | (unsigned)waits << block_rank() / warpSize;
    unsigned long long seen = __hip_atomic_load(barrier, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP), sum;
    bool is_last;
    do {
      sum = seen + share;
      is_last = (sum >> 32 & 255) * warpSize >= threads;
    } while (!__hip_atomic_compare_exchange_strong(barrier, &seen, is_last ? 0 : sum, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED,
                                                   __HIP_MEMORY_SCOPE_WORKGROUP));
    for (unsigned waiting = is_last ? sum : 0; waiting != 0; waiting &= waiting - 1) {
      __hip_atomic_store(__gpucc_barrier_counters.mail + __builtin_ctz(waiting), (unsigned)(sum >> 40) + 1, __ATOMIC_RELEASE,
                         __HIP_MEMORY_SCOPE_WORKGROUP);
    }
  }
  return lowest(running);
}

// Waits until so many threads have arrived, and returns how many of them voted.
inline unsigned part_sync(unsigned number, unsigned threads, bool vote) {
  unsigned leader = part_arrive(number, threads, vote, true), news;
  unsigned *mail = __gpucc_barrier_counters.mail + block_rank() / warpSize;
  while ((news = __shfl_sync(~0ull, __hip_atomic_load(mail, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP), leader)) == 0) {
    __builtin_amdgcn_s_sleep(1);
  }
  if (lane() == leader) __hip_atomic_store(mail, 0u, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return news - 1;
}

}
