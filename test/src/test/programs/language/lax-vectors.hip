// clang converts between vectors of one size, and keeps their bits.
#include <hip/hip_runtime.h>

#include "../library/check.h"

typedef float Floats __attribute__((vector_size(8)));
typedef short Shorts __attribute__((vector_size(8)));
typedef short Extended __attribute__((ext_vector_type(4)));

__device__ int chosen(Floats) { return 1; }
__device__ int chosen(Shorts) { return 2; }

__global__ void convert(float one, int *out) {
  Floats floats = {one, -2 * one};
  Extended bits = floats;
  *out++ = bits.y == 0x3f80 && bits.w == short(0xc000);
  *out++ = chosen(bits) == 2 && chosen(floats) == 1;
}

int main() {
  int *out;
  hipMallocManaged(&out, 2 * sizeof *out);
  convert<<<1, 1>>>(1, out);
  hipDeviceSynchronize();
  for (int i = 0; i < 2; i++) EXPECT(out[i] == 1);
  return finish();
}
