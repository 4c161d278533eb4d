// Barriers of a whole block, and control of the calling thread.
#pragma once

inline void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

inline int __syncthreads_count(int vote) {
  __shared__ int total;
  // Every thread clears the total, because any one of them may have returned already.
  __hip_atomic_store(&total, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  __gpucc::LaneMask votes = __ballot(vote);
  if (vote && (votes & __gpucc::lanes_below()) == 0) atomicAdd(&total, (int)__gpucc::count(votes));
  __syncthreads();
  int result = total;
  __syncthreads();
  return result;
}
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

inline void __trap() { __builtin_trap(); }
inline void __brkpt() { __builtin_trap(); }
inline void __assume(bool condition) { __builtin_assume(condition); }

// One s_sleep unit is 64 cycles, some 40 ns.
inline void __nanosleep(unsigned nanoseconds) {
  for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 80) __builtin_amdgcn_s_sleep(2);
}
