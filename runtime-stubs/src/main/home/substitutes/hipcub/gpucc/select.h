/* CUB's selections from whole arrays: a scan counts the items that are kept, and so gives each its place. */
#pragma once
#pragma GCC system_header

#include "device.h"

namespace hipcub {
namespace __detail {

/* Each of these is 1 at the items that are kept. */
template <class __Flags> struct Flagged {
  __Flags flags;
  __device__ size_t operator[](size_t i) { return flags[i] ? 1 : 0; }
};
template <class __In, class __Test> struct Passing {
  __In in;
  __Test test;
  __device__ size_t operator[](size_t i) { return test(in[i]) ? 1 : 0; }
};
template <class __In> struct Changing {
  __In in;
  __device__ size_t operator[](size_t i) { return i == 0 || !(in[i - 1] == in[i]); }
};

template <class __In, class __Out, class __Count>
__global__ void move_selected(size_t count, const size_t *kept_so_far, __In in, __Out out, __Count selected) {
  const size_t i = (size_t)blockIdx.x * __BLOCK + threadIdx.x;
  if (i == 0) selected[0] = count == 0 ? 0 : kept_so_far[count - 1];
  if (i >= count) return;
  const size_t place = i == 0 ? 0 : kept_so_far[i - 1];
  if (kept_so_far[i] != place) out[place] = in[i];
}

#ifndef __GPUCC_DEVICE__
template <class __Kept, class __In, class __Out, class __Count>
Status select(void *storage, size_t &bytes, __Kept kept, __In in, __Out out, __Count selected, size_t count,
              hipStream_t stream) {
  size_t scan_bytes = __MAX_PARTS * sizeof(size_t);
  Status status;
  if (only_sizing(storage, bytes, scan_bytes + count * sizeof(size_t), status)) return status;
  size_t *kept_so_far = (size_t *)storage + __MAX_PARTS;
  scan(storage, scan_bytes, __INCLUSIVE, kept, kept_so_far, count, Sum(), size_t(), stream);
  move_selected<<<count / __BLOCK + 1, __BLOCK, 0, stream>>>(count, (const size_t *)kept_so_far, in, out, selected);
  return hipPeekAtLastError();
}
#endif

}

#ifndef __GPUCC_DEVICE__
struct DeviceSelect {
  template <class __In, class __Flags, class __Out, class __Count, class = __detail::ValueOf<__Count>>
  static __detail::Status Flagged(void *storage, size_t &bytes, __In in, __Flags flags, __Out out, __Count selected,
                                  size_t count, hipStream_t stream = 0) {
    return __detail::select(storage, bytes, __detail::Flagged<__Flags>{flags}, in, out, selected, count, stream);
  }
  template <class __In, class __Out, class __Count, class __Test, class = __detail::ValueOf<__Count>>
  static __detail::Status If(void *storage, size_t &bytes, __In in, __Out out, __Count selected, size_t count,
                             __Test test, hipStream_t stream = 0) {
    return __detail::select(storage, bytes, __detail::Passing<__In, __Test>{in, test}, in, out, selected, count,
                            stream);
  }
  template <class __In, class __Out, class __Count>
  static __detail::Status Unique(void *storage, size_t &bytes, __In in, __Out out, __Count selected, size_t count,
                                 hipStream_t stream = 0) {
    return __detail::select(storage, bytes, __detail::Changing<__In>{in}, in, out, selected, count, stream);
  }
};
#endif

}
