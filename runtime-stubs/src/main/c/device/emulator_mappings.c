/* The emulator's virtual memory. Physical memory is a file, and each call names one whole mapping. */
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "emulator.h"

struct ihipMemGenericAllocationHandle {
  int file;
};

struct mapping {
  void *start;
  uint64_t readers, writers;
};

static struct index mappings = EMPTY_INDEX;

static void *reserve(void *start, size_t size, int flags) {
  return mmap(start, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
}

hipError_t emulated_hipMemGetAllocationGranularity(size_t *granularity, const hipMemAllocationProp *properties,
                                                   hipMemAllocationGranularity_flags option) {
  return *granularity = PAGE_BYTES, hipSuccess;
}

hipError_t emulated_hipMemAddressReserve(void **pointer, size_t size, size_t alignment, void *wanted, unsigned long long flags) {
  return (*pointer = reserve(wanted, size, 0)) == MAP_FAILED ? hipErrorOutOfMemory : hipSuccess;
}

hipError_t emulated_hipMemAddressFree(void *pointer, size_t size) { return munmap(pointer, size), hipSuccess; }

hipError_t emulated_hipMemCreate(hipMemGenericAllocationHandle_t *handle, size_t size, const hipMemAllocationProp *properties,
                                 unsigned long long flags) {
  struct shared_pages pages;
  size_t available, total;
  emulated_hipMemGetInfo(&available, &total);
  if (size > available || !shared_pages_create(size, &pages)) return hipErrorOutOfMemory;
  *handle = NEW(struct ihipMemGenericAllocationHandle, pages.file);
  return hipSuccess;
}

hipError_t emulated_hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  close(handle->file);
  free(handle);
  return hipSuccess;
}

hipError_t emulated_hipMemMap(void *pointer, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle, unsigned long long flags) {
  if (lseek(handle->file, 0, SEEK_END) < (off_t)size) return hipErrorInvalidValue;
  if (mmap(pointer, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, handle->file, 0) == MAP_FAILED) return hipErrorMapFailed;
  index_add(&mappings, NEW(struct mapping, pointer));
  return emulated_gpuccMap(pointer, size, false) ?: emulated_gpuccRestrict(pointer, 0, 0);
}

hipError_t emulated_hipMemUnmap(void *pointer, size_t size) {
  struct mapping *mapping = index_find(&mappings, pointer);
  index_remove(&mappings, mapping);
  free(mapping);
  emulated_hipHostUnregister(pointer);
  reserve(pointer, size, MAP_FIXED);
  return hipSuccess;
}

hipError_t emulated_hipMemSetAccess(void *pointer, size_t size, const hipMemAccessDesc *access, size_t count) {
  struct mapping *m = index_find(&mappings, pointer);
  for (size_t i = 0; i < count; i++) {
    uint64_t bit = 1ull << access[i].location.id;
    m->readers = access[i].flags == hipMemAccessFlagsProtNone ? m->readers & ~bit : m->readers | bit;
    m->writers = access[i].flags == hipMemAccessFlagsProtReadWrite ? m->writers | bit : m->writers & ~bit;
  }
  return emulated_gpuccRestrict(pointer, m->readers, m->writers);
}

hipError_t emulated_hipMemExportToShareableHandle(void *shared, hipMemGenericAllocationHandle_t handle, hipMemAllocationHandleType type,
                                                  unsigned long long flags) {
  return (*(int *)shared = fcntl(handle->file, F_DUPFD_CLOEXEC, 0)) < 0 ? hipErrorOperatingSystem : hipSuccess;
}

hipError_t emulated_hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *handle, void *shared, hipMemAllocationHandleType type) {
  int file = fcntl((intptr_t)shared, F_DUPFD_CLOEXEC, 0);
  if (file < 0) return hipErrorInvalidValue;
  *handle = NEW(struct ihipMemGenericAllocationHandle, file);
  return hipSuccess;
}
