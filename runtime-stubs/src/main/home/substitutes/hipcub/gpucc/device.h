/* CUB's reductions and scans of whole arrays. Each block takes one contiguous part, and there are
   few enough parts for one block to combine their totals, so the order of operations is fixed. */
#pragma once
#pragma GCC system_header

#include "block.h"
#include "tiles.h"

namespace hipcub {

namespace __detail {

typedef hipError_t Status;

enum { __BLOCK = 256, __ITEMS = 4, __TILE = __BLOCK * __ITEMS, __MAX_PARTS = __BLOCK };

/* A division of `count` items into parts of whole tiles. */
struct Parts {
  size_t count, length;
  __host__ explicit Parts(size_t items) : count(items), length((items / (__TILE * __MAX_PARTS) + 1) * __TILE) {}
  __host__ unsigned blocks() const { return (unsigned)((count + length - 1) / length); }
  __device__ size_t begin() const { return blockIdx.x * length; }
  __device__ size_t end() const { return min(begin() + length, count); }
};

/* CUB's protocol: a call without storage only asks for its size. */
__host__ inline bool only_sizing(void *storage, size_t &bytes, size_t needed, Status &status) {
  status = Status(storage && bytes < needed);
  if (!storage) bytes = needed;
  return !storage || bytes < needed;
}

/* Takes an item with its index, as ArgMin and ArgMax need it. */
template <class __In> struct Indexed {
  __In in;
  __host__ __device__ KeyValuePair<int, ValueOf<__In>> operator[](size_t i) const { return {(int)i, in[i]}; }
};

template <class __T, class __In, class __Op> __global__ void reduce_parts(Parts parts, __In in, __T *totals, __Op op) {
  size_t i = parts.begin() + threadIdx.x;
  __T total = in[min(i, parts.end() - 1)];
  while ((i += __BLOCK) < parts.end()) total = op(total, in[i]);
  total = BlockReduce<__T, __BLOCK>().Reduce(total, op, (int)min(parts.end() - parts.begin(), (size_t)__BLOCK));
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

template <class __T, class __Out, class __Op>
__global__ void reduce_totals(int count, const __T *totals, __Out out, __Op op, __T initial, bool use_initial) {
  __T total = BlockReduce<__T, __BLOCK>().Reduce((int)threadIdx.x < count ? totals[threadIdx.x] : initial, op, count);
  if (threadIdx.x == 0) out[0] = count == 0 ? initial : use_initial ? __T(op(initial, total)) : total;
}

template <class __T, class __In, class __Out, class __Op>
__host__ Status reduce(void *storage, size_t &bytes, __In in, __Out out, size_t count, __Op op, __T initial,
                       bool use_initial, hipStream_t stream) {
  Status status;
  if (only_sizing(storage, bytes, __MAX_PARTS * sizeof(__T), status)) return status;
  Parts parts(count);
  if (count > 0) reduce_parts<__T><<<parts.blocks(), __BLOCK, 0, stream>>>(parts, in, (__T *)storage, op);
  reduce_totals<__T><<<1, __BLOCK, 0, stream>>>(parts.blocks(), (const __T *)storage, out, op, initial, use_initial);
  return hipPeekAtLastError();
}

enum ScanPass { __TOTALS, __INCLUSIVE, __EXCLUSIVE };

/* The first pass leaves each part's total. The second starts from those of the earlier parts. */
template <class __T, class __In, class __Out, class __Op>
__global__ void scan_parts(ScanPass pass, Parts parts, __In in, __Out out, __T *totals, __Op op, __T initial) {
  __shared__ Slots<__T, 1> shared;
  __T carry = initial;
  bool carrying = pass == __EXCLUSIVE;
  if (pass != __TOTALS && blockIdx.x > 0) {
    __T before = BlockReduce<__T, __BLOCK>().Reduce(totals[min(threadIdx.x, blockIdx.x - 1)], op, blockIdx.x);
    if (threadIdx.x == 0) shared[0] = carrying ? __T(op(carry, before)) : before;
    __syncthreads();
    carry = shared[0], carrying = true;
  }
  for (size_t tile = parts.begin(); tile < parts.end(); tile += __TILE) {
    const size_t first = tile + threadIdx.x * __ITEMS;
    __T items[__ITEMS], results[__ITEMS], total = initial;
    for (int i = 0; i < __ITEMS; i++) items[i] = in[min(first + i, parts.end() - 1)];
    __syncthreads();
    BlockScan<__T, __BLOCK>().ExclusiveScan(items, results, op, total);
    for (int i = 0; i < __ITEMS && pass != __TOTALS && first + i < parts.end(); i++) {
      bool any = threadIdx.x + i > 0;
      __T before = !carrying ? results[i] : any ? __T(op(carry, results[i])) : carry;
      out[first + i] = pass == __EXCLUSIVE ? before : any || carrying ? __T(op(before, items[i])) : items[i];
    }
    carry = carrying ? __T(op(carry, total)) : total, carrying = true;
  }
  if (pass == __TOTALS && threadIdx.x == 0) totals[blockIdx.x] = carry;
}

template <class __T, class __In, class __Out, class __Op>
__host__ Status scan(void *storage, size_t &bytes, ScanPass pass, __In in, __Out out, size_t count, __Op op,
                     __T initial, hipStream_t stream) {
  Status status;
  if (only_sizing(storage, bytes, __MAX_PARTS * sizeof(__T), status) || count == 0) return status;
  Parts parts(count);
  unsigned blocks = parts.blocks();
  if (blocks > 1)
    scan_parts<__T><<<blocks - 1, __BLOCK, 0, stream>>>(__TOTALS, parts, in, out, (__T *)storage, op, initial);
  scan_parts<__T><<<blocks, __BLOCK, 0, stream>>>(pass, parts, in, out, (__T *)storage, op, initial);
  return hipPeekAtLastError();
}

}

#ifndef __GPUCC_DEVICE__

struct DeviceReduce {
  template <class __In, class __Out, class __Op, class __T>
  static __detail::Status Reduce(void *storage, size_t &bytes, __In in, __Out out, size_t count, __Op op, __T initial,
                                 hipStream_t stream = 0) {
    typedef typename std::decay<decltype(op(initial, in[0]))>::type Total;
    return __detail::reduce<Total>(storage, bytes, in, out, count, op, initial, true, stream);
  }
  template <class __In, class __Out>
  static __detail::Status Sum(void *storage, size_t &bytes, __In in, __Out out, size_t count, hipStream_t stream = 0) {
    return Reduce(storage, bytes, in, out, count, hipcub::Sum(), __detail::ValueOf<__Out>(), stream);
  }

#define __GPUCC_CUB_EXTREME(name, limit)                                                                            \
  template <class __In, class __Out, class __T = __detail::ValueOf<__In>>                                           \
  static __detail::Status name(void *storage, size_t &bytes, __In in, __Out out, size_t count, hipStream_t stream = 0) { \
    return __detail::reduce(storage, bytes, in, out, count, hipcub::name(), std::numeric_limits<__T>::limit(), false, stream); \
  }                                                                                                                 \
  template <class __In, class __Out, class __T = __detail::ValueOf<__In>>                                           \
  static __detail::Status Arg##name(void *storage, size_t &bytes, __In in, __Out out, size_t count, hipStream_t stream = 0) { \
    KeyValuePair<int, __T> none(1, std::numeric_limits<__T>::limit());                                              \
    return __detail::reduce(storage, bytes, __detail::Indexed<__In>{in}, out, count, hipcub::Arg##name(), none, false, stream); \
  }
  __GPUCC_CUB_EXTREME(Min, max)
  __GPUCC_CUB_EXTREME(Max, lowest)
};

struct DeviceScan {
  template <class __In, class __Out, class __Op, class __T>
  static __detail::Status ExclusiveScan(void *storage, size_t &bytes, __In in, __Out out, __Op op, __T initial,
                                        size_t count, hipStream_t stream = 0) {
    typedef typename std::decay<decltype(op(initial, in[0]))>::type Total;
    return __detail::scan<Total>(storage, bytes, __detail::__EXCLUSIVE, in, out, count, op, initial, stream);
  }
  template <class __In, class __Out, class __Op>
  static __detail::Status InclusiveScan(void *storage, size_t &bytes, __In in, __Out out, __Op op, size_t count,
                                        hipStream_t stream = 0) {
    typedef typename std::decay<decltype(op(in[0], in[0]))>::type Total;
    return __detail::scan(storage, bytes, __detail::__INCLUSIVE, in, out, count, op, Total(), stream);
  }
  template <class __In, class __Out, class = __detail::ValueOf<__Out>>
  static __detail::Status ExclusiveSum(void *storage, size_t &bytes, __In in, __Out out, size_t count,
                                       hipStream_t stream = 0) {
    return ExclusiveScan(storage, bytes, in, out, hipcub::Sum(), __detail::ValueOf<__In>(), count, stream);
  }
  template <class __In, class __Out, class = __detail::ValueOf<__Out>>
  static __detail::Status InclusiveSum(void *storage, size_t &bytes, __In in, __Out out, size_t count,
                                       hipStream_t stream = 0) {
    return InclusiveScan(storage, bytes, in, out, hipcub::Sum(), count, stream);
  }
  template <class __Data>
  static __detail::Status ExclusiveSum(void *storage, size_t &bytes, __Data data, size_t count,
                                       hipStream_t stream = 0) {
    return ExclusiveSum(storage, bytes, data, data, count, stream);
  }
  template <class __Data>
  static __detail::Status InclusiveSum(void *storage, size_t &bytes, __Data data, size_t count,
                                       hipStream_t stream = 0) {
    return InclusiveSum(storage, bytes, data, data, count, stream);
  }
};

#endif

}
