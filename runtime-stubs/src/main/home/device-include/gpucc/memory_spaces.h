// Which of CUDA's kinds of memory an address lies in.
#pragma once

// Constant memory is part of global memory, so the compiler defines this from the program's variables.
extern "C" __device__ bool __gpucc_in_constant_variable(const void *);

inline unsigned __isShared(const void *p) { return __builtin_amdgcn_is_shared(p); }
inline unsigned __isClusterShared(const void *p) { return __isShared(p); }
inline unsigned __isLocal(const void *p) { return __builtin_amdgcn_is_private(p); }
inline unsigned __isConstant(const void *p) { return __gpucc_in_constant_variable(p); }
inline unsigned __isGlobal(const void *p) { return !__isShared(p) && !__isLocal(p) && !__isConstant(p); }

// A kernel reads a local copy of each parameter whose address it takes, which looks like any local variable.
inline unsigned __isGridConstant(const void *p) {
  if (__isLocal(p)) __builtin_trap();
  return 0;
}
