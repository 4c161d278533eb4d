// Barriers for some of a block's warps: PTX's numbered ones, and those of tiles wider than a warp.
// The hardware has one barrier for all waves, so these are counters in shared memory.
#pragma once
#include <gpucc/warp.h>

namespace __gpucc {

constexpr unsigned NUMBERED_BARRIERS = 16, MOST_WARPS = 32;

struct BarrierCounters {
  // How many threads have ended. The backend counts them, in kernels that call whole_sync.
  unsigned ended;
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

inline unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
inline unsigned block_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

// The tiles of all sizes are numbered as the nodes of a binary tree.
inline unsigned tile_barrier(unsigned size) { return NUMBERED_BARRIERS + (1024 + block_rank()) / size; }

// Tells the warps that a barrier's last state shows as waiting.
inline void part_release(unsigned long long state) {
  for (unsigned waiting = state; waiting != 0; waiting &= waiting - 1) {
    __hip_atomic_store(__gpucc_barrier_counters.mail + __builtin_ctz(waiting), (unsigned)(state >> 40) + 1,
                       __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
  }
}

// Waits for the warp's threads, and counts the warp as whole even if some have ended. Returns the
// lane that acts for it.
inline unsigned part_arrive(unsigned number, unsigned threads, bool vote, bool waits) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  LaneMask running = present(~0ull), votes = ballot_with(~0ull, vote);
  if (lane() == lowest(running)) {
    unsigned long long *barrier = __gpucc_barrier_counters.barriers + number;
    unsigned long long share =
        (unsigned long long)count(votes) << 40 | 1ull << 32 | (unsigned)waits << block_rank() / warpSize;
    unsigned long long seen = __hip_atomic_load(barrier, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP), sum;
    bool is_last;
    do {
      sum = seen + share;
      is_last = (sum >> 32 & 255) * warpSize >= threads;
    } while (!__hip_atomic_compare_exchange_strong(barrier, &seen, is_last ? 0 : sum, __ATOMIC_ACQ_REL,
                                                   __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP));
    if (is_last) part_release(sum);
  }
  return lowest(running);
}

// Waits for the warp's mail, and returns the votes. The leader does a chore meanwhile.
template <class Chore> __GPUCC_SYNC unsigned part_wait(unsigned leader, Chore chore) {
  unsigned news, *mail = __gpucc_barrier_counters.mail + block_rank() / warpSize;
  while ((news = __shfl_sync(~0ull, __hip_atomic_load(mail, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP), leader)) ==
         0) {
    if (lane() == leader) chore();
    __builtin_amdgcn_s_sleep(1);
  }
  if (lane() == leader) __hip_atomic_store(mail, 0u, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return news - 1;
}

// Waits until so many threads have arrived, and returns how many of them voted.
inline unsigned part_sync(unsigned number, unsigned threads, bool vote) {
  return part_wait(part_arrive(number, threads, vote, true), [] {});
}

// A barrier without a count, for a number that others use with one. Like the hardware's, it also
// opens when all threads that have not ended are there. The votes count those.
inline void whole_sync(unsigned number) {
  part_wait(part_arrive(number, block_size(), true, true), [number] {
    unsigned long long *barrier = __gpucc_barrier_counters.barriers + number;
    unsigned long long seen = __hip_atomic_load(barrier, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP);
    unsigned ended = __hip_atomic_load(&__gpucc_barrier_counters.ended, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP);
    if ((seen >> block_rank() / warpSize & 1) != 0 && (seen >> 40) + ended >= block_size() &&
        __hip_atomic_compare_exchange_strong(barrier, &seen, 0, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED,
                                             __HIP_MEMORY_SCOPE_WORKGROUP)) {
      part_release(seen);
    }
  });
}

}
