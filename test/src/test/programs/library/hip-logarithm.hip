// HIP's logf is within 2 ulps of the correctly rounded result, at every exponent and close to 1.
#include <hip/hip_runtime.h>

#include "check.h"

__global__ void logarithms(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = logf(in[i]);
}

int main() {
  const int n = 1 << 17;
  float *in, *out;
  (void)hipMallocManaged(&in, n * sizeof(float));
  (void)hipMallocManaged(&out, n * sizeof(float));
  for (unsigned i = 0; i < n; i++) {
    unsigned bits = i % 2 ? i * 2654435761u % 0x7f7fffff + 1 : 0x3f800000 - n + 2 * i;
    memcpy(&in[i], &bits, sizeof bits);
  }
  in[0] = 0, in[1] = INFINITY, in[2] = -1, in[3] = 1;
  logarithms<<<n / 256, 256>>>(in, out);
  (void)hipDeviceSynchronize();
  EXPECT(out[0] == -INFINITY && out[1] == INFINITY && out[2] != out[2] && out[3] == 0);
  int worst = 0;
  for (int i = 4; i < n; i++) {
    float exact = log((double)in[i]);
    int found, wanted;
    memcpy(&found, &out[i], sizeof found);
    memcpy(&wanted, &exact, sizeof wanted);
    worst = max(worst, abs(found - wanted));
  }
  EXPECT(worst <= 2);
  return finish();
}
