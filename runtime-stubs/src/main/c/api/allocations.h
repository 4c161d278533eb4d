/* The memory that the program has been given or has registered, by address. */
#ifndef GPUCC_ALLOCATIONS_H
#define GPUCC_ALLOCATIONS_H

#include "runtime.h"

struct allocation {
  char *start;
  size_t size;
  hipMemoryType type;
  enum origin { ALLOCATED, REGISTERED, POOLED, OF_GRAPH, VARIABLE } origin;
  int device;
  unsigned flags;
};

void allocation_add(struct allocation allocation);

/* These give an allocation of the type Unregistered if there is none. */
struct allocation allocation_at(const void *address);
struct allocation allocation_overlapping(const void *start, size_t size);

/* Also asks the device, which knows what other libraries allocated, and the heap of kernels. */
struct allocation allocation_on_device(const void *address);

void allocation_forget(const void *start);

/* Forgets an allocation, and gives its memory back. No work may be using it. */
hipError_t allocation_free(struct allocation allocation);
void allocations_reset(void);

static inline bool allocation_holds(struct allocation allocation, const void *start, size_t size) {
  size_t offset = (const char *)start - allocation.start;
  return offset <= allocation.size && size <= allocation.size - offset;
}

/* Memory that a graph allocates has the same address at every launch. It stays while a node names
   it, or while it is live: allocated by a launch, and not freed since. */
void graph_memory_count_nodes(void *start, int change);
void graph_memory_set_live(void *start, bool live);

#endif
