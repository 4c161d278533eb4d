/* The memory behind device malloc: one zeroed block for each device. The allocator is in the device
   library. */
#include "services.h"

enum { DEFAULT_BYTES = 8 << 20, MIN_BYTES = 4096 };

static struct heap {
  void *base;
  size_t size; /* 0 for the default */
} heaps[MAX_DEVICES];

size_t heap_size(void) {
  size_t size = heaps[current_device()].size;
  return size ? size : DEFAULT_BYTES;
}

hipError_t heap_connect(struct connection *connection) {
  struct heap *heap = &heaps[current_device()];
  if (!heap->base) {
    void *base;
    TRY(backend.hipExtMallocWithFlags(&base, heap_size(), hipDeviceMallocDefault));
    heap->base = base;
    TRY(private_clear(base, heap_size()));
  }
  *connection = (struct connection){{(uint64_t)heap->base, heap_size()}};
  return hipSuccess;
}

void heap_reset(void) {
  struct heap *heap = &heaps[current_device()];
  if (heap->base) backend.hipFree(heap->base);
  *heap = (struct heap){0};
}

/* The size may change until a kernel has allocated, which the heap's first word shows. */
hipError_t heap_resize(size_t bytes) {
  struct heap *heap = &heaps[current_device()];
  size_t used = 0;
  if (heap->base) TRY(private_copy(&used, heap->base, sizeof used));
  REQUIRE_VALID(used == 0);
  const hipDeviceProp_t *properties;
  TRY(device_properties(current_device(), &properties));
  REQUIRE(bytes <= properties->totalGlobalMem, hipErrorOutOfMemory);
  heap_reset();
  heap->size = bytes < MIN_BYTES ? MIN_BYTES : bytes;
  return hipSuccess;
}
