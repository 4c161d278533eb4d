// Names the GPU and its ROCm, and fails unless a kernel runs.
#include <hip/hip_runtime.h>

__global__ void nothing() {}

int main() {
  hipDeviceProp_t properties;
  int version;
  if (hipGetDeviceProperties(&properties, 0) != hipSuccess || hipRuntimeGetVersion(&version) != hipSuccess) return 1;
  printf("%s (%s), HIP %d.%d.%d\n", properties.name, properties.gcnArchName, version / 10000000, version / 100000 % 100, version % 100000);
  nothing<<<1, 1>>>();
  hipDeviceSynchronize();
  hipError_t error = hipGetLastError();
  if (error != hipSuccess) printf("an empty kernel fails: %s\n", hipGetErrorString(error));
  return error != hipSuccess;
}
