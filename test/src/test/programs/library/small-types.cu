// The 8-bit and 16-bit formats on both sides, and the math that CUDA adds to the host.
struct __nv_fp8_e4m3;
#include <cuda_fp8.h>
#include <math_constants.h>

#include <initializer_list>

#include "check.h"

// Every byte must survive a round trip, and a value halfway to the next must go to the even one.
template <class Fp8> __host__ __device__ bool converts(unsigned bits) {
  Fp8 value, next;
  value.__x = bits, next.__x = bits + 1;
  float x = float(value), y = float(next);
  if (!isfinite(x)) return true;
  return Fp8(x).__x == bits && (!isfinite(y) || Fp8((x + y) / 2).__x == bits + bits % 2) && __half2float(__half(value)) == x;
}

// An integer is rounded once, also just beside a value halfway between two results.
template <class Integer> __host__ __device__ bool rounds_once(unsigned bits) {
  bool right = true;
  for (int shift = 0; shift < 24; shift++)
    for (int beside = -1; beside <= 1; beside++)
      for (unsigned sign : {1u, -1u}) {
        Integer i = (((256 + bits) << shift) + beside) * sign;
        right &= __nv_bfloat16(i) == __double2bfloat16(i) && __half(i) == __double2half(i);
      }
  return right;
}

__host__ __device__ bool small_types_agree(unsigned bits) {
  if (!rounds_once<int>(bits) || !rounds_once<unsigned>(bits) || !rounds_once<long long>(bits)) return false;
  __half tiny = __ushort_as_half(bits), three = 3;
  __nv_bfloat162 pair = __floats2bfloat162_rn(bits, 0.5f);
  pair += pair;
  return converts<__nv_fp8_e4m3>(bits) && converts<__nv_fp8_e5m2>(bits) && float(__nv_fp8_e4m3(1e6f)) == 448 &&
         __nv_cvt_float_to_fp8(-1e6f, __NV_NOSAT, __NV_E5M2) == 0xfc && __half2float(tiny) == bits * 0x1p-24f &&
         __half_as_ushort(tiny * three) == 3 * bits && __half2int_rd(-three / __half(2)) == -2 &&
         __low2float(pair) == 2 * bits && __hbeq2(__high2bfloat162(pair), __float2bfloat162_rn(1)) &&
         __half_as_ushort(__double2half(1 + 0x1p-11 + 0x1p-40)) == 0x3c01 && __bfloat162float(__ll2bfloat16_rn((257ll << 52) + 1)) == 258 * 0x1p52f &&
         __nv_cvt_fp8x2_to_halfraw2(__nv_cvt_float2_to_fp8x2({1, -2}, __NV_SATFINITE, __NV_E4M3), __NV_E4M3).y == 0xc000 &&
         hexp2(three) == __half(8) && fabs(normcdf(normcdfinv(0.3)) - 0.3) < 1e-15 && cospi(1.0) == -1;
}

__global__ void check(int *right) {
  if (small_types_agree(threadIdx.x)) atomicAdd(right, 1);
}

int main() {
  for (unsigned bits = 0; bits < 256; bits++) EXPECT(small_types_agree(bits));
  int *right;
  cudaMallocManaged(&right, sizeof *right);
  *right = 0;
  check<<<1, 256>>>(right);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && *right == 256 && CUDART_PI_F == float(M_PI));
  return finish();
}
