/* The vector types, dim3 and the calls behind <<<...>>>. Included once __GPUCC_VECTORS is defined. */
#ifndef __GPUCC_DIM3_H
#define __GPUCC_DIM3_H

__GPUCC_VECTORS(uint, unsigned)

#ifdef __GPUCC_DEVICE__
#pragma gpucc on_demand <gpucc/vectors.h> char1 char2 char3 char4 uchar1 uchar2 uchar3 uchar4 short1 short2 short3 \
  short4 ushort1 ushort2 ushort3 ushort4 int1 int2 int3 int4 long1 long2 long3 long4 ulong1 ulong2 ulong3 ulong4 \
  longlong1 longlong2 longlong3 longlong4 ulonglong1 ulonglong2 ulonglong3 ulonglong4 float1 float2 float3 float4 \
  double1 double2 double3 double4 uint1 uint2 uint3 uint4 make_char* make_short* make_int* make_long* make_uchar* \
  make_ushort* make_uint* make_ulong* make_float* make_double* HIP_vector_type long4_* ulong4_* longlong4_* ulonglong4_* \
  double4_*
#else
#include "vectors.h"
#endif

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __GPUCC_CONSTEXPR dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
  __GPUCC_CONSTEXPR dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  operator uint3() const { return make_uint3(x, y, z); }
#endif
} dim3;

#ifndef __GPUCC_DEVICE__
__GPUCC_BEGIN_C
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes __GPUCC_DEFAULT(0),
                               hipStream_t stream __GPUCC_DEFAULT(0))
    __GPUCC_FOR_DEFAULT_STREAM(__hipPushCallConfiguration);
int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, hipStream_t *stream);
__GPUCC_END_C
#endif

#endif
