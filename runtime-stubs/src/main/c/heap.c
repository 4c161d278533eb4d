/* The memory behind device malloc: one zeroed block for each device, made at the first launch that
   needs it. The allocator is in the device library, and finds the block through HEAP_SYMBOL. */
#include "runtime.h"

enum { MAX_DEVICES = 64, MIN_BYTES = 4096 };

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

/* The size may change until a kernel has allocated, which the heap's first word shows. */
hipError_t heap_set_size(size_t bytes) {
  struct heap *heap = current();
  if (heap->base) {
    size_t used = 0;
    hipError_t status = backend.hipDeviceSynchronize();
    if (status == hipSuccess) status = backend.hipMemcpy(&used, heap->base, sizeof used, hipMemcpyDeviceToHost);
    if (status != hipSuccess) return status;
    if (used != 0) return hipErrorInvalidValue;
    backend.hipFree(heap->base);
    heap_forget();
  }
  size = bytes < MIN_BYTES ? MIN_BYTES : bytes;
  return hipSuccess;
}

void heap_forget(void) {
  current()->base = NULL;
  forget_attached_heaps();
}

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
