// Choosing a device, its properties, settings and limits, errors, and what a reset undoes.
#include "api.h"

__device__ int variable = 3;
__managed__ int managed = 4;

__global__ void read_architecture(int *out) {
#ifdef __CUDA_ARCH__
  *out = __CUDA_ARCH__;
#endif
}

void test_choice() {
  int count = 0, device = -1, found = -1, can = -1;
  char bus[32];
  OK(cudaGetDeviceCount(&count));
  OK(cudaSetDevice(0));
  OK(cudaGetDevice(&device));
  FAILS(cudaErrorInvalidDevice, cudaSetDevice(count));
  FAILS(cudaErrorInvalidDevice, cudaSetDevice(-1));
  OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(cudaDeviceGetByPCIBusId(&found, bus));
  FAILS(cudaErrorInvalidDevice, cudaDeviceGetByPCIBusId(&found, "ffff:ff:1f.0"));
  OK(cudaDeviceCanAccessPeer(&can, 0, 0));
  FAILS(cudaErrorInvalidDevice, cudaDeviceEnablePeerAccess(count, 0));
  FAILS(cudaErrorInvalidDevice, cudaDeviceDisablePeerAccess(count));
  EXPECT(count > 0 && device == 0 && found == 0 && can == 0);
}

void test_properties() {
  cudaDeviceProp p;
  cudaFuncAttributes attributes;
  int value, *architecture;
  OK(cudaGetDeviceProperties(&p, 0));
  EXPECT(p.warpSize == 32 && p.unifiedAddressing && p.managedMemory && p.canMapHostMemory && p.concurrentKernels);
  EXPECT(p.sharedMemPerMultiprocessor >= p.sharedMemPerBlock && p.sharedMemPerBlockOptin >= p.sharedMemPerBlock);
  EXPECT(p.sharedMemPerBlock >= 48 << 10 && p.maxBlocksPerMultiProcessor >= 16 && p.maxThreadsPerBlock == 1024);
  EXPECT(p.maxGridSize[0] == 0x7fffffff && p.maxGridSize[1] >= 65535 && p.regsPerBlock >= 32768 && p.asyncEngineCount > 0);
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0));
  EXPECT(value == p.multiProcessorCount);
  OK(cudaRuntimeGetVersion(&value));
  EXPECT(value == CUDART_VERSION && cudaDriverGetVersion(&value) == cudaSuccess && value >= CUDART_VERSION);

  OK(cudaMallocManaged(&architecture, sizeof(int)));
  read_architecture<<<1, 1>>>(architecture);
  OK(cudaDeviceSynchronize());
  OK(cudaFuncGetAttributes(&attributes, read_architecture));
  EXPECT(*architecture == 100 * p.major + 10 * p.minor && *architecture == 10 * attributes.ptxVersion);
}

void test_settings() {
  unsigned flags;
  cudaFuncCache cache;
  cudaSharedMemConfig banks;
  size_t limit;
  OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync | cudaDeviceMapHost));
  OK(cudaGetDeviceFlags(&flags));
  FAILS(cudaErrorInvalidValue, cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaDeviceGetCacheConfig(&cache));
  OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
  OK(cudaDeviceGetSharedMemConfig(&banks));
  EXPECT(flags & cudaDeviceScheduleBlockingSync && cache == cudaFuncCachePreferShared && banks == cudaSharedMemBankSizeFourByte);
  for (cudaLimit which : {cudaLimitMallocHeapSize, cudaLimitPrintfFifoSize}) {
    OK(cudaDeviceSetLimit(which, 4 << 20));
    OK(cudaDeviceGetLimit(&limit, which));
    EXPECT(limit == 4 << 20);
  }
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  OK(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  EXPECT(limit == 4096);
  FAILS(cudaErrorInvalidValue, cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
}

// It outlives later successes, and belongs to one thread.
void test_last_error() {
  EXPECT(cudaSetDevice(-1) == cudaErrorInvalidDevice && cudaSetDevice(0) == cudaSuccess);
  std::thread([] { EXPECT(cudaPeekAtLastError() == cudaSuccess); }).join();
  EXPECT(cudaPeekAtLastError() == cudaErrorInvalidDevice && cudaGetLastError() == cudaErrorInvalidDevice);
  EXPECT(cudaGetLastError() == cudaSuccess && strcmp(cudaGetErrorName(cudaErrorInvalidDevice), "cudaErrorInvalidDevice") == 0);
  EXPECT(strcmp(cudaGetErrorString(cudaSuccess), "no error") == 0);
}

void test_reset() {
  int value = 9;
  void *memory;
  size_t limit;
  cudaPointerAttributes attributes;
  OK(cudaMalloc(&memory, 100));
  OK(cudaMemcpyToSymbol(variable, &value, sizeof value));
  OK(cudaDeviceReset());
  OK(cudaPointerGetAttributes(&attributes, memory));
  OK(cudaMemcpyFromSymbol(&value, variable, sizeof value));
  OK(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  EXPECT(attributes.type == cudaMemoryTypeUnregistered && value == 3 && limit == 8 << 20);
  add<<<1, 1>>>(&managed, 1);
  OK(cudaDeviceSynchronize());
  EXPECT(managed == 5);
}

int main() {
  test_choice();
  test_properties();
  test_settings();
  test_last_error();
  test_reset();
  return finish();
}
