#include <cstdio>

__global__ void greet() { printf("PASS\n"); }

int main() {
  greet<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
