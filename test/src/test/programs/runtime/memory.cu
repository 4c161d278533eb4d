// Allocating, registering and freeing each kind of memory, pools, and symbols.
#include "api.h"

__device__ int table[4] = {1, 2, 3, 4};
__managed__ int managed[2] = {5, 6};

cudaMemoryType type_of(const void *pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

void test_device_memory() {
  char *memory = (char *)1, local;
  size_t before, during, total, pitch;
  OK(cudaMalloc(&memory, 0));
  EXPECT(!memory);
  OK(cudaFree(nullptr));
  OK(cudaMemGetInfo(&before, &total));
  OK(cudaMalloc(&memory, 64 << 20));
  OK(cudaMemGetInfo(&during, &total));
  EXPECT(before <= total && during < before && (size_t)memory % 256 == 0 && type_of(memory + 100) == cudaMemoryTypeDevice);
  FAILS(cudaErrorInvalidValue, cudaFree(memory + 256));
  FAILS(cudaErrorInvalidValue, cudaFree(&local));
  OK(cudaFree(memory));
  FAILS(cudaErrorInvalidValue, cudaFree(memory));
  FAILS(cudaErrorMemoryAllocation, cudaMalloc(&memory, 1ull << 50));
  EXPECT(type_of(&local) == cudaMemoryTypeUnregistered && type_of(nullptr) == cudaMemoryTypeUnregistered);
  OK(cudaMallocPitch(&memory, &pitch, 1000, 3));
  OK(cudaMemset(memory + 2 * pitch, 0, 1000));
  EXPECT(pitch >= 1000);
}

void test_host_memory() {
  int *pinned, *mapped;
  unsigned flags;
  OK(cudaHostAlloc(&pinned, sizeof(int), cudaHostAllocMapped));
  OK(cudaHostGetFlags(&flags, pinned));
  EXPECT(flags & cudaHostAllocMapped && type_of(pinned) == cudaMemoryTypeHost);
  OK(cudaFreeHost(pinned));
  OK(cudaMallocHost(&pinned, sizeof(int)));
  *pinned = 1;
  add<<<1, 2>>>(pinned, 1);

  std::vector<int> own(5000, 7);
  FAILS(cudaErrorInvalidValue, cudaHostGetDevicePointer(&mapped, own.data(), 0));
  OK(cudaHostRegister(own.data(), 5000 * sizeof(int), cudaHostRegisterMapped));
  FAILS(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(own.data() + 1, sizeof(int), cudaHostRegisterDefault));
  OK(cudaHostGetDevicePointer(&mapped, own.data() + 4999, 0));
  add<<<1, 1>>>(mapped, 1);
  OK(cudaDeviceSynchronize());
  EXPECT(*pinned == 3 && own[4999] == 8 && type_of(own.data()) == cudaMemoryTypeHost);
  OK(cudaHostUnregister(own.data()));
  FAILS(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(own.data()));
}

void test_managed_memory() {
  int *value = (int *)1;
  cudaStream_t stream;
  OK(cudaMallocManaged(&value, 0));
  EXPECT(!value);
  FAILS(cudaErrorInvalidValue, cudaMallocManaged(&value, 4, 0));
  OK(cudaMallocManaged(&value, 8192));
  OK(cudaStreamCreate(&stream));
  *value = 1;
  OK(cudaMemAdvise(value, 8192, cudaMemAdviseSetPreferredLocation, 0));
  OK(cudaStreamAttachMemAsync(stream, value));
  OK(cudaMemPrefetchAsync(value, 8192, 0, stream));
  add<<<1, 1, 0, stream>>>(value, 1);
  OK(cudaMemPrefetchAsync(value, 8192, cudaCpuDeviceId, stream));
  FAILS(cudaErrorInvalidValue, cudaMemPrefetchAsync(value, 1 << 20, 0, stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(*value == 2 && type_of(value) == cudaMemoryTypeManaged);
  OK(cudaFree(value));
}

void test_pool() {
  cudaMemPool_t pool, current;
  cudaStream_t stream;
  unsigned long long threshold = 1 << 30, seen = 0;
  int *memory, value = 0;
  OK(cudaStreamCreate(&stream));
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaDeviceGetMemPool(&current, 0));
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &seen));
  EXPECT(current == pool && seen == threshold);
  OK(cudaMallocFromPoolAsync(&memory, 32 << 20, pool, stream));
  OK(cudaFreeAsync(memory, stream));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &seen));
  EXPECT(seen == 32 << 20);
  OK(cudaMallocAsync(&memory, sizeof(int), stream));
  OK(cudaMemsetAsync(memory, 0, sizeof(int), stream));
  add<<<1, 3, 0, stream>>>(memory, 2);
  OK(cudaMemcpyAsync(&value, memory, sizeof value, cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(memory, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaMemPoolTrimTo(pool, 0));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &seen));
  EXPECT(value == 6 && seen == 0);
}

void test_symbols() {
  int host[4] = {}, nine = 9, *address;
  size_t size;
  OK(cudaGetSymbolAddress((void **)&address, table));
  OK(cudaGetSymbolSize(&size, table));
  add<<<1, 1>>>(address, 10);
  OK(cudaMemcpyToSymbol(table, &nine, sizeof nine, 4, cudaMemcpyDefault));
  OK(cudaMemcpyToSymbolAsync(table, address, sizeof nine, 12, cudaMemcpyDeviceToDevice, 0));
  OK(cudaMemcpyFromSymbolAsync(host, table, sizeof host, 0, cudaMemcpyDefault, 0));
  OK(cudaStreamSynchronize(0));
  EXPECT(size == sizeof host && host[0] == 11 && host[1] == 9 && host[2] == 3 && host[3] == 11);
  FAILS(cudaErrorInvalidValue, cudaMemcpyFromSymbol(host, table, 8, 12));
  FAILS(cudaErrorInvalidMemcpyDirection, cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
  FAILS(cudaErrorInvalidSymbol, cudaGetSymbolSize(&size, nine));

  OK(cudaGetSymbolSize(&size, managed));
  OK(cudaMemcpyToSymbol(managed, &nine, sizeof nine));
  OK(cudaMemcpyFromSymbol(host, managed, 8));
  EXPECT(size == 8 && managed[0] == 9 && host[1] == 6 && type_of(managed) == cudaMemoryTypeManaged);
}

int main() {
  test_device_memory();
  test_host_memory();
  test_managed_memory();
  test_pool();
  test_symbols();
  return finish();
}
