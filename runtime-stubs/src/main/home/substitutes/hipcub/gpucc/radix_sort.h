/* CUB's stable sort of whole arrays, eight bits at a time from the lowest: each block counts the
   digits of its part, a scan turns the counts into places, and each block moves its items there. */
#pragma once
#pragma GCC system_header

#include "device.h"

namespace hipcub {

namespace __detail {

enum { __DIGIT_BITS = 8, __DIGITS = 1 << __DIGIT_BITS };

template <class __Key> __global__ void count_digits(Parts parts, Digit digit, const __Key *keys, size_t *places) {
  __shared__ unsigned counts[__DIGITS];
  counts[threadIdx.x] = 0;
  __syncthreads();
  for (size_t i = parts.begin() + threadIdx.x; i < parts.end(); i += __BLOCK) atomicAdd(&counts[digit.of(keys[i])], 1u);
  __syncthreads();
  places[threadIdx.x * gridDim.x + blockIdx.x] = counts[threadIdx.x];
}

template <class __Key, class __Value>
__global__ void place_items(Parts parts, Digit digit, const size_t *places, const __Key *keys, __Key *sorted_keys,
                            const __Value *values, __Value *sorted_values) {
  __shared__ size_t starts[__DIGITS];
  __shared__ unsigned short counts[__BLOCK / warpSize][__DIGITS];
  size_t next = places[threadIdx.x * gridDim.x + blockIdx.x]; /* for the digit that is this thread's number */
  const unsigned warp = threadIdx.x / warpSize;
  for (size_t i = parts.begin() + threadIdx.x; i - threadIdx.x < parts.end(); i += __BLOCK) {
    const bool valid = i < parts.end();
    const __Key key = keys[valid ? i : parts.begin()];
    const unsigned mine = digit.of(key);
    for (int w = 0; w < __BLOCK / warpSize; w++) counts[w][threadIdx.x] = 0;
    starts[threadIdx.x] = next;
    __syncthreads();
    __gpucc::LaneMask peers = __ballot(valid);
    for (int bit = 0; bit < __DIGIT_BITS; bit++) {
      __gpucc::LaneMask ones = __ballot(mine >> bit & 1);
      peers &= mine >> bit & 1 ? ones : ~ones;
    }
    const unsigned earlier = __gpucc::count(peers & __gpucc::lanes_below());
    if (valid && earlier == 0) counts[warp][mine] = __gpucc::count(peers);
    __syncthreads();
    size_t place = starts[mine] + earlier;
    for (int w = 0; w < __BLOCK / warpSize; w++) {
      place += w < warp ? counts[w][mine] : 0;
      next += counts[w][threadIdx.x];
    }
    if (valid) sorted_keys[place] = key;
    if (valid && values) sorted_values[place] = values[i];
    __syncthreads();
  }
}

#ifndef __GPUCC_DEVICE__

inline size_t padded(size_t bytes) { return (bytes + 255) / 256 * 256; }

/* The passes alternate between a spare buffer and the output, so that the last ends in the output. */
template <class __Key, class __Value>
Status sort(void *storage, size_t &bytes, const __Key *keys, __Key *sorted_keys, const __Value *values,
            __Value *sorted_values, size_t count, int begin_bit, int end_bit, bool descending, hipStream_t stream) {
  const bool pairs = !std::is_same<__Value, NullType>::value;
  size_t scan_bytes = __MAX_PARTS * sizeof(size_t), place_bytes = __DIGITS * scan_bytes,
         key_bytes = padded(count * sizeof(__Key));
  Status status;
  size_t needed = scan_bytes + place_bytes + key_bytes + (pairs ? count * sizeof(__Value) : 0);
  if (only_sizing(storage, bytes, needed, status) || count == 0) return status;
  size_t *places = (size_t *)((char *)storage + scan_bytes);
  __Key *spare_keys = (__Key *)((char *)places + place_bytes);
  __Value *spare_values = (__Value *)((char *)spare_keys + key_bytes);
  Parts parts(count);
  for (int left = max(1, (end_bit - begin_bit + __DIGIT_BITS - 1) / __DIGIT_BITS); left > 0;
       left--, begin_bit += __DIGIT_BITS) {
    Digit digit = {begin_bit, min(end_bit - begin_bit, (int)__DIGIT_BITS), descending};
    __Key *to_keys = left % 2 ? sorted_keys : spare_keys;
    __Value *to_values = !pairs ? nullptr : left % 2 ? sorted_values : spare_values;
    count_digits<<<parts.blocks(), __BLOCK, 0, stream>>>(parts, digit, keys, places);
    DeviceScan::ExclusiveSum(storage, scan_bytes, places, __DIGITS * parts.blocks(), stream);
    place_items<<<parts.blocks(), __BLOCK, 0, stream>>>(parts, digit, (const size_t *)places, keys, to_keys, values,
                                                        to_values);
    keys = to_keys, values = to_values;
  }
  return hipPeekAtLastError();
}

#endif

}

#ifndef __GPUCC_DEVICE__

struct DeviceRadixSort {
#define __GPUCC_CUB_RANGE size_t count, int begin_bit = 0, int end_bit = 8 * sizeof(__Key), hipStream_t stream = 0
#define __GPUCC_CUB_SORT(suffix, descending)                                                                          \
  template <class __Key, class __Value>                                                                               \
  static __detail::Status SortPairs##suffix(void *storage, size_t &bytes, const __Key *keys, __Key *sorted_keys,      \
                                            const __Value *values, __Value *sorted_values, __GPUCC_CUB_RANGE) {       \
    return __detail::sort(storage, bytes, keys, sorted_keys, values, sorted_values, count, begin_bit, end_bit, descending, stream); \
  }                                                                                                                   \
  template <class __Key, class __Value>                                                                               \
  static __detail::Status SortPairs##suffix(void *storage, size_t &bytes, DoubleBuffer<__Key> &keys,                  \
                                            DoubleBuffer<__Value> &values, __GPUCC_CUB_RANGE) {                       \
    __detail::Status status = SortPairs##suffix(storage, bytes, keys.Current(), keys.Alternate(), values.Current(),   \
                                                values.Alternate(), count, begin_bit, end_bit, stream);               \
    if (storage && !status) keys.selector ^= 1, values.selector ^= 1;                                                 \
    return status;                                                                                                    \
  }                                                                                                                   \
  template <class __Key>                                                                                              \
  static __detail::Status SortKeys##suffix(void *storage, size_t &bytes, const __Key *keys, __Key *sorted, __GPUCC_CUB_RANGE) { \
    return SortPairs##suffix<__Key, NullType>(storage, bytes, keys, sorted, nullptr, nullptr, count, begin_bit, end_bit, stream); \
  }                                                                                                                   \
  template <class __Key>                                                                                              \
  static __detail::Status SortKeys##suffix(void *storage, size_t &bytes, DoubleBuffer<__Key> &keys, __GPUCC_CUB_RANGE) { \
    DoubleBuffer<NullType> none;                                                                                      \
    return SortPairs##suffix(storage, bytes, keys, none, count, begin_bit, end_bit, stream);                          \
  }
  __GPUCC_CUB_SORT(, false)
  __GPUCC_CUB_SORT(Descending, true)
};

#endif

}
