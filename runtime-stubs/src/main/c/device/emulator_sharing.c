/* The emulator's memory in other processes. Sharing an allocation moves its pages into a file. */
#include <sys/mman.h>
#include <unistd.h>

#include "emulator.h"

struct share {
  void *start;
  struct shared_pages pages;
};

static struct index exported = EMPTY_INDEX, attached = EMPTY_INDEX;

hipError_t emulator_share(void *start, size_t size, struct shared_pages *shared) {
  struct share *known = index_find(&exported, start);
  if (known) return *shared = known->pages, hipSuccess;
  if (!shared_pages_create(size, shared)) return hipErrorOutOfMemory;
  void *copy = shared_pages_map(*shared, NULL);
  if (!copy) return close(shared->file), hipErrorMapFailed;
  memcpy(copy, start, size);
  if (mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) != start) abort();
  index_add(&exported, NEW(struct share, start, *shared));
  return hipSuccess;
}

void emulator_unshare(void *start) {
  struct share *share = index_find(&exported, start);
  if (!share) return;
  index_remove(&exported, share);
  mmap(start, share->pages.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  close(share->pages.file);
  free(share);
}

hipError_t emulator_attach(struct shared_pages shared, void **start) {
  if (shared.process == getpid()) return hipErrorInvalidContext;
  if (!(*start = shared_pages_map(shared, NULL))) return hipErrorInvalidHandle;
  index_add(&attached, NEW(struct share, *start, shared));
  return emulated_gpuccMap(*start, shared.size, false);
}

hipError_t emulated_hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer) {
  struct shared_pages shared;
  size_t size;
  hipError_t status = emulated_gpuccRequireOwnPages(pointer) ?: emulated_hipMemGetAddressRange(&pointer, &size, pointer);
  if (status == hipSuccess && !index_find(&exported, pointer)) status = emulated_hipDeviceSynchronize();
  if (status == hipSuccess) status = emulator_share(pointer, size, &shared);
  if (status == hipSuccess) memcpy(handle, &shared, sizeof shared);
  return status;
}

hipError_t emulated_hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags) {
  struct shared_pages shared;
  memcpy(&shared, &handle, sizeof shared);
  return emulator_attach(shared, pointer);
}

hipError_t emulated_hipIpcCloseMemHandle(void *pointer) {
  struct share *share = index_find(&attached, pointer);
  if (!share) return hipErrorInvalidValue;
  index_remove(&attached, share);
  emulated_hipHostUnregister(pointer);
  munmap(pointer, share->pages.size);
  free(share);
  return hipSuccess;
}
