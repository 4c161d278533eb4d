/* Cooperative groups: the grid, the block, its tiles, and any set of a warp's lanes.
   The intrinsics' names stand in parentheses, since HIP programs define macros for those that ROCm lacked. */
#pragma once
#pragma GCC system_header

#ifdef __GPUCC_DEVICE__
#include <gpucc/block_parts.h>
#include <gpucc/warp.h>
#endif

namespace cooperative_groups {

namespace __detail {

#ifdef __CUDACC__
typedef unsigned Lanes;
#else
typedef unsigned long long Lanes;
#endif

__device__ inline unsigned block_size() { return __gpucc::block_size(); }
__device__ inline unsigned block_rank() { return __gpucc::block_rank(); }

/* The aligned run of `size` lanes that holds the calling one. */
__device__ inline Lanes tile_lanes(unsigned size) {
  return ~(Lanes)0 >> (8 * sizeof(Lanes) - size) << (__gpucc::lane() & -size);
}

/* The number of the lane that is `rank`th in a set. */
__device__ inline unsigned nth_lane(Lanes lanes, unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = __gpucc_warp_size / 2; step > 0; step /= 2) {
    if (__gpucc::count(lanes & (((Lanes)1 << (lane + step)) - 1)) <= rank) lane += step;
  }
  return lane;
}

/* The arrivals of all blocks add up to a flip of the counter's top bit, so it never needs a reset.
   One counter is enough, because the runtime runs a device's cooperative launches one after another. */
__device__ inline void sync_grid() {
  static __device__ unsigned arrivals;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  __syncthreads();
  if (block_rank() == 0) {
    unsigned others = gridDim.x * gridDim.y * gridDim.z - 1;
    unsigned share = blockIdx.x + blockIdx.y + blockIdx.z == 0 ? 0x80000000u - others : 1;
    unsigned before = __hip_atomic_fetch_add(&arrivals, share, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
    while ((__hip_atomic_load(&arrivals, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT) ^ before) >> 31 == 0) {
      __builtin_amdgcn_s_sleep(1);
    }
  }
  __syncthreads();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
}

}

/* A block, or some lanes of a warp. */
class thread_group {
 public:
  __detail::Lanes __lanes; /* none for the block */

  __device__ explicit thread_group(__detail::Lanes lanes) : __lanes(lanes) {}
  __device__ unsigned num_threads() const { return __lanes ? __gpucc::count(__lanes) : __detail::block_size(); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    return __lanes ? __gpucc::count(__lanes & __gpucc::lanes_below()) : __detail::block_rank();
  }
  __device__ void sync() const {
    if (__lanes) (__syncwarp)(__lanes);
    else __syncthreads();
  }
};

class thread_block : public thread_group {
 public:
  __device__ thread_block() : thread_group(0) {}
  __device__ static unsigned num_threads() { return __detail::block_size(); }
  __device__ static unsigned size() { return __detail::block_size(); }
  __device__ static unsigned thread_rank() { return __detail::block_rank(); }
  __device__ static void sync() { __syncthreads(); }
  __device__ static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __device__ static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  __device__ static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  __device__ static dim3 group_dim() { return dim_threads(); }
};

class grid_group {
 public:
  __device__ static bool is_valid() { return true; }
  __device__ static void sync() { __detail::sync_grid(); }
  __device__ static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ static dim3 block_index() { return thread_block::group_index(); }
  __device__ static unsigned long long num_blocks() { return (unsigned long long)gridDim.x * gridDim.y * gridDim.z; }
  __device__ static unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + (unsigned long long)gridDim.y * blockIdx.z);
  }
  __device__ static unsigned long long num_threads() { return num_blocks() * __detail::block_size(); }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * __detail::block_size() + __detail::block_rank();
  }
};

/* Any set of a warp's lanes. */
class coalesced_group : public thread_group {
  unsigned __meta_rank, __meta_size;

  /* The bits of the members, moved together. */
  __device__ __detail::Lanes __by_rank(__detail::Lanes bits) const {
    __detail::Lanes packed = 0, place = 1;
    for (__detail::Lanes left = __lanes; left != 0; left &= left - 1, place *= 2)
      packed |= bits & left & -left ? place : 0;
    return packed;
  }

 public:
  __device__ explicit coalesced_group(__detail::Lanes lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(lanes), __meta_rank(meta_rank), __meta_size(meta_size) {}
  __device__ unsigned num_threads() const { return __gpucc::count(__lanes); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const { return __gpucc::count(__lanes & __gpucc::lanes_below()); }
  __device__ void sync() const { (__syncwarp)(__lanes); }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }

  template <class __T> __device__ __T shfl(__T value, unsigned rank) const {
    return (__shfl_sync)(__lanes, value, __detail::nth_lane(__lanes, rank));
  }
  template <class __T> __device__ __T shfl_up(__T value, unsigned delta) const {
    return shfl(value, thread_rank() >= delta ? thread_rank() - delta : thread_rank());
  }
  template <class __T> __device__ __T shfl_down(__T value, unsigned delta) const {
    return shfl(value, thread_rank() + delta < size() ? thread_rank() + delta : thread_rank());
  }
  __device__ int any(int vote) const { return (__any_sync)(__lanes, vote); }
  __device__ int all(int vote) const { return (__all_sync)(__lanes, vote); }
  __device__ __detail::Lanes ballot(int vote) const { return __by_rank((__ballot_sync)(__lanes, vote)); }
  template <class __T> __device__ __detail::Lanes match_any(__T value) const {
    return __by_rank((__match_any_sync)(__lanes, value));
  }
  template <class __T> __device__ __detail::Lanes match_all(__T value, int &same) const {
    return __by_rank((__match_all_sync)(__lanes, value, &same));
  }
};

template <unsigned __Size, bool __IsWide = (__Size > __gpucc_warp_size)> class __tile;

/* A tile within a warp. */
template <unsigned __Size> class __tile<__Size, false> : public coalesced_group {
  __device__ __detail::Lanes __own(__detail::Lanes bits) const { return bits >> (__gpucc::lane() & -__Size); }

 public:
  __device__ __tile(unsigned parent_rank, unsigned parent_size)
      : coalesced_group(__detail::tile_lanes(__Size), parent_rank / __Size, (parent_size + __Size - 1) / __Size) {}
  __host__ __device__ static constexpr unsigned num_threads() { return __Size; }
  __host__ __device__ static constexpr unsigned size() { return __Size; }
  __device__ static unsigned thread_rank() { return __gpucc::lane() & (__Size - 1); }

  template <class __T> __device__ __T shfl(__T value, int rank) const {
    return (__shfl_sync)(__lanes, value, rank, __Size);
  }
  template <class __T> __device__ __T shfl_up(__T value, unsigned delta) const {
    return (__shfl_up_sync)(__lanes, value, delta, __Size);
  }
  template <class __T> __device__ __T shfl_down(__T value, unsigned delta) const {
    return (__shfl_down_sync)(__lanes, value, delta, __Size);
  }
  template <class __T> __device__ __T shfl_xor(__T value, unsigned flip) const {
    return (__shfl_xor_sync)(__lanes, value, flip, __Size);
  }
  __device__ __detail::Lanes ballot(int vote) const { return __own((__ballot_sync)(__lanes, vote)); }
  template <class __T> __device__ __detail::Lanes match_any(__T value) const {
    return __own((__match_any_sync)(__lanes, value));
  }
  template <class __T> __device__ __detail::Lanes match_all(__T value, int &same) const {
    return __own((__match_all_sync)(__lanes, value, &same));
  }
};

/* A tile of several warps. They pass values through shared memory, between two barriers. */
template <unsigned __Size> class __tile<__Size, true> {
  unsigned __meta_rank, __meta_size;

  __device__ static unsigned __count(bool vote) {
    return __gpucc::part_sync(__gpucc::tile_barrier(__Size), __Size, vote);
  }

 public:
  __device__ __tile(unsigned parent_rank, unsigned parent_size)
      : __meta_rank(parent_rank / __Size), __meta_size((parent_size + __Size - 1) / __Size) {}
  __host__ __device__ static constexpr unsigned num_threads() { return __Size; }
  __host__ __device__ static constexpr unsigned size() { return __Size; }
  __device__ static unsigned thread_rank() { return __detail::block_rank() & (__Size - 1); }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
  __device__ static void sync() { __count(false); }
  __device__ static int any(int vote) { return __count(vote != 0) != 0; }
  __device__ static int all(int vote) { return __count(vote == 0) == 0; }

  /* Combines what one lane of each warp `offers`, for the warps of the tile from `first` up to `end`. */
  template <class __T, class __Combine>
  __device__ static __T __gather(__T value, bool offers, unsigned first, unsigned end, __Combine combine) {
    __shared__ unsigned cells[1024 / __gpucc_warp_size][(sizeof(__T) + 3) / 4];
    unsigned base = (__detail::block_rank() & -__Size) / __gpucc_warp_size;
    if (offers) __builtin_memcpy(cells[__detail::block_rank() / __gpucc_warp_size], &value, sizeof value);
    sync();
    for (unsigned warp = first; warp < end; warp++) {
      __T next = value;
      __builtin_memcpy(&next, cells[base + warp], sizeof next);
      value = warp == first ? next : combine(value, next);
    }
    sync();
    return value;
  }

  template <class __T> __device__ static __T shfl(__T value, unsigned rank) {
    rank &= __Size - 1;
    return __gather(value, thread_rank() == rank, rank / __gpucc_warp_size, rank / __gpucc_warp_size + 1,
                    [](__T first, __T) { return first; });
  }
};

template <unsigned __Size, class __Parent = void> class thread_block_tile;

template <unsigned __Size> class thread_block_tile<__Size, void> : public __tile<__Size> {
  static_assert(__Size <= 1024 && (__Size & (__Size - 1)) == 0,
                "a tile's size must be a power of two, up to a block's");

 public:
  __device__ thread_block_tile(unsigned parent_rank, unsigned parent_size) : __tile<__Size>(parent_rank, parent_size) {}
};

template <unsigned __Size, class __Parent> class thread_block_tile : public thread_block_tile<__Size, void> {
 public:
  __device__ thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : thread_block_tile<__Size, void>(parent_rank, parent_size) {}
};

__device__ inline thread_block this_thread_block() { return thread_block(); }
/* Wide tiles bring their own shared memory. */
template <unsigned __MaxBlockSize = 1024> struct block_tile_memory {};
template <unsigned __MaxBlockSize> __device__ thread_block this_thread_block(block_tile_memory<__MaxBlockSize> &) {
  return thread_block();
}
__device__ inline grid_group this_grid() { return grid_group(); }
__device__ inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }
__device__ inline coalesced_group coalesced_threads() { return coalesced_group((__activemask)()); }

template <unsigned __Size, class __Parent>
__device__ thread_block_tile<__Size, __Parent> tiled_partition(const __Parent &parent) {
  return thread_block_tile<__Size, __Parent>(parent.thread_rank(), parent.size());
}

__device__ inline coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  unsigned tile = parent.thread_rank() / size, tiles = (parent.size() + size - 1) / size;
  if (size > __gpucc_warp_size) __builtin_trap();
  return coalesced_group(parent.__lanes ? (__match_any_sync)(parent.__lanes, tile) : __detail::tile_lanes(size), tile,
                         tiles);
}

template <class __Label> __device__ coalesced_group labeled_partition(const coalesced_group &parent, __Label label) {
  __detail::Lanes lanes = (__match_any_sync)(parent.__lanes, label), first = lanes & -lanes;
  __detail::Lanes leaders = (__ballot_sync)(parent.__lanes, __gpucc::lane() == __gpucc::lowest(lanes));
  return coalesced_group(lanes, __gpucc::count(leaders & (first - 1)), __gpucc::count(leaders));
}

__device__ inline coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  __detail::Lanes yes = (__ballot_sync)(parent.__lanes, side), no = parent.__lanes & ~yes;
  return yes && no ? coalesced_group(side ? yes : no, side, 2) : coalesced_group(parent.__lanes);
}

template <class __Group> __device__ void sync(const __Group &group) { group.sync(); }
template <class __Group> __device__ void synchronize(const __Group &group) { group.sync(); }
template <class __Group> __device__ auto thread_rank(const __Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class __Group> __device__ auto group_size(const __Group &group) -> decltype(group.size()) {
  return group.size();
}

#define __GPUCC_GROUP_OPERATION(name, result) \
  template <class __T> struct name { __device__ __T operator()(__T a, __T b) const { return result; } };
__GPUCC_GROUP_OPERATION(plus, a + b)
__GPUCC_GROUP_OPERATION(less, b < a ? b : a)
__GPUCC_GROUP_OPERATION(greater, a < b ? b : a)
__GPUCC_GROUP_OPERATION(bit_and, a & b)
__GPUCC_GROUP_OPERATION(bit_or, a | b)
__GPUCC_GROUP_OPERATION(bit_xor, a ^ b)

template <class __T, class __Combine>
__device__ __T reduce(const coalesced_group &group, __T value, __Combine combine) {
  return __gpucc::reduce_lanes(group.__lanes, value, combine);
}

template <unsigned __Size, class __Parent, class __T, class __Combine>
__device__ __T reduce(const thread_block_tile<__Size, __Parent> &tile, __T value, __Combine combine) {
  if constexpr (__Size > __gpucc_warp_size) {
    value = reduce(thread_block_tile<__gpucc_warp_size>(0, 0), value, combine);
    return tile.__gather(value, __gpucc::lane() == 0, 0, __Size / __gpucc_warp_size, combine);
  } else {
#pragma unroll
    for (unsigned flip = __Size / 2; flip > 0; flip /= 2) value = combine(value, tile.shfl_xor(value, flip));
    return value;
  }
}

namespace __detail {

template <class __Group, class __T, class __Combine>
__device__ __T scan_warp(const __Group &group, __T value, __Combine combine) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    __T below = group.shfl_up(value, delta);
    if (group.thread_rank() >= delta) value = combine(below, value);
  }
  return value;
}

template <bool __Inclusive, class __Group, class __T, class __Combine>
__device__ __T scan(const __Group &group, const coalesced_group *, __T value, __Combine combine) {
  value = scan_warp(group, value, combine);
  if (__Inclusive) return value;
  __T below = group.shfl_up(value, 1);
  return group.thread_rank() == 0 ? __T() : below;
}

template <bool __Inclusive, class __Group, unsigned __Size, class __T, class __Combine>
__device__ __T scan(const __Group &tile, const __tile<__Size, true> *, __T value, __Combine combine) {
  thread_block_tile<__gpucc_warp_size> warp(0, 0);
  unsigned warps_below = tile.thread_rank() / __gpucc_warp_size;
  value = scan_warp(warp, value, combine);
  __T before = tile.__gather(value, warp.thread_rank() == __gpucc_warp_size - 1, 0, warps_below, combine);
  if (warps_below != 0) value = combine(before, value);
  if (__Inclusive) return value;
  __T below = warp.shfl_up(value, 1);
  return warp.thread_rank() != 0 ? below : warps_below != 0 ? before : __T();
}

}

template <class __Group, class __T, class __Combine = plus<__T>>
__device__ __T inclusive_scan(const __Group &group, __T value, __Combine combine = __Combine()) {
  return __detail::scan<true>(group, &group, value, combine);
}

template <class __Group, class __T, class __Combine = plus<__T>>
__device__ __T exclusive_scan(const __Group &group, __T value, __Combine combine = __Combine()) {
  return __detail::scan<false>(group, &group, value, combine);
}

template <class __Group, class __Function, class... __Arguments>
__device__ void invoke_one(const __Group &group, __Function &&function, __Arguments &&...arguments) {
  if (group.thread_rank() == 0) function(static_cast<__Arguments &&>(arguments)...);
}

template <class __Group, class __Function, class... __Arguments>
__device__ auto invoke_one_broadcast(const __Group &group, __Function &&function, __Arguments &&...arguments) {
  decltype(function(static_cast<__Arguments &&>(arguments)...)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<__Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

/* The copy is done by the time it returns, so waiting is only a barrier. */
template <class __Group, class __T>
__device__ void memcpy_async(const __Group &group, __T *to, const __T *from, size_t bytes) {
  size_t count = bytes / sizeof(__T);
  for (size_t i = group.thread_rank(); i < count; i += group.size()) to[i] = from[i];
  for (size_t i = count * sizeof(__T) + group.thread_rank(); i < bytes; i += group.size())
    ((char *)to)[i] = ((const char *)from)[i];
}
template <class __Group> __device__ void wait(const __Group &group) { group.sync(); }
template <unsigned __Stages, class __Group> __device__ void wait_prior(const __Group &group) { group.sync(); }

}
