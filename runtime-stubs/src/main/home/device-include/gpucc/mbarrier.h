// PTX's mbarrier is one word of shared memory. From its low end: the arrivals that this phase still
// lacks, those that each phase expects, the phase's parity, and the bytes that copies still owe.
#pragma once

namespace __gpucc {
enum { MBARRIER_EXPECTED = 20, MBARRIER_PARITY = 40, MBARRIER_BYTES = 41, MBARRIER_COUNT_MASK = (1 << 20) - 1 };
}

inline void __gpucc_mbarrier_init(unsigned long *barrier, unsigned count) {
  *barrier = (unsigned long)count << __gpucc::MBARRIER_EXPECTED | count;
}
inline unsigned __gpucc_mbarrier_parity(unsigned long state) { return state >> __gpucc::MBARRIER_PARITY & 1; }
inline unsigned __gpucc_mbarrier_pending(unsigned long state) { return state & __gpucc::MBARRIER_COUNT_MASK; }

// Gives the state before the change. Whoever leaves nothing to wait for starts the next phase.
inline unsigned long __gpucc_mbarrier_update(unsigned long *barrier, unsigned arrived, unsigned dropped,
                                             int moreBytes) {
  using namespace __gpucc;
  const unsigned long change =
      ((unsigned long)moreBytes << MBARRIER_BYTES) - ((unsigned long)dropped << MBARRIER_EXPECTED) - arrived;
  const unsigned long state = __hip_atomic_fetch_add(barrier, change, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_WORKGROUP),
                      now = state + change;
  if (__gpucc_mbarrier_pending(now) == 0 && now >> MBARRIER_BYTES == 0) {
    const unsigned long flip = (__gpucc_mbarrier_parity(now) ? -1ul : 1ul) << MBARRIER_PARITY;
    __hip_atomic_fetch_add(barrier, flip + (now >> MBARRIER_EXPECTED & MBARRIER_COUNT_MASK), __ATOMIC_RELEASE,
                           __HIP_MEMORY_SCOPE_WORKGROUP);
  }
  return state;
}

inline unsigned __gpucc_mbarrier_has_passed(unsigned long *barrier, unsigned parity) {
  return __gpucc_mbarrier_parity(__hip_atomic_load(barrier, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP)) !=
         (parity & 1);
}
