/* CUB's operators, small types and helpers. */
#pragma once
#pragma GCC system_header

/* Programs rely on CUB for more standard headers than these algorithms need. */
#include <cfloat>
#include <chrono>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __GPUCC_DEVICE__
#include <gpucc/atomics.h>
#include <gpucc/warp.h>
#endif

#define CUB_VERSION 200200
#define CUB_PTX_WARP_THREADS warpSize
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#define CubDebug(status) (status)
#define __GPUCC_CUB_LIST(...) __VA_ARGS__

namespace hipcub {

struct NullType {};

template <class __Key, class __Value> struct KeyValuePair {
  typedef __Key Key;
  typedef __Value Value;
  Key key;
  Value value;
  KeyValuePair() = default;
  __host__ __device__ KeyValuePair(const Key &k, const Value &v) : key(k), value(v) {}
};

template <class __T> struct DoubleBuffer {
  __T *d_buffers[2];
  int selector;
  __host__ __device__ DoubleBuffer(__T *current = nullptr, __T *alternate = nullptr)
      : d_buffers{current, alternate}, selector(0) {}
  __host__ __device__ __T *Current() { return d_buffers[selector]; }
  __host__ __device__ __T *Alternate() { return d_buffers[selector ^ 1]; }
};

#define __GPUCC_CUB_OPERATOR(name, result)                                                 \
  struct name {                                                                            \
    template <class __A, class __B>                                                        \
    __host__ __device__ auto operator()(const __A &a, const __B &b) const                  \
        -> typename std::decay<decltype(result)>::type { return result; }                  \
  };
__GPUCC_CUB_OPERATOR(Sum, a + b)
__GPUCC_CUB_OPERATOR(Difference, a - b)
__GPUCC_CUB_OPERATOR(Min, b < a ? b : a)
__GPUCC_CUB_OPERATOR(Max, b > a ? b : a)
__GPUCC_CUB_OPERATOR(Equality, a == b)
__GPUCC_CUB_OPERATOR(Inequality, a != b)
__GPUCC_CUB_OPERATOR(ArgMin, b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a)
__GPUCC_CUB_OPERATOR(ArgMax, b.value > a.value || (a.value == b.value && b.key < a.key) ? b : a)

__device__ inline unsigned LaneId() { return __gpucc::lane(); }
__device__ inline void CTA_SYNC() { __syncthreads(); }
__device__ inline int RowMajorTid(int x, int y, int z) {
  return (z > 1 ? threadIdx.z * x * y : 0) + (y > 1 ? threadIdx.y * x : 0) + threadIdx.x;
}

namespace __detail {

/* Room for elements that no constructor runs on, as shared memory needs. */
template <class __T, int __Count> struct Slots {
  alignas(__T) char bytes[sizeof(__T) * __Count];
  __device__ __T &operator[](int i) { return ((__T *)bytes)[i]; }
};

/* What every block-wide class has: its shared storage, which may be its own, and the thread's rank. */
template <class __Storage, int __X, int __Y, int __Z> class Collective {
 protected:
  enum { __THREADS = __X * __Y * __Z, __WARPS = (__THREADS + warpSize - 1) / warpSize };
  __Storage &storage;
  int rank;

  __device__ static __Storage &own_storage() {
    __shared__ __Storage own;
    return own;
  }

 public:
  typedef __Storage TempStorage;
  __device__ Collective() : storage(own_storage()), rank(RowMajorTid(__X, __Y, __Z)) {}
  __device__ Collective(__Storage &shared) : storage(shared), rank(RowMajorTid(__X, __Y, __Z)) {}
};

/* Some bits of a key, in the order of a radix sort. */
struct Digit {
  int shift, bits;
  bool descending;

  /* Keys that are no integers are taken as sign and magnitude, with the two zeros equal. */
  template <class __Key> __device__ unsigned of(__Key key) const {
    const unsigned long long sign = 1ull << (8 * sizeof(__Key) - 1);
    unsigned long long order = 0;
    __builtin_memcpy(&order, &key, sizeof key);
    if (!std::is_integral<__Key>::value) order = order > sign ? ~order : order | sign;
    else if (std::is_signed<__Key>::value) order ^= sign;
    return (descending ? ~order : order) >> shift & ((1u << bits) - 1);
  }
};

template <class __Iterator> using ValueOf = typename std::decay<decltype(*std::declval<__Iterator &>())>::type;

template <class __T, int __Items, class __Op> __device__ __T fold(const __T (&items)[__Items], __Op op) {
  __T total = items[0];
#pragma unroll
  for (int i = 1; i < __Items; i++) total = op(total, items[i]);
  return total;
}

}

}
