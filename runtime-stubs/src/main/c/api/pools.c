/* Memory pools. Each keeps its own settings and counts, and takes its memory from the device's one
   pool. That one has only private device memory, so other kinds are allocated one by one. */
#include <unistd.h>

#include "../support/shared_pages.h"
#include "allocations.h"
#include "capture.h"

struct ihipMemPoolHandle_t {
  hipMemPool_t self, source; /* the device's, or null */
  hipMemoryType type;
  int device;
  bool is_default, exportable, imported, destroyed;
  int policies[hipMemPoolReuseAllowInternalDependencies + 1];
  uint64_t threshold, limit, used, most_used, most_reserved;
  hipMemAccessFlags access[MAX_DEVICES];
};

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static struct index pools = EMPTY_INDEX;

/* The default and the current pool of each place, by the type of memory. */
static struct place {
  hipMemPool_t first, chosen;
} places[hipMemoryTypeManaged + 1][MAX_DEVICES];

static hipError_t check(hipMemPool_t pool) {
  TRY(usable());
  return index_find(&pools, pool) ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t locate(const hipMemLocation *location, unsigned allocation, hipMemoryType *type, int *device) {
  REQUIRE_VALID(location && (allocation == cudaMemAllocationTypePinned || allocation == cudaMemAllocationTypeManaged));
  REQUIRE_VALID(location->type > 0 || allocation == cudaMemAllocationTypeManaged);
  bool on_device = location->type == hipMemLocationTypeDevice;
  *type = allocation == cudaMemAllocationTypeManaged ? hipMemoryTypeManaged : on_device ? hipMemoryTypeDevice : hipMemoryTypeHost;
  return device_check(*device = on_device ? location->id : 0);
}

static hipError_t create(struct ihipMemPoolHandle_t value, hipMemPool_t *pool) {
  if (value.type == hipMemoryTypeDevice && !value.exportable) TRY(backend.hipDeviceGetDefaultMemPool(&value.source, value.device));
  for (size_t i = 0; i < COUNT(value.policies); i++) value.policies[i] = 1;
  value.access[value.device] = hipMemAccessFlagsProtReadWrite;
  hipMemPool_t fresh = duplicate(&value, sizeof value);
  *pool = index_add(&pools, fresh->self = fresh);
  return hipSuccess;
}

hipError_t api_MemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *p) {
  REQUIRE_VALID(pool && p);
  REQUIRE(p->handleTypes <= hipMemHandleTypePosixFileDescriptor, hipErrorNotSupported);
  struct ihipMemPoolHandle_t value = {.exportable = p->handleTypes, .limit = p->maxSize};
  TRY(locate(&p->location, p->allocType, &value.type, &value.device));
  REQUIRE(!value.exportable || value.type == hipMemoryTypeDevice, hipErrorNotSupported);
  return create(value, pool);
}

/* Its allocations stay until they are freed. */
hipError_t api_MemPoolDestroy(hipMemPool_t pool) {
  TRY(check(pool));
  REQUIRE_VALID(!pool->is_default);
  LOCKED(&lock);
  index_remove(&pools, pool);
  if (places[pool->type][pool->device].chosen == pool) places[pool->type][pool->device].chosen = NULL;
  pool->destroyed = true;
  if (pool->used == 0) free(pool);
  return hipSuccess;
}

static hipError_t pool_of(const void *location, unsigned allocation, bool chosen, hipMemPool_t *pool) {
  struct ihipMemPoolHandle_t value = {.is_default = true};
  TRY(locate(location, allocation, &value.type, &value.device));
  LOCKED(&lock);
  struct place *place = &places[value.type][value.device];
  if (!place->first) TRY(create(value, &place->first));
  return GIVE(pool, chosen && place->chosen ? place->chosen : place->first);
}

#define ON(device) &(hipMemLocation){hipMemLocationTypeDevice, device}

hipError_t api_DeviceGetDefaultMemPool(hipMemPool_t *pool, int device) { return pool_of(ON(device), hipMemAllocationTypePinned, false, pool); }
hipError_t api_DeviceGetMemPool(hipMemPool_t *pool, int device) { return pool_of(ON(device), hipMemAllocationTypePinned, true, pool); }
hipError_t api_DeviceSetMemPool(int device, hipMemPool_t pool) { return cuda_MemSetMemPool((void *)ON(device), cudaMemAllocationTypePinned, pool); }

hipError_t cuda_MemGetDefaultMemPool(cudaMemPool_t *pool, cudaMemLocation *location, cudaMemAllocationType type) {
  return pool_of(location, type, false, pool);
}

hipError_t cuda_MemGetMemPool(cudaMemPool_t *pool, cudaMemLocation *location, cudaMemAllocationType type) {
  return pool_of(location, type, true, pool);
}

hipError_t cuda_MemSetMemPool(cudaMemLocation *location, cudaMemAllocationType allocation, cudaMemPool_t pool) {
  hipMemoryType type;
  int device;
  TRY(locate((hipMemLocation *)location, allocation, &type, &device) ?: check(pool));
  REQUIRE_VALID(pool->type == type && pool->device == device && !pool->imported);
  LOCKED(&lock);
  places[type][device].chosen = pool;
  return hipSuccess;
}

static bool is_policy(hipMemPoolAttr attribute) { return attribute > 0 && attribute <= hipMemPoolReuseAllowInternalDependencies; }

/* What the device holds back belongs to no one pool, so a pool has reserved what it uses. */
hipError_t api_MemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  TRY(check(pool));
  LOCKED(&lock);
  switch (attribute) {
  case hipMemPoolAttrReleaseThreshold: return GIVE((uint64_t *)value, pool->threshold);
  case hipMemPoolAttrReservedMemCurrent:
  case hipMemPoolAttrUsedMemCurrent: return GIVE((uint64_t *)value, pool->used);
  case hipMemPoolAttrReservedMemHigh: return GIVE((uint64_t *)value, pool->most_reserved);
  case hipMemPoolAttrUsedMemHigh: return GIVE((uint64_t *)value, pool->most_used);
  default: return is_policy(attribute) ? GIVE((int *)value, pool->policies[attribute]) : hipErrorInvalidValue;
  }
}

hipError_t api_MemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  TRY(check(pool));
  REQUIRE_VALID(value);
  LOCKED(&lock);
  if (attribute == hipMemPoolAttrReservedMemHigh || attribute == hipMemPoolAttrUsedMemHigh) {
    REQUIRE_VALID(*(uint64_t *)value == 0);
    *(attribute == hipMemPoolAttrUsedMemHigh ? &pool->most_used : &pool->most_reserved) = pool->used;
    return hipSuccess;
  }
  REQUIRE_VALID(is_policy(attribute) || attribute == hipMemPoolAttrReleaseThreshold);
  if (is_policy(attribute)) pool->policies[attribute] = *(int *)value;
  else pool->threshold = *(uint64_t *)value;
  return pool->source ? backend.hipMemPoolSetAttribute(pool->source, attribute, value) : hipSuccess;
}

hipError_t api_MemPoolTrimTo(hipMemPool_t pool, size_t kept) {
  TRY(check(pool));
  return pool->source ? backend.hipMemPoolTrimTo(pool->source, kept) : hipSuccess;
}

/* Other pools may need the access that the device has, so it never loses any. */
hipError_t api_MemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc *access, size_t count) {
  TRY(check(pool));
  REQUIRE_VALID(access || count == 0);
  for (const hipMemAccessDesc *each = access; each < access + count; each++) {
    int device = each->location.id;
    REQUIRE_VALID(each->location.type == hipMemLocationTypeDevice && (each->flags == 0 || each->flags == hipMemAccessFlagsProtReadWrite));
    TRY(device_check(device));
    bool is_peer = pool->type == hipMemoryTypeDevice && device != pool->device;
    REQUIRE(each->flags || is_peer || pool->type != hipMemoryTypeDevice, hipErrorInvalidDevice);
    if (each->flags && is_peer) TRY(pool->source ? backend.hipMemPoolSetAccess(pool->source, each, 1) : peer_open(device, pool->device));
    pool->access[device] = each->flags;
  }
  return hipSuccess;
}

hipError_t api_MemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t pool, hipMemLocation *location) {
  TRY(check(pool));
  REQUIRE_VALID(location && location->type == hipMemLocationTypeDevice);
  return device_check(location->id) ?: GIVE(flags, pool->access[location->id]);
}

static hipError_t take(hipMemPool_t pool, size_t size, hipStream_t stream, void **pointer) {
  ON_DEVICE(pool->device);
  if (pool->source) return backend.hipMallocFromPoolAsync(pointer, size, pool->source, stream);
  if (pool->type == hipMemoryTypeManaged) return backend.hipMallocManaged(pointer, size, hipMemAttachGlobal);
  if (pool->type == hipMemoryTypeHost) return backend.hipHostMalloc(pointer, size, hipHostMallocPortable | hipHostMallocCoherent);
  return backend.hipExtMallocWithFlags(pointer, size, hipDeviceMallocDefault);
}

hipError_t api_MallocFromPoolAsync(void **pointer, size_t size, hipMemPool_t pool, hipStream_t handle) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream) ?: check(pool) ?: GIVE(pointer, NULL));
  REQUIRE(!pool->imported, (hipError_t)cudaErrorNotPermitted);
  if (size == 0) return hipSuccess;
  if (stream->capture) {
    REQUIRE(pool->type == hipMemoryTypeDevice, hipErrorNotSupported);
    for (int device = 0; device < MAX_DEVICES; device++) TRY(pool->access[device] ? peer_open(device, pool->device) : hipSuccess);
    return graph_memory_allocate(size, pool->device, pointer) ?: submit(stream, &(struct work){ALLOCATE, .memory = *pointer});
  }
  REQUIRE(!pool->limit || (size <= pool->limit && pool->used <= pool->limit - size), hipErrorOutOfMemory);
  TRY(take(pool, size, stream->handle, pointer));
  allocation_add((struct allocation){*pointer, size, pool->type, POOLED, pool->device, .owner = pool});
  LOCKED(&lock);
  pool->used += size;
  if (pool->used > pool->most_used) pool->most_used = pool->used;
  if (pool->used > pool->most_reserved) pool->most_reserved = pool->used;
  return hipSuccess;
}

hipError_t api_MallocAsync(void **pointer, size_t size, hipStream_t handle) {
  struct stream *stream;
  hipMemPool_t pool;
  return stream_find(handle, &stream) ?: api_DeviceGetMemPool(&pool, stream->device) ?: api_MallocFromPoolAsync(pointer, size, pool, handle);
}

void pool_count_free(struct allocation allocation) {
  hipMemPool_t pool = allocation.owner;
  LOCKED(&lock);
  pool->used -= allocation.size;
  if (pool->destroyed && pool->used == 0) free(pool);
}

hipError_t pool_free(struct allocation allocation, hipStream_t stream) {
  if (!((hipMemPool_t)allocation.owner)->source) return backend.hipStreamSynchronize(stream) ?: allocation_free(allocation);
  allocation_forget(allocation.start);
  pool_count_free(allocation);
  return backend.hipFreeAsync(allocation.start, stream);
}

/* Each allocation is shared by itself, so the pool's handle only says which device has them. */
hipError_t api_MemPoolExportToShareableHandle(void *handle, hipMemPool_t pool, hipMemAllocationHandleType type, unsigned flags) {
  struct shared_pages pages;
  TRY(check(pool));
  REQUIRE_VALID(handle && pool->exportable && !pool->imported && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
  REQUIRE(shared_pages_create(sizeof pool->device, &pages), hipErrorOutOfMemory);
  if (pwrite(pages.file, &pool->device, sizeof pool->device, 0) < 0) return close(pages.file), hipErrorOperatingSystem;
  return GIVE((int *)handle, pages.file);
}

hipError_t api_MemPoolImportFromShareableHandle(hipMemPool_t *pool, void *handle, hipMemAllocationHandleType type, unsigned flags) {
  struct ihipMemPoolHandle_t value = {.type = hipMemoryTypeDevice, .exportable = true, .imported = true};
  REQUIRE_VALID(pool && type == hipMemHandleTypePosixFileDescriptor && flags == 0);
  REQUIRE_VALID(pread((intptr_t)handle, &value.device, sizeof value.device, 0) == sizeof value.device);
  return device_check(value.device) ?: create(value, pool);
}

hipError_t api_MemPoolExportPointer(hipMemPoolPtrExportData *data, void *pointer) {
  TRY(usable());
  struct allocation allocation = allocation_at(pointer);
  REQUIRE_VALID(data && allocation.origin == POOLED && ((hipMemPool_t)allocation.owner)->exportable);
  return memory_export(allocation, (hipIpcMemHandle_t *)data);
}

hipError_t api_MemPoolImportPointer(void **pointer, hipMemPool_t pool, hipMemPoolPtrExportData *data) {
  TRY(check(pool));
  REQUIRE_VALID(data && pool->imported);
  ON_DEVICE(pool->device);
  return memory_import(*(hipIpcMemHandle_t *)data, pool, pointer);
}
