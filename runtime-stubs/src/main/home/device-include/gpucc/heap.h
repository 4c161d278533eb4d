// The allocator behind device malloc and new. Sizes are rounded up to classes, four to each power of
// two. A freed block waits on its class's lock-free list, and new blocks come from the heap's end.
#pragma once
#include <gpucc/scopes.h>
#include <new>

struct __gpucc_heap_t {
  unsigned long *base;
  unsigned long size;
};

// The runtime sets this by its name when it loads a module that has it.
extern "C" {
inline __device__ __gpucc_heap_t __gpucc_heap;
}

namespace __gpucc {

// The heap starts with the number of units in use and the lists' heads. A head holds a block's unit
// number and, against the ABA problem, a count of changes. A block starts with one unit that holds
// its class and its successor in the list.
enum : unsigned long { heap_unit = 16, heap_classes = 127, heap_first_unit = (heap_classes + 1) / 2 };

inline unsigned long *heap_block(unsigned long unit) { return __gpucc_heap.base + 2 * unit; }

inline __attribute__((noinline)) void *allocate(unsigned long size) {
  if (size > __gpucc_heap.size || size >> 34 || __gpucc_heap.size <= heap_first_unit * heap_unit) return nullptr;
  unsigned last = size ? (size - 1) / heap_unit : 0, shift = last < 8 ? 0 : 29 - __builtin_clz(last);
  unsigned size_class = 4 * shift + (last >> shift);
  unsigned long *list = __gpucc_heap.base + 1 + size_class;
  unsigned long head = __hip_atomic_load(list, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
  while ((unsigned)head != 0) {
    unsigned long *block = heap_block((unsigned)head);
    unsigned long next = __hip_atomic_load(block + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    if (__hip_atomic_compare_exchange_strong(list, &head, ((head >> 32) + 1) << 32 | next, __ATOMIC_ACQUIRE,
                                             __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT)) {
      return block + 2;
    }
  }
  unsigned long units = 1 + (((last >> shift) + 1ul) << shift), room = __gpucc_heap.size / heap_unit - heap_first_unit;
  unsigned long used = __hip_atomic_fetch_add(__gpucc_heap.base, units, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  if (used + units > room || (heap_first_unit + used) >> 32) {
    __hip_atomic_fetch_min(__gpucc_heap.base, used, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return nullptr;
  }
  unsigned long *block = heap_block(heap_first_unit + used);
  block[0] = size_class;
  return block + 2;
}

// An over-aligned object lies inside a block. The unit before it holds no class, but the block's address.
inline void *allocate(unsigned long size, std::align_val_t wanted) {
  unsigned long alignment = (unsigned long)wanted;
  if (alignment <= heap_unit) return allocate(size);
  char *start = size + alignment < size ? nullptr : (char *)allocate(size + alignment);
  if (!start) return nullptr;
  unsigned long *object = (unsigned long *)(start + alignment - (unsigned long)start % alignment);
  object[-2] = heap_classes;
  object[-1] = (unsigned long)start;
  return object;
}

inline __attribute__((noinline)) void release(void *memory) {
  if (!memory) return;
  if (((unsigned long *)memory)[-2] == heap_classes) memory = (void *)((unsigned long *)memory)[-1];
  unsigned long *block = (unsigned long *)memory - 2, *list = __gpucc_heap.base + 1 + block[0];
  unsigned long unit = (block - __gpucc_heap.base) / 2;
  unsigned long head = __hip_atomic_load(list, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  do {
    __hip_atomic_store(block + 1, (unsigned)head, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  } while (!__hip_atomic_compare_exchange_strong(list, &head, ((head >> 32) + 1) << 32 | unit, __ATOMIC_RELEASE,
                                                 __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT));
}

}

inline void *malloc(size_t size) { return __gpucc::allocate(size); }
inline void *__nv_aligned_device_malloc(size_t size, size_t to) {
  return __gpucc::allocate(size, std::align_val_t(to));
}
inline void free(void *memory) { __gpucc::release(memory); }

#define __GPUCC_HEAP_OPERATORS(form)                                                                       \
  inline void *operator new form(size_t size) { return __gpucc::allocate(size); }                          \
  inline void *operator new form(size_t size, const std::nothrow_t &) noexcept { return __gpucc::allocate(size); } \
  inline void *operator new form(size_t size, std::align_val_t to) { return __gpucc::allocate(size, to); } \
  inline void *operator new form(size_t size, std::align_val_t to, const std::nothrow_t &) noexcept {      \
    return __gpucc::allocate(size, to);                                                                    \
  }                                                                                                        \
  inline void operator delete form(void *memory) noexcept { __gpucc::release(memory); }                    \
  inline void operator delete form(void *memory, size_t) noexcept { __gpucc::release(memory); }            \
  inline void operator delete form(void *memory, std::align_val_t) noexcept { __gpucc::release(memory); }  \
  inline void operator delete form(void *memory, size_t, std::align_val_t) noexcept { __gpucc::release(memory); }
__GPUCC_HEAP_OPERATORS()
__GPUCC_HEAP_OPERATORS([])
#undef __GPUCC_HEAP_OPERATORS

namespace std {
using ::free;
using ::malloc;
}
