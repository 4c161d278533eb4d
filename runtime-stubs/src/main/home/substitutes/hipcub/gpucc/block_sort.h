/* CUB's stable sort of a block's items, two bits at a time from the lowest. */
#pragma once
#pragma GCC system_header

#include "block.h"
#include "tiles.h"

namespace hipcub {

namespace __detail {
template <class __Key, class __Value, int __X, int __Items, int __Y, int __Z> struct SortStorage {
  typename BlockScan<unsigned long long, __X, BLOCK_SCAN_RAKING, __Y, __Z>::TempStorage scan;
  union {
    typename BlockExchange<__Key, __X, __Items, false, __Y, __Z>::TempStorage keys;
    typename BlockExchange<__Value, __X, __Items, false, __Y, __Z>::TempStorage values;
  };
};
}

template <class __Key, int __X, int __Items, class __Value = NullType, int = 4, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int = 0, int __Y = 1, int __Z = 1, int = 0>
class BlockRadixSort
    : public __detail::Collective<__detail::SortStorage<__Key, __Value, __X, __Items, __Y, __Z>, __X, __Y, __Z> {
  typedef __detail::Collective<__detail::SortStorage<__Key, __Value, __X, __Items, __Y, __Z>, __X, __Y, __Z> Base;
  static_assert(__X * __Y * __Z * __Items < 65536, "gpucc's BlockRadixSort takes fewer than 65536 items");

  /* One scan counts all four digits, each in 16 bits of a word. */
  __device__ void rank_by(__detail::Digit digit, const __Key (&keys)[__Items], int (&ranks)[__Items]) {
    unsigned long long counts[__Items], total;
#pragma unroll
    for (int i = 0; i < __Items; i++) counts[i] = 1ull << 16 * digit.of(keys[i]);
    BlockScan<unsigned long long, __X, BLOCK_SCAN_RAKING, __Y, __Z>(this->storage.scan)
        .ExclusiveSum(counts, counts, total);
    const unsigned long long starts = (total << 16) + (total << 32) + (total << 48);
#pragma unroll
    for (int i = 0; i < __Items; i++) ranks[i] = (starts + counts[i]) >> 16 * digit.of(keys[i]) & 0xffff;
  }

  template <class __T, class __Slots>
  __device__ static void move(__Slots &slots, __T (&items)[__Items], int (&ranks)[__Items], bool striped) {
    BlockExchange<__T, __X, __Items, false, __Y, __Z> exchange(slots);
    if (striped) exchange.ScatterToStriped(items, ranks);
    else exchange.ScatterToBlocked(items, ranks);
  }

  __device__ void sort(__Key (&keys)[__Items], __Value (*values)[__Items], int bit, int end_bit, bool descending,
                       bool striped) {
    do {
      int ranks[__Items];
      rank_by({bit, min(2, end_bit - bit), descending}, keys, ranks);
      bit += 2;
      move(this->storage.keys, keys, ranks, striped && bit >= end_bit);
      if (values) {
        __syncthreads();
        move(this->storage.values, *values, ranks, striped && bit >= end_bit);
      }
    } while (bit < end_bit);
  }

 public:
  using Base::Base;
#define __GPUCC_CUB_BLOCK_SORT(name, descending, striped)                                                                     \
  __device__ void name(__Key (&keys)[__Items], int begin_bit = 0, int end_bit = 8 * sizeof(__Key)) {                          \
    sort(keys, nullptr, begin_bit, end_bit, descending, striped);                                                             \
  }                                                                                                                           \
  __device__ void name(__Key (&keys)[__Items], __Value (&values)[__Items], int begin_bit = 0, int end_bit = 8 * sizeof(__Key)) { \
    sort(keys, &values, begin_bit, end_bit, descending, striped);                                                             \
  }
  __GPUCC_CUB_BLOCK_SORT(Sort, false, false)
  __GPUCC_CUB_BLOCK_SORT(SortDescending, true, false)
  __GPUCC_CUB_BLOCK_SORT(SortBlockedToStriped, false, true)
  __GPUCC_CUB_BLOCK_SORT(SortDescendingBlockedToStriped, true, true)
};

}
