// OpenCL's vector loads and stores, shuffles and work-group copies.
#ifndef __GPUCC_OPENCL_MEMORY_H
#define __GPUCC_OPENCL_MEMORY_H

#include "rounding.h"
#include "work_items.h"

namespace __cl {

template <class To, int N, class P> __CL_INLINE vec<To, N> load(P p) {
  return generate<N>([=](int i) { return To(p[i]); });
}
template <int N, rounding Mode, class V, class P> __CL_INLINE void store(V v, P p) {
  static_assert(width<V> == N || width<V> == 1, "the vector has the wrong length");
  generate<N>([=](int i) { return p[i] = convert<pointee<P>, false, Mode>(part(v, i)); });
}

namespace api {

#define __CL_LOAD(name, To, N, step) \
  template <class P> __CL_INLINE auto name(size_t offset, P p) { return load<To, N>(p + offset * step); }
#define __CL_STORE(name, mode, N, step) \
  template <class V, class P> __CL_INLINE void name(V v, size_t offset, P p) { store<N, mode>(v, p + offset * step); }
#define __CL_PLAIN(N) __CL_LOAD(vload##N, pointee<P>, N, N) __CL_STORE(vstore##N, usual, N, N)
__CL_PLAIN(2) __CL_PLAIN(3) __CL_PLAIN(4) __CL_PLAIN(8) __CL_PLAIN(16)

#if __gpucc_mentions(vload_half* vloada_half* vstore_half* vstorea_half*)
#define __CL_HALVES(name, N, step)               \
  __CL_LOAD(vload##name, float, N, step)         \
  __CL_STORE(vstore##name, usual, N, step)       \
  __CL_STORE(vstore##name##_rte, rte, N, step)   \
  __CL_STORE(vstore##name##_rtz, rtz, N, step)   \
  __CL_STORE(vstore##name##_rtp, rtp, N, step)   \
  __CL_STORE(vstore##name##_rtn, rtn, N, step)
#define __CL_HALF_VECTORS(N) __CL_HALVES(_half##N, N, N) __CL_HALVES(a_half##N, N, (N == 3 ? 4 : N))
__CL_HALVES(_half, 1, 1) __CL_HALVES(a_half, 1, 1)
__CL_HALF_VECTORS(2) __CL_HALF_VECTORS(3) __CL_HALF_VECTORS(4) __CL_HALF_VECTORS(8) __CL_HALF_VECTORS(16)
#endif

template <class V, class Mask> __CL_INLINE auto shuffle(V v, Mask mask) {
  return map([=](uint i) { return part(v, i % width<V>); }, mask);
}
template <class V, class Mask> __CL_INLINE auto shuffle2(V first, V second, Mask mask) {
  return map([=](uint i) { return part(i & width<V> ? second : first, i % width<V>); }, mask);
}

// The work-items share the copying, and waiting for it is a barrier.
template <class To, class From>
__CL_INLINE void __copy(To to, size_t to_step, From from, size_t from_step, size_t count) {
  for (size_t i = get_local_linear_id(); i < count; i += __group_items()) to[i * to_step] = from[i * from_step];
}
template <class To, class From>
__CL_INLINE event_t async_work_group_copy(To to, From from, size_t count, event_t event) {
  __copy(to, 1, from, 1, count);
  return event;
}
template <class To, class From>
__CL_INLINE event_t async_work_group_strided_copy(To to, From from, size_t count, size_t stride, event_t event) {
  constexpr bool gathers = same<To, __local pointee<To> *>;
  __copy(to, gathers ? 1 : stride, from, gathers ? stride : 1, count);
  return event;
}
__CL_INLINE void wait_group_events(int, const event_t *) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
template <class P> __CL_INLINE void prefetch(P, size_t) {}

}
}

#endif
