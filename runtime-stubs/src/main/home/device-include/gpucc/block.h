// Barriers of a whole block, and control of the calling thread.
#pragma once

inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

inline void __trap() { __builtin_trap(); }
inline void __brkpt() { __builtin_trap(); }
inline void __prof_trigger(int) {}
inline void __assume(bool condition) { __builtin_assume(condition); }

// A kernel starts only when the one before it has ended.
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

// One s_sleep unit is 64 cycles, some 40 ns.
inline void __nanosleep(unsigned nanoseconds) {
  for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 80) __builtin_amdgcn_s_sleep(2);
}
