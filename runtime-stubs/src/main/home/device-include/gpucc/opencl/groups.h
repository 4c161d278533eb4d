// OpenCL's work-group and sub-group functions. A sub-group is a wave.
#ifndef __GPUCC_OPENCL_GROUPS_H
#define __GPUCC_OPENCL_GROUPS_H

#include "common.h"
#include "work_items.h"

namespace __cl {

template <class T> __CL_INLINE T from_lane(T x, uint lane) {
  if constexpr (sizeof(T) == 8) {
    int2 words = __builtin_bit_cast(int2, x);
    return __builtin_bit_cast(T, int2{from_lane(words.x, lane), from_lane(words.y, lane)});
  } else {
    return __builtin_bit_cast(
        T, signed_like<T>(__builtin_amdgcn_ds_bpermute(4 * lane, __builtin_bit_cast(signed_like<T>, x))));
  }
}

struct add_operation {
  template <class T> static T identity() { return 0; }
  template <class T> static T apply(T a, T b) { return a + b; }
};
struct min_operation {
  template <class T> static T identity() {
    if constexpr (is_real<T>) return INFINITY;
    else return highest<T>;
  }
  template <class T> static T apply(T a, T b) { return lesser(a, b); }
};
struct max_operation {
  template <class T> static T identity() {
    if constexpr (is_real<T>) return -INFINITY;
    else return lowest<T>;
  }
  template <class T> static T apply(T a, T b) { return greater(a, b); }
};

template <class T> struct scans { T scan_exclusive, scan_inclusive, reduce; };

template <class Operation, class T> __CL_INLINE scans<T> sub_group_scans(T x) {
  uint lane = api::get_sub_group_local_id();
#pragma unroll
  for (uint distance = 1; distance < __builtin_amdgcn_wavefrontsize(); distance *= 2) {
    T earlier = from_lane(x, lane - distance);
    if (lane >= distance) x = Operation::apply(earlier, x);
  }
  T before = from_lane(x, lane - 1);
  return {lane == 0 ? Operation::template identity<T>() : before, x, from_lane(x, api::get_sub_group_size() - 1)};
}

// One place for each of the at most 32 waves of a work-group.
template <class T> __CL_INLINE __local T *scratch() {
  __local T places[32];
  return places;
}

template <class Operation, class T> __CL_INLINE scans<T> work_group_scans(T x) {
  scans<T> own = sub_group_scans<Operation>(x);
  uint wave = api::get_sub_group_id();
  if (api::get_sub_group_local_id() == 0) scratch<T>()[wave] = own.reduce;
  api::barrier(CLK_LOCAL_MEM_FENCE);
  T before = Operation::template identity<T>(), total = before;
  for (uint i = 0; i < api::get_num_sub_groups(); i++) {
    if (i == wave) before = total;
    total = Operation::template apply<T>(total, scratch<T>()[i]);
  }
  api::barrier(CLK_LOCAL_MEM_FENCE);
  return {Operation::apply(before, own.scan_exclusive), Operation::apply(before, own.scan_inclusive), total};
}

namespace api {

#define __CL_SCAN(group, kind, operation) \
  template <class T> __CL_INLINE T group##_##kind##_##operation(T x) { return group##_scans<operation##_operation>(x).kind; }
#define __CL_SCANS(group, kind) __CL_SCAN(group, kind, add) __CL_SCAN(group, kind, min) __CL_SCAN(group, kind, max)
#define __CL_GROUP(group)                                                                          \
  __CL_SCANS(group, reduce) __CL_SCANS(group, scan_inclusive) __CL_SCANS(group, scan_exclusive)    \
  __CL_INLINE int group##_any(int test) { return group##_reduce_max(int(test != 0)); }             \
  __CL_INLINE int group##_all(int test) { return group##_reduce_min(int(test != 0)); }
__CL_GROUP(sub_group)
__CL_GROUP(work_group)

template <class T> __CL_INLINE T sub_group_broadcast(T x, uint lane) { return from_lane(x, lane); }
template <class T> __CL_INLINE T work_group_broadcast(T value, size_t x, size_t y = 0, size_t z = 0) {
  if (get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z) *scratch<T>() = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = *scratch<T>();
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
__CL_INLINE void sub_group_barrier(uint flags, int scope = memory_scope_sub_group) {
  __fence<__ATOMIC_RELEASE>(flags, scope);
  __builtin_amdgcn_wave_barrier();
  __fence<__ATOMIC_ACQUIRE>(flags, scope);
}

}
}

#endif
