// Debian's HIP 5.2 headers predate clang 22 and the ROCm 6 device libraries. This header supplies
// the macro and the function that they expect and the newer two have dropped.
#pragma once

#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif

#include <hip/hip_runtime.h>

// The builtin takes only literals, hence one call for each order and scope.
#define COMPAT_FENCE(order)                                                           \
  switch (scope) {                                                                    \
    case __memory_scope_work_group: return __builtin_amdgcn_fence(order, "workgroup"); \
    case __memory_scope_device: return __builtin_amdgcn_fence(order, "agent");        \
    default: return __builtin_amdgcn_fence(order, "");                                \
  }

extern "C" __device__ inline __attribute__((always_inline)) void __atomic_work_item_fence(
    __cl_mem_fence_flags, __memory_order order, __memory_scope scope) {
  switch (order) {
    case __memory_order_acquire: COMPAT_FENCE(__ATOMIC_ACQUIRE)
    case __memory_order_release: COMPAT_FENCE(__ATOMIC_RELEASE)
    default: COMPAT_FENCE(__ATOMIC_SEQ_CST)
  }
}
#undef COMPAT_FENCE
