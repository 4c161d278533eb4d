/* The copy engines. Each asynchronous copy has a thread of its own. */
#include "stand_in.h"

struct copy {
  hsa_pitched_ptr_t to, from;
  size_t width, height, depth;
  hsa_signal_t completion, *dependencies;
  uint32_t dependency_count;
};

static void *run(void *argument) {
  struct copy *copy = argument;
  for (uint32_t i = 0; i < copy->dependency_count; i++) signal_await(copy->dependencies[i], HSA_SIGNAL_CONDITION_EQ, 0, -1);
  uint64_t start = nanoseconds();
  for (size_t z = 0; z < copy->depth; z++) {
    for (size_t y = 0; y < copy->height; y++) {
      memmove(copy->to.base + z * copy->to.slice + y * copy->to.pitch, copy->from.base + z * copy->from.slice + y * copy->from.pitch,
              copy->width);
    }
  }
  signal_complete(copy->completion, start);
  free(copy->dependencies);
  free(copy);
  return NULL;
}

static hsa_status_t start(struct copy copy, uint32_t count, const hsa_signal_t *dependencies) {
  copy.dependency_count = count;
  copy.dependencies = duplicate(dependencies, count * sizeof *dependencies);
  pthread_detach(start_thread(run, duplicate(&copy, sizeof copy), 0));
  return OK;
}

hsa_status_t hsa_amd_memory_async_copy(void *to, hsa_agent_t to_agent, const void *from, hsa_agent_t from_agent, size_t size,
                                       uint32_t count, const hsa_signal_t *dependencies, hsa_signal_t completion) {
  return start((struct copy){{to}, {(void *)from}, size, 1, 1, completion}, count, dependencies);
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(void *to, hsa_agent_t to_agent, const void *from, hsa_agent_t from_agent, size_t size,
                                                 uint32_t count, const hsa_signal_t *dependencies, hsa_signal_t completion,
                                                 hsa_amd_sdma_engine_id_t engine, bool only_engines) {
  return hsa_amd_memory_async_copy(to, to_agent, from, from_agent, size, count, dependencies, completion);
}

static hsa_pitched_ptr_t moved(hsa_pitched_ptr_t box, hsa_dim3_t by) {
  box.base += by.z * box.slice + by.y * box.pitch + by.x;
  return box;
}

hsa_status_t hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *to, const hsa_dim3_t *to_offset, const hsa_pitched_ptr_t *from,
                                            const hsa_dim3_t *from_offset, const hsa_dim3_t *range, hsa_agent_t agent,
                                            hsa_amd_copy_direction_t direction, uint32_t count, const hsa_signal_t *dependencies,
                                            hsa_signal_t completion) {
  return start((struct copy){moved(*to, *to_offset), moved(*from, *from_offset), range->x, range->y, range->z, completion}, count,
               dependencies);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t to, hsa_agent_t from, uint32_t *value) {
  ANSWER(uint32_t, (1 << gpu.properties.asyncEngineCount) - 1);
}

hsa_status_t hsa_memory_copy(void *to, const void *from, size_t size) { return memmove(to, from, size), OK; }
