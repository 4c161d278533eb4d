/* The memory that the program has been given or has registered, by address. */
#ifndef GPUCC_ALLOCATIONS_H
#define GPUCC_ALLOCATIONS_H

#include "runtime.h"

struct allocation {
  char *start;
  size_t size;
  hipMemoryType type;
  enum origin { ALLOCATED, REGISTERED, POOLED, OF_GRAPH, VARIABLE, MAPPED, IMPORTED } origin;
  int device;
  unsigned flags;
  void *owner; /* its pool, or its mapping */
  uint64_t serial;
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

/* Mappings that follow one another count as one. */
bool allocation_holds(struct allocation allocation, const void *start, size_t size);

/* How much of a range a device can take in one call: ROCm stops at the end of a mapping. */
size_t allocation_piece(const void *start, size_t size);

/* A zeroed record of that size which goes with an allocation. */
void *allocation_note(const void *start, size_t size);

hipError_t memory_export(struct allocation allocation, hipIpcMemHandle_t *handle);
hipError_t memory_import(hipIpcMemHandle_t handle, void *pool, void **pointer);

/* Answers for both APIs that have the call, which number the types of memory differently. */
hipError_t pointer_attribute(void *value, unsigned attribute, void *pointer, bool for_driver);
hipError_t pointer_attributes(unsigned count, const unsigned *attributes, void **values, void *pointer, bool for_driver);

void pool_count_free(struct allocation allocation);
hipError_t pool_free(struct allocation allocation, hipStream_t stream);

/* Memory that a graph allocates has the same address at every launch. It stays while a node names
   it, or while it is live: allocated by a launch, and not freed since. */
hipError_t graph_memory_allocate(size_t size, int device, void **start);
void graph_memory_count_nodes(void *start, int change);
void graph_memory_set_live(void *start, bool live);

#endif
