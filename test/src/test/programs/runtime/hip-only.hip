// The functions that only HIP has, except those for modules.
#include <hip/hip_runtime.h>

#include "api.h"

void test_device() {
  hipDevice_t device;
  hipDeviceProp_t properties;
  char name[256];
  size_t total;
  int major, minor, lanes, driver, runtime;
  OK(hipInit(0));
  OK(hipDeviceGet(&device, 0));
  OK(hipGetDeviceProperties(&properties, device));
  OK(hipDeviceGetName(name, sizeof name, device));
  OK(hipDeviceTotalMem(&total, device));
  OK(hipDeviceComputeCapability(&major, &minor, device));
  OK(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device));
  OK(hipDriverGetVersion(&driver));
  OK(hipRuntimeGetVersion(&runtime));
  EXPECT(strcmp(name, properties.name) == 0 && total == properties.totalGlobalMem && lanes == properties.warpSize);
  EXPECT(major == properties.major && minor == properties.minor && driver >= 60000000 && runtime >= 60000000);
}

void test_memory() {
  unsigned char *host, *first, *second, sent[16];
  hipDeviceptr_t start;
  size_t size;
  hipStream_t stream;
  for (int i = 0; i < 16; i++) sent[i] = i;
  OK(hipStreamCreate(&stream));
  OK(hipHostMalloc(&host, 32));
  OK(hipMalloc(&first, 32));
  OK(hipExtMallocWithFlags((void **)&second, 32, hipDeviceMallocDefault));
  OK(hipMemGetAddressRange(&start, &size, first + 9));
  EXPECT(start == first && size == 32);

  OK(hipMemsetD32(first, 0x04030201, 8));
  OK(hipMemsetD16(first + 4, 0x0605, 2));
  OK(hipMemsetD8(first + 7, 7, 1));
  OK(hipMemcpyHtoD(first + 8, sent + 8, 2));
  OK(hipMemcpyDtoD(second, first, 32));
  OK(hipMemcpyDtoH(host, second, 32));
  EXPECT(memcmp(host, "\1\2\3\4\5\6\5\7\10\11\3\4", 12) == 0);

  OK(hipMemsetD32Async(first, 0x01010202, 8, stream));
  OK(hipMemsetD16Async(first + 2, 0x0403, 1, stream));
  OK(hipMemsetD8Async(first + 4, 9, 2, stream));
  OK(hipMemcpyHtoDAsync(first + 6, sent + 5, 1, stream));
  OK(hipMemcpyDtoDAsync(second, first, 8, stream));
  OK(hipMemcpyDtoHAsync(host, second, 4, stream));
  OK(hipMemcpyWithStream(host + 4, second + 4, 4, hipMemcpyDeviceToHost, stream));
  EXPECT(memcmp(host, "\2\2\3\4\11\11\5\1", 8) == 0);
  OK(hipHostFree(host));
}

int main() {
  test_device();
  test_memory();
  return finish();
}
