// The device library is read on demand, and this file names none of what cuRAND's header needs from it.
#include <curand_kernel.h>

__global__ void draw(double *sum) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  sum[threadIdx.x] = curand_normal(&state) + curand_log_normal_double(&state, 0, 1) + curand_poisson(&state, 100);
}

int main() {
  double *sum;
  cudaMallocManaged(&sum, sizeof *sum);
  draw<<<1, 1>>>(sum);
  cudaDeviceSynchronize();
  puts(*sum > 50 && *sum < 150 ? "PASS" : "FAIL");
}
