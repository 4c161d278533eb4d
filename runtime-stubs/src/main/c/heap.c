/* The memory behind device malloc: one zeroed block for each device, made at the first launch that
   needs it. The allocator is in the device library, and finds the block through HEAP_SYMBOL. */
#include "runtime.h"

enum { MAX_DEVICES = 64 };

static size_t size = 8 << 20;
static struct heap {
  void *base;
  size_t size;
} heaps[MAX_DEVICES];

static struct heap *current(void) {
  int device = 0;
  if (backend_open() == hipSuccess) backend.hipGetDevice(&device);
  return &heaps[device % MAX_DEVICES];
}

size_t heap_size(void) { return size; }

hipError_t heap_set_size(size_t bytes) {
  if (current()->base) return hipErrorInvalidValue;
  size = bytes;
  return hipSuccess;
}

void heap_forget(void) { current()->base = NULL; }

hipError_t heap_attach(const void *symbol, unsigned long long *devices) {
  struct heap *heap = current();
  unsigned long long bit = 1ull << (heap - heaps);
  if (*devices & bit) return hipSuccess;
  hipError_t status = hipSuccess;
  if (!heap->base) {
    heap->size = size;
    status = backend.hipMalloc(&heap->base, size);
    if (status == hipSuccess) status = backend.hipMemset(heap->base, 0, size);
  }
  if (status == hipSuccess) status = backend.hipMemcpyToSymbol(symbol, heap, sizeof *heap, 0, hipMemcpyHostToDevice);
  if (status == hipSuccess) *devices |= bit;
  return status;
}
