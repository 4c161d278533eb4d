/* CUB's classes that move a tile of items between memory and threads, and among threads. */
#pragma once
#pragma GCC system_header

#include "basics.h"

namespace hipcub {

namespace __detail {

/* Which item of the tile is a thread's ith. */
enum Arrangement { __BLOCKED, __STRIPED, __WARP_STRIPED };

template <int __Threads, int __Items> __device__ int position(Arrangement arrangement, int rank, int i) {
  const int lanes = __Threads < warpSize ? __Threads : warpSize;
  if (arrangement == __WARP_STRIPED) return rank / lanes * lanes * __Items + i * lanes + rank % lanes;
  return arrangement == __STRIPED ? i * __Threads + rank : rank * __Items + i;
}

enum { __ALL = 0x7fffffff };

}

#define __GPUCC_CUB_DIRECT(name, arrangement, templates, threads)                                               \
  template <__GPUCC_CUB_LIST templates class __T, int __Items, class __In>                                      \
  __device__ void LoadDirect##name(int rank, __In in, __T (&items)[__Items], int valid = __detail::__ALL) {       \
    _Pragma("unroll") for (int i = 0; i < __Items; i++) {                                                       \
      int at = __detail::position<threads, __Items>(__detail::arrangement, rank, i);                            \
      if (valid == __detail::__ALL || at < valid) items[i] = in[at];                                              \
    }                                                                                                           \
  }                                                                                                             \
  template <__GPUCC_CUB_LIST templates class __T, int __Items, class __In, class __Default>                     \
  __device__ void LoadDirect##name(int rank, __In in, __T (&items)[__Items], int valid, __Default otherwise) {  \
    _Pragma("unroll") for (int i = 0; i < __Items; i++) {                                                       \
      int at = __detail::position<threads, __Items>(__detail::arrangement, rank, i);                            \
      items[i] = at < valid ? __T(in[at]) : __T(otherwise);                                                     \
    }                                                                                                           \
  }                                                                                                             \
  template <__GPUCC_CUB_LIST templates class __T, int __Items, class __Out>                                     \
  __device__ void StoreDirect##name(int rank, __Out out, __T (&items)[__Items], int valid = __detail::__ALL) {    \
    _Pragma("unroll") for (int i = 0; i < __Items; i++) {                                                       \
      int at = __detail::position<threads, __Items>(__detail::arrangement, rank, i);                            \
      if (valid == __detail::__ALL || at < valid) out[at] = items[i];                                             \
    }                                                                                                           \
  }
__GPUCC_CUB_DIRECT(Blocked, __BLOCKED, (), warpSize)
__GPUCC_CUB_DIRECT(Striped, __STRIPED, (int __Threads, ), __Threads)
__GPUCC_CUB_DIRECT(WarpStriped, __WARP_STRIPED, (), warpSize)

/* Only the striped algorithms differ in their result. The others all access memory directly. */
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

template <class __T, int __X, int __Items, BlockLoadAlgorithm __Algorithm = BLOCK_LOAD_DIRECT, int __Y = 1, int __Z = 1,
          int = 0>
class BlockLoad : public __detail::Collective<NullType, __X, __Y, __Z> {
 public:
  using __detail::Collective<NullType, __X, __Y, __Z>::Collective;
  template <class __In, class... __Bounds> __device__ void Load(__In in, __T (&items)[__Items], __Bounds... bounds) {
    if (__Algorithm == BLOCK_LOAD_STRIPED) LoadDirectStriped<__X * __Y * __Z>(this->rank, in, items, bounds...);
    else LoadDirectBlocked(this->rank, in, items, bounds...);
  }
};

template <class __T, int __X, int __Items, BlockStoreAlgorithm __Algorithm = BLOCK_STORE_DIRECT, int __Y = 1,
          int __Z = 1, int = 0>
class BlockStore : public __detail::Collective<NullType, __X, __Y, __Z> {
 public:
  using __detail::Collective<NullType, __X, __Y, __Z>::Collective;
  template <class __Out> __device__ void Store(__Out out, __T (&items)[__Items], int valid = __detail::__ALL) {
    if (__Algorithm == BLOCK_STORE_STRIPED) StoreDirectStriped<__X * __Y * __Z>(this->rank, out, items, valid);
    else StoreDirectBlocked(this->rank, out, items, valid);
  }
};

template <class __T, int __X, int __Items, bool = false, int __Y = 1, int __Z = 1, int = 0>
class BlockExchange : public __detail::Collective<__detail::Slots<__T, __X * __Y * __Z * __Items>, __X, __Y, __Z> {
  typedef __detail::Collective<__detail::Slots<__T, __X * __Y * __Z * __Items>, __X, __Y, __Z> Base;

  __device__ int at(__detail::Arrangement arrangement, int i) {
    return __detail::position<Base::__THREADS, __Items>(arrangement, this->rank, i);
  }
  template <class __Out> __device__ void gather(__detail::Arrangement to, __Out (&out)[__Items]) {
    __syncthreads();
#pragma unroll
    for (int i = 0; i < __Items; i++) out[i] = this->storage[at(to, i)];
  }

 public:
  using Base::Base;

#define __GPUCC_CUB_EXCHANGE(name, from, to)                                                             \
  template <class __Out> __device__ void name(const __T (&in)[__Items], __Out (&out)[__Items]) {         \
    _Pragma("unroll") for (int i = 0; i < __Items; i++) this->storage[at(__detail::from, i)] = in[i];    \
    gather(__detail::to, out);                                                                           \
  }                                                                                                      \
  __device__ void name(__T (&items)[__Items]) { name(items, items); }
  __GPUCC_CUB_EXCHANGE(StripedToBlocked, __STRIPED, __BLOCKED)
  __GPUCC_CUB_EXCHANGE(BlockedToStriped, __BLOCKED, __STRIPED)
  __GPUCC_CUB_EXCHANGE(WarpStripedToBlocked, __WARP_STRIPED, __BLOCKED)
  __GPUCC_CUB_EXCHANGE(BlockedToWarpStriped, __BLOCKED, __WARP_STRIPED)

#define __GPUCC_CUB_SCATTER(name, to)                                                                    \
  template <class __Out, class __Rank>                                                                   \
  __device__ void name(const __T (&in)[__Items], __Out (&out)[__Items], __Rank (&ranks)[__Items]) {      \
    _Pragma("unroll") for (int i = 0; i < __Items; i++) this->storage[ranks[i]] = in[i];                 \
    gather(__detail::to, out);                                                                           \
  }                                                                                                      \
  template <class __Rank> __device__ void name(__T (&items)[__Items], __Rank (&ranks)[__Items]) { name(items, items, ranks); }
  __GPUCC_CUB_SCATTER(ScatterToBlocked, __BLOCKED)
  __GPUCC_CUB_SCATTER(ScatterToStriped, __STRIPED)
};

/* An item at the tile's end has no neighbour and is copied, unless one is given. */
template <class __T, int __X, int __Y = 1, int __Z = 1, int = 0>
class BlockAdjacentDifference : public __detail::Collective<__detail::Slots<__T, __X * __Y * __Z>, __X, __Y, __Z> {
  typedef __detail::Collective<__detail::Slots<__T, __X * __Y * __Z>, __X, __Y, __Z> Base;

  template <int __Step, int __Items, class __Out, class __Op>
  __device__ void subtract(__T (&in)[__Items], __Out (&out)[__Items], __Op op, __T *beyond) {
    const int first = __Step < 0 ? __Items - 1 : 0, last = __Items - 1 - first, other = this->rank + __Step;
    this->storage[this->rank] = in[first];
    __syncthreads();
#pragma unroll
    for (int i = first; i != last; i += __Step) out[i] = op(in[i], in[i + __Step]);
    if (other >= 0 && other < Base::__THREADS) out[last] = op(in[last], this->storage[other]);
    else if (beyond) out[last] = op(in[last], *beyond);
    else out[last] = in[last];
  }

 public:
  using Base::Base;

#define __GPUCC_CUB_SUBTRACT(name, step)                                                                            \
  template <int __Items, class __Out, class __Op> __device__ void name(__T (&in)[__Items], __Out (&out)[__Items], __Op op) { \
    subtract<step>(in, out, op, nullptr);                                                                           \
  }                                                                                                                 \
  template <int __Items, class __Out, class __Op>                                                                   \
  __device__ void name(__T (&in)[__Items], __Out (&out)[__Items], __Op op, __T beyond) {                            \
    subtract<step>(in, out, op, &beyond);                                                                           \
  }
  __GPUCC_CUB_SUBTRACT(SubtractLeft, -1)
  __GPUCC_CUB_SUBTRACT(SubtractRight, 1)
};

}
