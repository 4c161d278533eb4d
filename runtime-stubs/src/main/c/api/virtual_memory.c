/* Reserved addresses, physical memory, and the mappings between them. ROCm checks few of the arguments, and
   takes one mapping at a time. */
#include "allocations.h"

struct ihipMemGenericAllocationHandle {
  hipMemGenericAllocationHandle_t self, source;
  hipMemAllocationProp properties;
  size_t size; /* 0 if it was imported */
  int references;
};

struct mapping {
  hipMemGenericAllocationHandle_t memory;
  uint8_t access[MAX_DEVICES];
};

/* The device's range may be larger than the program's, to align that. */
struct reservation {
  char *start, *whole;
  size_t size, whole_size;
  LIST_ENTRY(reservation) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct index memories = EMPTY_INDEX;
static LIST_HEAD(, reservation) reservations;

static hipError_t granularity_of(int device, size_t *granularity) {
  int supported;
  TRY(usable() ?: api_DeviceGetAttribute(&supported, hipDeviceAttributeVirtualMemoryManagementSupported, device));
  REQUIRE(supported, hipErrorNotSupported);
  hipMemAllocationProp plain = {.type = hipMemAllocationTypePinned, .location = {hipMemLocationTypeDevice, device}};
  return backend.hipMemGetAllocationGranularity(granularity, &plain, hipMemAllocationGranularityMinimum);
}

hipError_t api_MemGetAllocationGranularity(size_t *granularity, const hipMemAllocationProp *p, hipMemAllocationGranularity_flags option) {
  REQUIRE_VALID(granularity && p && p->type == hipMemAllocationTypePinned && p->location.type > 0);
  REQUIRE_VALID(option <= hipMemAllocationGranularityRecommended);
  REQUIRE(p->location.type == hipMemLocationTypeDevice && p->requestedHandleType <= hipMemHandleTypePosixFileDescriptor, hipErrorNotSupported);
  return granularity_of(p->location.id, granularity);
}

hipError_t api_MemAddressReserve(void **pointer, size_t size, size_t alignment, void *wanted, unsigned long long flags) {
  size_t granularity;
  void *whole;
  TRY(granularity_of(current_device(), &granularity));
  REQUIRE_VALID(pointer && size > 0 && (size | (uintptr_t)wanted) % granularity == 0 && !(alignment & (alignment - 1)) && flags == 0);
  if (alignment < granularity) alignment = granularity;
  size_t whole_size = size + alignment - granularity;
  REQUIRE(whole_size >= size, hipErrorOutOfMemory);
  TRY(backend.hipMemAddressReserve(&whole, whole_size, granularity, wanted, 0));
  *pointer = (char *)whole + -(uintptr_t)whole % alignment;
  struct reservation *reservation = NEW(struct reservation, *pointer, whole, size, whole_size);
  LOCKED(&lock);
  LIST_INSERT_HEAD(&reservations, reservation, link);
  return hipSuccess;
}

static struct reservation *reservation_around(const char *start, size_t size) {
  struct reservation *r;
  LIST_FOREACH(r, &reservations, link) {
    if (start >= r->start && size <= r->size && (size_t)(start - r->start) <= r->size - size) break;
  }
  return r;
}

hipError_t api_MemAddressFree(void *pointer, size_t size) {
  TRY(usable());
  LOCKED(&lock);
  struct reservation *r = reservation_around(pointer, size);
  REQUIRE_VALID(r && r->size == size && !allocation_overlapping(pointer, size).start);
  TRY(backend.hipMemAddressFree(r->whole, r->whole_size));
  LIST_REMOVE(r, link);
  free(r);
  return hipSuccess;
}

static hipMemGenericAllocationHandle_t adopt(hipMemGenericAllocationHandle_t source, hipMemAllocationProp properties, size_t size) {
  hipMemGenericAllocationHandle_t fresh = NEW(struct ihipMemGenericAllocationHandle, NULL, source, properties, size, 1);
  return index_add(&memories, fresh->self = fresh);
}

/* Compression is only a wish, and the properties show that it was not granted. */
hipError_t api_MemCreate(hipMemGenericAllocationHandle_t *handle, size_t size, const hipMemAllocationProp *p, unsigned long long flags) {
  size_t granularity;
  hipMemGenericAllocationHandle_t source;
  TRY(api_MemGetAllocationGranularity(&granularity, p, hipMemAllocationGranularityMinimum));
  REQUIRE_VALID(handle && size > 0 && size % granularity == 0 && flags == 0);
  hipMemAllocationProp granted = {.type = p->type, .requestedHandleType = p->requestedHandleType, .location = p->location};
  ON_DEVICE(p->location.id);
  TRY(backend.hipMemCreate(&source, size, &granted, 0));
  return GIVE(handle, adopt(source, granted, size));
}

static hipError_t check(hipMemGenericAllocationHandle_t handle) { return usable() ?: index_find(&memories, handle) ? hipSuccess : hipErrorInvalidValue; }

static hipError_t release(hipMemGenericAllocationHandle_t memory) {
  if (--memory->references > 0) return hipSuccess;
  hipMemGenericAllocationHandle_t source = memory->source;
  index_remove(&memories, memory);
  free(memory);
  return backend.hipMemRelease(source);
}

hipError_t api_MemRelease(hipMemGenericAllocationHandle_t handle) {
  LOCKED(&lock);
  return check(handle) ?: release(handle);
}

hipError_t api_MemGetAllocationPropertiesFromHandle(hipMemAllocationProp *properties, hipMemGenericAllocationHandle_t handle) {
  return check(handle) ?: GIVE(properties, handle->properties);
}

hipError_t api_MemMap(void *pointer, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  size_t granularity;
  LOCKED(&lock);
  TRY(check(handle) ?: granularity_of(handle->properties.location.id, &granularity));
  REQUIRE_VALID(size > 0 && (size | (uintptr_t)pointer) % granularity == 0 && offset == 0 && flags == 0 && size <= (handle->size ?: size));
  REQUIRE_VALID(reservation_around(pointer, size) && !allocation_overlapping(pointer, size).start);
  TRY(backend.hipMemMap(pointer, size, 0, handle->source, 0));
  handle->references++;
  allocation_add((struct allocation){pointer, size, hipMemoryTypeDevice, MAPPED, handle->properties.location.id,
                                     .owner = NEW(struct mapping, handle)});
  return hipSuccess;
}

/* Runs its statement for each mapping of a range that must consist of whole ones. */
#define FOR_MAPPINGS(each, pointer, size)                                                          \
  TRY(usable() ?: check_whole(pointer, size));                                                     \
  for (struct allocation each = allocation_at(pointer); each.start && each.start < (char *)pointer + size; \
       each = allocation_at(each.start + each.size))

static hipError_t check_whole(char *pointer, size_t size) {
  struct allocation first = allocation_at(pointer), last = allocation_at(pointer + size - 1);
  REQUIRE_VALID(size > 0 && first.origin == MAPPED && first.start == pointer && allocation_holds(first, pointer, size));
  return last.start + last.size == pointer + size ? hipSuccess : hipErrorInvalidValue;
}

hipError_t api_MemUnmap(void *pointer, size_t size) {
  LOCKED(&lock);
  FOR_MAPPINGS(each, pointer, size) {
    struct mapping *mapping = each.owner;
    for (int device = 0; device < MAX_DEVICES; device++) {
      if (!mapping->access[device]) continue;
      ON_DEVICE(device);
      TRY(device_wait());
    }
    TRY(backend.hipMemUnmap(each.start, each.size));
    allocation_forget(each.start);
    release(mapping->memory);
    free(mapping);
  }
  return hipSuccess;
}

static hipError_t check_location(const hipMemLocation *location) {
  return location && location->type == hipMemLocationTypeDevice ? device_check(location->id) : hipErrorInvalidValue;
}

hipError_t api_MemSetAccess(void *pointer, size_t size, const hipMemAccessDesc *access, size_t count) {
  REQUIRE_VALID(access && count > 0);
  for (size_t i = 0; i < count; i++) {
    TRY(check_location(&access[i].location));
    REQUIRE_VALID(access[i].flags <= hipMemAccessFlagsProtRead || access[i].flags == hipMemAccessFlagsProtReadWrite);
  }
  LOCKED(&lock);
  FOR_MAPPINGS(each, pointer, size) {
    TRY(backend.hipMemSetAccess(each.start, each.size, access, count));
    for (size_t i = 0; i < count; i++) ((struct mapping *)each.owner)->access[access[i].location.id] = access[i].flags;
  }
  return hipSuccess;
}

static struct mapping *mapping_at(const void *pointer) {
  struct allocation allocation = allocation_at(pointer);
  return allocation.origin == MAPPED ? allocation.owner : NULL;
}

hipError_t api_MemGetAccess(unsigned long long *flags, const hipMemLocation *location, void *pointer) {
  LOCKED(&lock);
  REQUIRE_VALID(mapping_at(pointer));
  return check_location(location) ?: GIVE(flags, mapping_at(pointer)->access[location->id]);
}

hipError_t api_MemRetainAllocationHandle(hipMemGenericAllocationHandle_t *handle, void *pointer) {
  LOCKED(&lock);
  REQUIRE_VALID(handle && mapping_at(pointer));
  (*handle = mapping_at(pointer)->memory)->references++;
  return hipSuccess;
}

hipError_t api_MemExportToShareableHandle(void *shared, hipMemGenericAllocationHandle_t handle, hipMemAllocationHandleType type,
                                          unsigned long long flags) {
  TRY(check(handle));
  REQUIRE_VALID(shared && type == hipMemHandleTypePosixFileDescriptor && type == handle->properties.requestedHandleType && flags == 0);
  return backend.hipMemExportToShareableHandle(shared, handle->source, type, 0);
}

/* CUDA passes the file descriptor in place of a pointer. Programs for ROCm 6 pass its address, which is never so small. */
hipError_t api_MemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *shared, hipMemAllocationHandleType type) {
  enum { LARGEST_FILE = 1 << 20 };
  hipMemGenericAllocationHandle_t source;
  TRY(granularity_of(current_device(), &(size_t){0}));
  REQUIRE_VALID(handle && type == hipMemHandleTypePosixFileDescriptor && (intptr_t)shared >= 0);
  int file = (intptr_t)shared <= LARGEST_FILE ? (intptr_t)shared : *(int *)shared;
  TRY(backend.hipMemImportFromShareableHandle(&source, backend.imports_by_address ? (void *)&file : (void *)(intptr_t)file, type));
  hipMemAllocationProp properties = {.type = hipMemAllocationTypePinned, .location = {hipMemLocationTypeDevice, current_device()}};
  return GIVE(handle, adopt(source, properties, 0));
}
