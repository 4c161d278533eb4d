// Plain C++ that reaches the runtime through CUDA::cudart.
#include <cuda_runtime.h>

#include <cstdio>

int main() {
  int devices = 0;
  const bool found = cudaGetDeviceCount(&devices) == cudaSuccess && devices == 1;
  puts(found ? "PASS" : "FAIL");
  return !found;
}
