// Pools, virtual memory, and what managed memory remembers of its hints.
#include <cuda.h>

#include "api.h"

// One wide load and one wide store, if the compiler merges them.
__global__ void reverseFour(int *data) {
  int a = data[0], b = data[1], c = data[2], d = data[3];
  data[0] = d, data[1] = c, data[2] = b, data[3] = a;
}

__global__ void ramp(int *data, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) data[i] = 3 * i;
}

uint64_t attribute(cudaMemPool_t pool, cudaMemPoolAttr which) {
  uint64_t value = -1;
  OK(cudaMemPoolGetAttribute(pool, which, &value));
  return value;
}

void pools(cudaStream_t stream) {
  cudaMemPoolProps properties = {};
  cudaMemPool_t pool, first, current;
  FAILS(cudaErrorInvalidValue, cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, 0};
  properties.maxSize = 4000;
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaMemGetDefaultMemPool(&first, &properties.location, properties.allocType));
  FAILS(cudaErrorInvalidValue, cudaMemPoolDestroy(first));
  OK(cudaDeviceSetMemPool(0, pool));
  int *a, *b, last;
  OK(cudaMallocAsync(&a, 3000, stream));
  FAILS(cudaErrorMemoryAllocation, cudaMallocAsync(&b, 3000, stream));
  EXPECT(attribute(pool, cudaMemPoolAttrUsedMemCurrent) == 3000 && attribute(first, cudaMemPoolAttrUsedMemCurrent) == 0);
  cudaMemAccessFlags flags;
  cudaMemAccessDesc none = {properties.location, cudaMemAccessFlagsProtNone}, all = {properties.location, cudaMemAccessFlagsProtReadWrite};
  FAILS(cudaErrorInvalidDevice, cudaMemPoolSetAccess(pool, &none, 1));
  OK(cudaMemPoolSetAccess(pool, &all, 1));
  OK(cudaMemPoolGetAccess(&flags, pool, &properties.location));
  EXPECT(flags == all.flags);
  OK(cudaMemPoolDestroy(pool));
  OK(cudaMemGetMemPool(&current, &properties.location, properties.allocType));
  EXPECT(current == first);
  ramp<<<1, 64, 0, stream>>>(a, 750);
  OK(cudaMemcpyAsync(&last, a + 749, 4, cudaMemcpyDefault, stream));
  OK(cudaFreeAsync(a, stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(last == 3 * 749);

  cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  OK(cudaMemGetDefaultMemPool(&pool, &host, cudaMemAllocationTypePinned));
  FAILS(cudaErrorInvalidValue, cudaMemSetMemPool(&properties.location, cudaMemAllocationTypePinned, pool));
  OK(cudaMallocAsync(&a, 400, pool, stream));
  ramp<<<1, 64, 0, stream>>>(a, 100);
  OK(cudaStreamSynchronize(stream));
  EXPECT(a[99] == 297);
  OK(cudaFreeAsync(a, stream));
  EXPECT(attribute(pool, cudaMemPoolAttrUsedMemCurrent) == 0 && attribute(pool, cudaMemPoolAttrUsedMemHigh) == 400);
}

// Two pieces of memory lie side by side, and the first lies again behind them.
void virtual_memory() {
  CUmemAllocationProp properties = {}, told;
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  int supported;
  size_t page;
  OK(cuDeviceGetAttribute(&supported, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0));
  EXPECT(cuMemGetAllocationGranularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM) == (supported ? 0 : CUDA_ERROR_NOT_SUPPORTED));
  if (!supported) return;
  CUdeviceptr base;
  CUmemGenericAllocationHandle first, second, again;
  OK(cuMemAddressReserve(&base, 3 * page, 64 * page, 0, 0));
  EXPECT(base % (64 * page) == 0 && cuMemCreate(&first, page + 1, &properties, 0) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMemCreate(&first, page, &properties, 0));
  OK(cuMemCreate(&second, page, &properties, 0));
  for (int i = 0; i < 3; i++) OK(cuMemMap(base + i * page, page, 0, i == 1 ? second : first, 0));
  EXPECT(cuMemMap(base, page, 0, first, 0) == CUDA_ERROR_INVALID_VALUE && cuMemMap(base + 3 * page, page, 0, first, 0) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMemRelease(first));
  OK(cuMemRelease(second));
  CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  unsigned long long flags;
  OK(cuMemSetAccess(base, 3 * page, &access, 1));
  OK(cuMemGetAccess(&flags, &properties.location, base + page));
  OK(cuMemRetainAllocationHandle(&again, (void *)(base + page + 5)));
  OK(cuMemGetAllocationPropertiesFromHandle(&told, again));
  EXPECT(flags == access.flags && again == second && told.location.type == CU_MEM_LOCATION_TYPE_DEVICE);
  OK(cuMemRelease(again));

  int words = page / 4;
  std::vector<int> seen(3 * words);
  ramp<<<1, 64>>>((int *)base, 2 * words);
  OK(cuMemsetD32(base + page - 4, 7, 2));
  OK(cuMemcpyDtoH(seen.data(), base, 3 * page));
  EXPECT(seen[words - 1] == 7 && seen[words] == 7 && seen[words + 1] == 3 * (words + 1) && seen[2 * words + 5] == 15);
  reverseFour<<<1, 1>>>((int *)base + words - 2);
  OK(cuMemcpyDtoH(seen.data(), base + page - 8, 16));
  EXPECT(seen[0] == 3 * (words + 1) && seen[3] == 3 * (words - 2));
  EXPECT(cuMemcpyDtoH(seen.data(), base + 4, 3 * page) == CUDA_ERROR_INVALID_VALUE && cuMemFree(base) == CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuMemAddressFree(base, 3 * page) == CUDA_ERROR_INVALID_VALUE && cuMemUnmap(base, page / 2) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMemUnmap(base, 3 * page));
  OK(cuMemAddressFree(base, 3 * page));
}

void hints(cudaStream_t stream) {
  constexpr size_t PART = 1 << 16;
  char *managed;
  int mostly, place, users[2];
  OK(cudaMallocManaged(&managed, 4 * PART));
  OK(cudaMemAdvise(managed, PART, cudaMemAdviseSetReadMostly, 0));
  OK(cudaMemAdvise(managed, 4 * PART, cudaMemAdviseSetAccessedBy, 0));
  void *start = managed;
  size_t size = PART, first = 0;
  cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  OK(cudaMemDiscardBatchAsync(&start, &size, 1, 0, stream));
  OK(cudaMemDiscardAndPrefetchBatchAsync(&start, &size, 1, &host, &first, 1, 0, stream));
  OK(cudaMemPrefetchBatchAsync(&start, &size, 1, &host, &first, 1, 0, stream));
  void *values[] = {&mostly, &place, users};
  size_t sizes[] = {4, 4, 8};
  cudaMemRangeAttribute kinds[] = {cudaMemRangeAttributeReadMostly, cudaMemRangeAttributeLastPrefetchLocation, cudaMemRangeAttributeAccessedBy};
  OK(cudaMemRangeGetAttributes(values, sizes, kinds, 3, managed, PART));
  EXPECT(mostly == 1 && place == cudaCpuDeviceId && users[0] == 0 && users[1] == cudaInvalidDeviceId);
  OK(cudaMemRangeGetAttribute(&mostly, 4, cudaMemRangeAttributeReadMostly, managed, 3 * PART));
  EXPECT(mostly == 0);
}

int main() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  pools(stream);
  virtual_memory();
  hints(stream);
  return finish();
}
