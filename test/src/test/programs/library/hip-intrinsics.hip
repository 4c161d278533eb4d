// The device functions that only HIP has.
#include <hip/hip_runtime.h>

#include "check.h"

__global__ void evaluate(int one, float *most, int *right) {
  unsigned lane = __lane_id();
  unsafeAtomicMax(most, (float)lane);
  bool moves = __hip_ds_bpermute(4 * (lane ^ 3), lane) == (lane ^ 3) && __hip_ds_permutef(4 * (lane ^ 1), lane) == (lane ^ 1);
  bool swizzles = __hip_ds_swizzle(lane, 0x041f) == (lane ^ 1);
  bool reverses = __hip_move_dpp(lane, 0x1b, 15, 15, false) == int(lane ^ 3);
  bool bits = __fns64(0x500000001ul, one, 2) == 34 && __fns64(0x500000001ul, 33, -2) == 0 && __fns32(one, 1, 1) == -1 &&
              __lastbit_u32_u64(8ul * one) == 3 && __mbcnt_lo(~0u, 0) == lane;
  bool dots = amd_mixed_dot(make_char4(one, -2, 3, 4), make_char4(5, 6, -7, 8), 100, false) == 104 &&
              amd_mixed_dot(make_ushort2(65535, 65535), make_ushort2(65535, 65535), 1u * one, true) == ~0u &&
              amd_mixed_dot(0xf1 * one, 0x32, 0, false) == -1;
  right[lane] = moves && swizzles && reverses && bits && dots && powif(-2.0f * one, 5) == -32 && powi(2.0 * one, -3) == 0.125;
}

int main() {
  float *most;
  int *right;
  hipMallocManaged(&most, sizeof *most);
  hipMallocManaged(&right, 32 * sizeof *right);
  *most = 0;
  evaluate<<<1, 32>>>(1, most, right);
  hipDeviceSynchronize();
  for (int i = 0; i < 32; i++) EXPECT(right[i] == 1);
  EXPECT(*most == 31);
  return finish();
}
