/* Memory pools and pinning, as for a card on PCIe whose memory the host cannot map. */
#include <stdatomic.h>
#include <sys/mman.h>

#include "stand_in.h"

enum { PAGE = 4096 };

static const struct pool {
  uint64_t agent;
  hsa_amd_segment_t segment;
  uint32_t flags;
} pools[] = {
    {CPU_AGENT, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED},
    {CPU_AGENT, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT},
    {CPU_AGENT, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED},
    {GPU_AGENT, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED},
    {GPU_AGENT, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED},
    {GPU_AGENT, HSA_AMD_SEGMENT_GROUP},
};

struct pages {
  void *start;
  size_t size;
  bool on_host;
};

static struct index allocated = EMPTY_INDEX;
static atomic_size_t device_bytes;

static const struct pool *pool_of(hsa_amd_memory_pool_t handle) { return (const struct pool *)handle.handle; }

size_t device_bytes_available(void) { return gpu.properties.totalGlobalMem - device_bytes; }

/* One more page stays out of the kernels' reach, so that an overrun finds no neighbour. */
void *pages_allocate(size_t size, bool on_host) {
  if (size == 0 || size > (on_host ? gpu.properties.totalGlobalMem : device_bytes_available())) return NULL;
  size = (size + PAGE - 1) / PAGE * PAGE;
  void *start = mmap(NULL, size + PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return NULL;
  if (!on_host) device_bytes += size;
  index_add(&allocated, NEW(struct pages, start, size, on_host));
  emulated_gpuccMap(start, size, on_host);
  return start;
}

void pages_free(void *start) {
  struct pages *pages = index_find(&allocated, start);
  if (!pages->on_host) device_bytes -= pages->size;
  index_remove(&allocated, pages);
  emulator_unshare(start);
  emulated_hipHostUnregister(start);
  munmap(start, pages->size + PAGE);
  free(pages);
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t agent, hsa_status_t (*visit)(hsa_amd_memory_pool_t pool, void *data), void *data) {
  hsa_status_t status = OK;
  for (size_t i = 0; i < COUNT(pools) && status == OK; i++) {
    if (pools[i].agent == agent.handle) status = visit((hsa_amd_memory_pool_t){(uint64_t)&pools[i]}, data);
  }
  return status;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t handle, hsa_amd_memory_pool_info_t attribute, void *value) {
  const struct pool *pool = pool_of(handle);
  switch (attribute) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT: ANSWER(hsa_amd_segment_t, pool->segment);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: ANSWER(uint32_t, pool->flags);
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE: ANSWER(size_t, PAGE);
  case HSA_AMD_MEMORY_POOL_INFO_SIZE:
    ANSWER(size_t, pool->segment == HSA_AMD_SEGMENT_GROUP ? gpu.properties.sharedMemPerBlock : gpu.properties.totalGlobalMem);
  default: return INVALID;
  }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent, hsa_amd_memory_pool_t pool, hsa_amd_agent_memory_pool_info_t attribute,
                                                void *value) {
  bool own = pool_of(pool)->agent == agent.handle;
  switch (attribute) {
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
    if (own) ANSWER(hsa_amd_memory_pool_access_t, HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT);
    ANSWER(hsa_amd_memory_pool_access_t,
           agent.handle == CPU_AGENT ? HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED : HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS: ANSWER(uint32_t, !own);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
    ANSWER(hsa_amd_memory_pool_link_info_t, .atomic_support_32bit = true, .atomic_support_64bit = true,
           .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE, .numa_distance = 20);
  default: return INVALID;
  }
}

/* To atomics, the device's fine-grained memory is like the host's. */
hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t size, uint32_t flags, void **start) {
  *start = pages_allocate(size, pool_of(pool)->agent == CPU_AGENT || pool_of(pool)->flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED);
  return *start ? OK : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_memory_pool_free(void *start) {
  if (!index_find(&allocated, start)) return start ? HSA_STATUS_ERROR_INVALID_ALLOCATION : OK;
  pages_free(start);
  return OK;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *start, size_t size, hsa_agent_t *agents, int count, hsa_amd_memory_pool_t pool,
                                         uint32_t flags, void **on_device) {
  emulated_gpuccPin(start, size);
  *on_device = start;
  return OK;
}

hsa_status_t hsa_amd_memory_unlock(void *start) { return emulated_gpuccUnpin(start), OK; }

/* The one GPU can reach every pool. */
hsa_status_t hsa_amd_agents_allow_access(uint32_t count, const hsa_agent_t *agents, const uint32_t *flags, const void *start) { return OK; }

/* libamdhip64 asks only about memory that it does not know, and nobody else allocates any. */
hsa_status_t hsa_amd_pointer_info(const void *pointer, hsa_amd_pointer_info_t *info, void *(*allocate)(size_t), uint32_t *count,
                                  hsa_agent_t **agents) {
  info->type = HSA_EXT_POINTER_TYPE_UNKNOWN;
  return OK;
}
