// PTX's mbarrier: one word of shared memory with the parity of its phase, the arrivals that each
// phase expects, and those that this one still lacks.
#pragma once

inline void __gpucc_mbarrier_init(unsigned long *barrier, unsigned count) { *barrier = (unsigned long)count << 32 | count; }
inline unsigned __gpucc_mbarrier_parity(unsigned long state) { return state >> 63; }
inline unsigned __gpucc_mbarrier_pending(unsigned long state) { return state; }

// Gives the state before the arrival. The last to arrive starts the next phase.
inline unsigned long __gpucc_mbarrier_arrive(unsigned long *barrier, unsigned count, unsigned dropped) {
  const unsigned long less = (unsigned long)dropped << 32 | count;
  const unsigned long state = __hip_atomic_fetch_add(barrier, -less, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_WORKGROUP);
  if (__gpucc_mbarrier_pending(state) == count) {
    const unsigned long expected = (state - less) >> 32 & 0x7fffffff;
    __hip_atomic_fetch_add(barrier, 1ul << 63 | expected, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
  }
  return state;
}

inline unsigned __gpucc_mbarrier_has_passed(unsigned long *barrier, unsigned parity) {
  return __gpucc_mbarrier_parity(__hip_atomic_load(barrier, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP)) != (parity & 1);
}
