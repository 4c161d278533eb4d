// Debian's HIP 5.2 headers predate clang 22 and the ROCm 6 device libraries. This header supplies
// the macro and the function that they expect and the newer two have dropped.
#pragma once

#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif

#include <hip/hip_runtime.h>

// The builtin takes only constants, hence one call for each order and scope.
template <int Order> __device__ __forceinline__ void compat_fence(__memory_scope scope) {
  switch (scope) {
    case __memory_scope_work_group: return __builtin_amdgcn_fence(Order, "workgroup");
    case __memory_scope_device: return __builtin_amdgcn_fence(Order, "agent");
    default: return __builtin_amdgcn_fence(Order, "");
  }
}

extern "C" __device__ inline __attribute__((always_inline)) void __atomic_work_item_fence(
    __cl_mem_fence_flags, __memory_order order, __memory_scope scope) {
  switch (order) {
    case __memory_order_acquire: return compat_fence<__ATOMIC_ACQUIRE>(scope);
    case __memory_order_release: return compat_fence<__ATOMIC_RELEASE>(scope);
    default: return compat_fence<__ATOMIC_SEQ_CST>(scope);
  }
}
