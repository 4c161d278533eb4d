// The extensions cl_amd_media_ops and cl_amd_media_ops2.
#ifndef __GPUCC_OPENCL_MEDIA_H
#define __GPUCC_OPENCL_MEDIA_H

#include "common.h"

namespace __cl::media {

__CL_INLINE uint gap(uint a, uint b) { return a > b ? a - b : b - a; }
__CL_INLINE uint byte_of(uint word, int i) { return word >> 8 * i & 255; }
template <class F> __CL_INLINE auto sum_of_four(F f) { return f(0) + f(1) + f(2) + f(3); }

// With `is_masked`, a byte of `b` that is 0 does not count.
__CL_INLINE uint gaps(uint a, uint b, bool is_masked) {
  return sum_of_four([=](int i) { return is_masked && byte_of(b, i) == 0 ? 0 : gap(byte_of(a, i), byte_of(b, i)); });
}
__CL_INLINE ulong sliding_gaps(ulong a, uint b, ulong sums, bool is_masked) {
  return sum_of_four([=](int i) { return ulong(ushort(gaps(a >> 8 * i, b, is_masked) + (sums >> 16 * i))) << 16 * i; });
}
__CL_INLINE uint averages(uint a, uint b, uint carries) {
  return sum_of_four([=](int i) { return (byte_of(a, i) + byte_of(b, i) + (byte_of(carries, i) & 1)) >> 1 << 8 * i; });
}
template <class T> __CL_INLINE T field(T bits, uint offset, uint size) {
  return size == 0 ? 0 : offset + size < 32 ? T(uint(bits) << (32 - offset - size)) >> (32 - size) : bits >> offset;
}

}

namespace __cl::api {

#define __CL_MEDIA(Result, name, parameters, ...)               \
  template <class... A> __CL_INLINE auto name(A... arguments) { \
    return map([] parameters -> Result { return __VA_ARGS__; }, arguments...); \
  }
#define __CL_ON_WORDS(name, ...) __CL_MEDIA(uint, name, (uint a, uint b, uint c), __VA_ARGS__)
__CL_MEDIA(float, amd_unpack0, (uint a), media::byte_of(a, 0))
__CL_MEDIA(float, amd_unpack1, (uint a), media::byte_of(a, 1))
__CL_MEDIA(float, amd_unpack2, (uint a), media::byte_of(a, 2))
__CL_MEDIA(float, amd_unpack3, (uint a), media::byte_of(a, 3))
__CL_ON_WORDS(amd_bitalign, __builtin_amdgcn_alignbit(a, b, c))
__CL_ON_WORDS(amd_bytealign, __builtin_amdgcn_alignbit(a, b, 8 * c))
__CL_ON_WORDS(amd_lerp, media::averages(a, b, c))
__CL_ON_WORDS(amd_sad, media::gaps(a, b, false) + c)
__CL_ON_WORDS(amd_sadhi, (media::gaps(a, b, false) << 16) + c)
__CL_ON_WORDS(amd_msad, media::gaps(a, b, true) + c)
__CL_ON_WORDS(amd_sadw, media::gap(ushort(a), ushort(b)) + media::gap(a >> 16, b >> 16) + c)
__CL_ON_WORDS(amd_sadd, media::gap(a, b) + c)
__CL_MEDIA(ulong, amd_qsad, (ulong a, uint b, ulong c), media::sliding_gaps(a, b, c, false))
__CL_MEDIA(ulong, amd_mqsad, (ulong a, uint b, ulong c), media::sliding_gaps(a, b, c, true))
__CL_MEDIA(uint, amd_bfm, (uint size, uint offset), ((1u << (size & 31)) - 1) << (offset & 31))

__CL_INLINE uint amd_pack(float4 v) {
  return media::sum_of_four([=](int i) { return (uint(v[i]) & 255) << 8 * i; });
}
template <class V> __CL_INLINE uint amd_sad4(V a, V b, uint c) {
  return media::sum_of_four([=](int i) { return media::gaps(a[i], b[i], false); }) + c;
}
template <class V, class... A> __CL_INLINE auto amd_bfe(V v, A... place) {
  using T = choose<is_signed<element<V>>, int, uint>;
  return map([](T bits, uint offset, uint size) { return media::field(bits, offset & 31, size & 31); }, v, place...);
}
__CL_NUMBER(amd_min3, (T a, T b, T c), min(min(a, b), c))
__CL_NUMBER(amd_max3, (T a, T b, T c), max(max(a, b), c))
__CL_NUMBER(amd_median3, (T a, T b, T c), max(min(a, b), min(max(a, b), c)))

}

#endif
