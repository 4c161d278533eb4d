#include <cstdio>

#include "shared-template.cuh"

__global__ void use(int *out) {
  takeTicket();
  *out = scaled(10) + tickets(0);
}

int main() {
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  use<<<1, 1>>>(out);
  puts(cudaDeviceSynchronize() == cudaSuccess && *out == 32 ? "PASS" : "FAIL");
}
