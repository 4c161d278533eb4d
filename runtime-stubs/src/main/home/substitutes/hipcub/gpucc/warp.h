/* CUB's reductions and scans over a warp, by shuffles. */
#pragma once
#pragma GCC system_header

#include "basics.h"

namespace hipcub {

namespace __detail {

/* A logical warp whose size is no power of two is the only one in its physical warp. */
template <int __Lanes> struct LogicalWarp {
  enum { __WIDTH = (__Lanes & (__Lanes - 1)) == 0 ? __Lanes : warpSize };
  struct TempStorage {};
  __device__ static int lane() { return LaneId() & (__WIDTH - 1); }
};

}

template <int __Lanes, class __T> __device__ __T ShuffleIndex(__T value, int lane, unsigned long long) {
  return __shfl(value, lane, __Lanes);
}

/* The result is valid in the first lane. */
template <class __T, int __Lanes = warpSize, int = 0> class WarpReduce {
  typedef __detail::LogicalWarp<__Lanes> Warp;

 public:
  typedef typename Warp::TempStorage TempStorage;
  __device__ WarpReduce() {}
  __device__ WarpReduce(TempStorage &) {}

  template <class __Op> __device__ __T Reduce(__T value, __Op op, int valid) {
#pragma unroll
    for (int delta = 1; delta < __Lanes; delta *= 2) {
      __T above = __shfl_down(value, delta, Warp::__WIDTH);
      if (valid >= Warp::__WIDTH || Warp::lane() + delta < valid) value = op(value, above);
    }
    return value;
  }
  template <class __Op> __device__ __T Reduce(__T value, __Op op) { return Reduce(value, op, __Lanes); }
  __device__ __T Sum(__T value, int valid = __Lanes) { return Reduce(value, hipcub::Sum(), valid); }
};

template <class __T, int __Lanes = warpSize, int = 0> class WarpScan {
  typedef __detail::LogicalWarp<__Lanes> Warp;

 public:
  typedef typename Warp::TempStorage TempStorage;
  __device__ WarpScan() {}
  __device__ WarpScan(TempStorage &) {}

  __device__ __T Broadcast(__T value, unsigned lane) { return __shfl(value, lane, Warp::__WIDTH); }

  template <class __Op> __device__ void InclusiveScan(__T value, __T &result, __Op op) {
#pragma unroll
    for (int delta = 1; delta < __Lanes; delta *= 2) {
      __T below = __shfl_up(value, delta, Warp::__WIDTH);
      if (Warp::lane() >= delta) value = op(below, value);
    }
    result = value;
  }
  template <class __Op> __device__ void InclusiveScan(__T value, __T &result, __Op op, __T &total) {
    InclusiveScan(value, result, op);
    total = Broadcast(result, __Lanes - 1);
  }

  /* Without an initial value, the first lane's exclusive result is undefined. */
  template <class __Op> __device__ void Scan(__T value, __T &inclusive, __T &exclusive, __Op op) {
    InclusiveScan(value, inclusive, op);
    exclusive = __shfl_up(inclusive, 1, Warp::__WIDTH);
  }
  template <class __Op> __device__ void Scan(__T value, __T &inclusive, __T &exclusive, __T initial, __Op op) {
    Scan(value, inclusive, exclusive, op);
    inclusive = op(initial, inclusive);
    exclusive = Warp::lane() == 0 ? initial : __T(op(initial, exclusive));
  }
  template <class __Op> __device__ void ExclusiveScan(__T value, __T &result, __Op op) {
    Scan(value, value, result, op);
  }
  template <class __Op> __device__ void ExclusiveScan(__T value, __T &result, __T initial, __Op op) {
    Scan(value, value, result, initial, op);
  }
  template <class __Op> __device__ void ExclusiveScan(__T value, __T &result, __T initial, __Op op, __T &total) {
    Scan(value, value, result, op);
    result = Warp::lane() == 0 ? initial : __T(op(initial, result));
    total = Broadcast(value, __Lanes - 1);
  }

  __device__ void InclusiveSum(__T value, __T &result) { InclusiveScan(value, result, hipcub::Sum()); }
  __device__ void InclusiveSum(__T value, __T &result, __T &total) {
    InclusiveScan(value, result, hipcub::Sum(), total);
  }
  __device__ void ExclusiveSum(__T value, __T &result) { ExclusiveScan(value, result, __T(), hipcub::Sum()); }
  __device__ void ExclusiveSum(__T value, __T &result, __T &total) {
    ExclusiveScan(value, result, __T(), hipcub::Sum(), total);
  }
};

}
