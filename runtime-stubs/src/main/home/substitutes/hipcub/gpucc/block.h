/* CUB's reductions and scans over a block: by shuffles in each warp, then over the warps' totals.
   Every algorithm choice gives this one, which keeps the order of the operands. */
#pragma once
#pragma GCC system_header

#include "warp.h"

namespace hipcub {

enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/* The result is valid in the first thread. */
template <class __T, int __X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int __Y = 1, int __Z = 1, int = 0>
class BlockReduce : public __detail::Collective<__detail::Slots<__T, (__X * __Y * __Z + 31) / 32>, __X, __Y, __Z> {
  typedef __detail::Collective<__detail::Slots<__T, (__X * __Y * __Z + 31) / 32>, __X, __Y, __Z> Base;

 public:
  using Base::Base;

  template <class __Op> __device__ __T Reduce(__T value, __Op op, int valid) {
    const int warp = this->rank / warpSize;
    const bool whole = valid >= Base::__THREADS && Base::__THREADS % warpSize == 0;
    value = WarpReduce<__T>().Reduce(value, op, whole ? warpSize : min(valid, (int)Base::__THREADS) - warp * warpSize);
    if (Base::__WARPS == 1) return value;
    if (LaneId() == 0) this->storage[warp] = value;
    __syncthreads();
    if (this->rank == 0) {
#pragma unroll
      for (int i = 1; i < Base::__WARPS; i++) {
        if (i * warpSize < valid) value = op(value, this->storage[i]);
      }
    }
    return value;
  }
  template <class __Op> __device__ __T Reduce(__T value, __Op op) { return Reduce(value, op, Base::__THREADS); }
  template <int __Items, class __Op> __device__ __T Reduce(__T (&items)[__Items], __Op op) {
    return Reduce(__detail::fold(items, op), op);
  }
  __device__ __T Sum(__T value, int valid = Base::__THREADS) { return Reduce(value, hipcub::Sum(), valid); }
  template <int __Items> __device__ __T Sum(__T (&items)[__Items]) { return Reduce(items, hipcub::Sum()); }
};

template <class __T, int __X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int __Y = 1, int __Z = 1, int = 0>
class BlockScan : public __detail::Collective<__detail::Slots<__T, (__X * __Y * __Z + 31) / 32 + 1>, __X, __Y, __Z> {
  typedef __detail::Collective<__detail::Slots<__T, (__X * __Y * __Z + 31) / 32 + 1>, __X, __Y, __Z> Base;

  /* What lies before a thread's items. In the first thread there may be nothing. */
  struct Prefix {
    __T value;
    bool present;
  };

  template <class __Op> __device__ Prefix prefix_of(__T value, __Op op, __T &total) {
    const int warp = this->rank / warpSize;
    Prefix prefix = {value, LaneId() > 0};
    WarpScan<__T>().Scan(value, value, prefix.value, op);
    if (LaneId() == warpSize - 1 || this->rank == Base::__THREADS - 1) this->storage[warp] = value;
    __syncthreads();
    __T sum = this->storage[0], before = sum;
#pragma unroll
    for (int i = 1; i < Base::__WARPS; i++) {
      if (i == warp) before = sum;
      sum = op(sum, this->storage[i]);
    }
    total = sum;
    return warp > 0 ? after(before, prefix, op) : prefix;
  }

  template <class __Op> __device__ static Prefix after(__T first, Prefix rest, __Op op) {
    return {rest.present ? __T(op(first, rest.value)) : first, true};
  }

  /* The last argument of a scan is a place for the total, or a functor that turns the total into a
     prefix for the whole block. The first warp calls it, and the first thread's answer counts. */
  template <class __Op> __device__ Prefix finish(Prefix prefix, __T total, __Op, __T &result) {
    result = total;
    return prefix;
  }
  template <class __Op, class __Callback>
  __device__ Prefix finish(Prefix prefix, __T total, __Op op, __Callback &callback) {
    if (this->rank < warpSize) {
      __T first = callback(total);
      if (this->rank == 0) this->storage[Base::__WARPS] = first;
    }
    __syncthreads();
    return after(this->storage[Base::__WARPS], prefix, op);
  }

  template <int __Items, class __Op, class __Last>
  __device__ void scan(bool inclusive, const __T *in, __T *out, const __T *initial, __Op op, __Last &last) {
    __T total = __detail::fold(*(const __T(*)[__Items])in, op);
    Prefix prefix = prefix_of(total, op, total);
    prefix = finish(prefix, total, op, last);
    if (initial) prefix = after(*initial, prefix, op);
#pragma unroll
    for (int i = 0; i < __Items; i++) {
      __T next = prefix.present ? __T(op(prefix.value, in[i])) : in[i];
      out[i] = inclusive ? next : prefix.value;
      prefix = {next, true};
    }
  }

  /* A callback's prefix takes the place of the zero that an exclusive sum starts from. */
  __device__ static const __T *start(const __T &zero, const __T &) { return &zero; }
  template <class __Callback> __device__ static const __T *start(const __T &, const __Callback &) { return nullptr; }

 public:
  using Base::Base;

  /* Each form for one item in a thread, and for an array. */
#define __GPUCC_CUB_SCAN(name, templates, parameters, ...)                                            \
  template <int __Items = 1 __GPUCC_CUB_LIST templates> __device__ void name(__T item, __T &result __GPUCC_CUB_LIST parameters) { \
    __T zero = __T(), total = item, *in = &item, *out = &result;                                      \
    scan<1>(__VA_ARGS__);                                                                             \
  }                                                                                                   \
  template <int __Items __GPUCC_CUB_LIST templates>                                                   \
  __device__ void name(__T (&in)[__Items], __T (&out)[__Items] __GPUCC_CUB_LIST parameters) {         \
    __T zero = __T(), total = in[0];                                                                  \
    scan<__Items>(__VA_ARGS__);                                                                       \
  }
  __GPUCC_CUB_SCAN(InclusiveSum, (), (), true, in, out, nullptr, hipcub::Sum(), total)
  __GPUCC_CUB_SCAN(InclusiveSum, (, class __Last), (, __Last &last), true, in, out, nullptr, hipcub::Sum(), last)
  __GPUCC_CUB_SCAN(ExclusiveSum, (), (), false, in, out, &zero, hipcub::Sum(), total)
  __GPUCC_CUB_SCAN(ExclusiveSum, (, class __Last), (, __Last &last), false, in, out, start(zero, last), hipcub::Sum(), last)
  __GPUCC_CUB_SCAN(InclusiveScan, (, class __Op), (, __Op op), true, in, out, nullptr, op, total)
  __GPUCC_CUB_SCAN(InclusiveScan, (, class __Op, class __Last), (, __Op op, __Last &last), true, in, out, nullptr, op, last)
  __GPUCC_CUB_SCAN(ExclusiveScan, (, class __Op), (, __Op op), false, in, out, nullptr, op, total)
  __GPUCC_CUB_SCAN(ExclusiveScan, (, class __Op), (, __T initial, __Op op), false, in, out, &initial, op, total)
  __GPUCC_CUB_SCAN(ExclusiveScan, (, class __Op), (, __T initial, __Op op, __T &last), false, in, out, &initial, op, last)
  __GPUCC_CUB_SCAN(ExclusiveScan, (, class __Op, class __Last, class = typename std::enable_if<!std::is_convertible<__Op, __T>::value>::type),
                   (, __Op op, __Last &last), false, in, out, nullptr, op, last)
};

}
