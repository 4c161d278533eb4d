// OpenCL's work-item functions, barriers and fences.
#ifndef __GPUCC_OPENCL_WORK_ITEMS_H
#define __GPUCC_OPENCL_WORK_ITEMS_H

#include "shapes.h"

namespace __cl::api {

enum memory_scope {
  memory_scope_work_item,
  memory_scope_work_group,
  memory_scope_device,
  memory_scope_all_svm_devices,
  memory_scope_sub_group,
  memory_scope_all_devices = memory_scope_all_svm_devices
};

// The offsets are those of the hidden arguments of code object version 5.
#define __CL_BY_DIMENSION(name, x, y, z, beyond) \
  __CL_INLINE size_t name(uint d) { return d == 0 ? size_t(x) : d == 1 ? size_t(y) : d == 2 ? size_t(z) : beyond; }
#define __CL_HIDDEN(name, type, first, step, beyond)                                                       \
  __CL_BY_DIMENSION(name, __builtin_gpucc_hidden_##type(first), __builtin_gpucc_hidden_##type(first + step), \
                    __builtin_gpucc_hidden_##type(first + 2 * step), beyond)
__CL_BY_DIMENSION(get_local_id, __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
                  __builtin_amdgcn_workitem_id_z(), 0)
__CL_BY_DIMENSION(get_group_id, __builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(),
                  __builtin_amdgcn_workgroup_id_z(), 0)
__CL_BY_DIMENSION(get_enqueued_local_size, __builtin_amdgcn_workgroup_size_x(), __builtin_amdgcn_workgroup_size_y(),
                  __builtin_amdgcn_workgroup_size_z(), 1)
__CL_HIDDEN(__whole_groups, u32, 0, 4, 1)
#ifdef __GPUCC_OPENCL_PLATFORM__
// HIP has no way to set these, so the platform passes them just below the hidden arguments.
__CL_HIDDEN(get_global_offset, u64, -32, 8, 0)
__CL_INLINE uint get_work_dim() { return __builtin_gpucc_hidden_u32(-8); }
#else
__CL_HIDDEN(get_global_offset, u64, 40, 8, 0)
__CL_INLINE uint get_work_dim() { return __builtin_gpucc_hidden_u16(64); }
#endif
#if __OPENCL_C_VERSION__ >= 200 && !defined(__GPUCC_OPENCL_PLATFORM__)
__CL_HIDDEN(__last_group_size, u16, 18, 2, 0)
__CL_INLINE size_t get_local_size(uint d) {
  return get_group_id(d) < __whole_groups(d) ? get_enqueued_local_size(d) : __last_group_size(d);
}
#else
__CL_INLINE size_t __last_group_size(uint) { return 0; }
__CL_INLINE size_t get_local_size(uint d) { return get_enqueued_local_size(d); }
#endif

// A grid has fewer than 2^32 work-items in each dimension.
__CL_INLINE size_t __index(uint d) {
  return uint(get_group_id(d)) * uint(get_enqueued_local_size(d)) + uint(get_local_id(d));
}
__CL_INLINE size_t get_num_groups(uint d) { return uint(__whole_groups(d)) + (__last_group_size(d) != 0); }
__CL_INLINE size_t get_global_size(uint d) {
  return uint(__whole_groups(d)) * uint(get_enqueued_local_size(d)) + uint(__last_group_size(d));
}
__CL_INLINE size_t get_global_id(uint d) { return __index(d) + get_global_offset(d); }
__CL_INLINE size_t get_global_linear_id() {
  return (__index(2) * get_global_size(1) + __index(1)) * get_global_size(0) + __index(0);
}
__CL_INLINE size_t get_local_linear_id() {
  return (uint(get_local_id(2)) * uint(get_local_size(1)) + uint(get_local_id(1))) * uint(get_local_size(0)) +
         uint(get_local_id(0));
}
__CL_INLINE uint __group_items() { return uint(get_local_size(0)) * uint(get_local_size(1)) * uint(get_local_size(2)); }

__CL_INLINE uint get_max_sub_group_size() {
  uint items = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
  return __builtin_elementwise_min(items, __builtin_amdgcn_wavefrontsize());
}
__CL_INLINE uint get_sub_group_id() { return uint(get_local_linear_id()) / __builtin_amdgcn_wavefrontsize(); }
__CL_INLINE uint get_sub_group_local_id() { return uint(get_local_linear_id()) % __builtin_amdgcn_wavefrontsize(); }
__CL_INLINE uint get_num_sub_groups() { return (__group_items() - 1) / __builtin_amdgcn_wavefrontsize() + 1; }
__CL_INLINE uint get_enqueued_num_sub_groups() {
  uint items = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
  return (items - 1) / __builtin_amdgcn_wavefrontsize() + 1;
}
__CL_INLINE uint get_sub_group_size() {
  uint full = __builtin_amdgcn_wavefrontsize();
  return __builtin_elementwise_min(full, __group_items() - get_sub_group_id() * full);
}

template <int Order> __CL_INLINE void __fence(uint flags, int scope) {
  if (flags == 0 || scope == memory_scope_work_item) return;
  if (scope == memory_scope_sub_group) __builtin_amdgcn_fence(Order, "wavefront");
  else if (scope == memory_scope_work_group || flags == CLK_LOCAL_MEM_FENCE) __builtin_amdgcn_fence(Order, "workgroup");
  else if (scope == memory_scope_device) __builtin_amdgcn_fence(Order, "agent");
  else __builtin_amdgcn_fence(Order, "");
}
__CL_INLINE void mem_fence(uint flags) { __fence<__ATOMIC_ACQ_REL>(flags, memory_scope_work_group); }
__CL_INLINE void read_mem_fence(uint flags) { __fence<__ATOMIC_ACQUIRE>(flags, memory_scope_work_group); }
__CL_INLINE void write_mem_fence(uint flags) { __fence<__ATOMIC_RELEASE>(flags, memory_scope_work_group); }
__CL_INLINE void work_group_barrier(uint flags, int scope = memory_scope_work_group) {
  __fence<__ATOMIC_RELEASE>(flags, scope);
  __builtin_amdgcn_s_barrier();
  __fence<__ATOMIC_ACQUIRE>(flags, scope);
}
__CL_INLINE void barrier(uint flags) { work_group_barrier(flags); }

template <class T> __CL_INLINE __local T *__as_local(T *p) {
  return __builtin_amdgcn_is_shared((const void *)p) ? (__local T *)p : nullptr;
}
template <class T> __CL_INLINE __global T *__as_global(T *p) {
  return __builtin_amdgcn_is_shared((const void *)p) || __builtin_amdgcn_is_private((const void *)p) ? nullptr
                                                                                                     : (__global T *)p;
}
template <class T> __CL_INLINE T *__as_generic(T *p) { return p; }
template <class T> __CL_INLINE T *__as_generic(__global T *p) { return p; }
template <class T> __CL_INLINE T *__as_generic(__local T *p) { return p; }
template <class P> __CL_INLINE auto to_local(P p) { return __as_local(__as_generic(p)); }
template <class P> __CL_INLINE auto to_global(P p) { return __as_global(__as_generic(p)); }
template <class P> __CL_INLINE auto to_private(P p) {
  return __builtin_amdgcn_is_private((const void *)p) ? __as_generic(p) : nullptr;
}
__CL_INLINE uint get_fence(const void *p) {
  return __builtin_amdgcn_is_shared(p) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

}

#endif
