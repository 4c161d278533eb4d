/* The launch attributes of a stream or a node. They are hints, and are only kept. Null stands for none. */
#ifndef GPUCC_ATTRIBUTES_H
#define GPUCC_ATTRIBUTES_H

#include "runtime.h"

/* No value is larger than the window, and neither is ROCm 6's union of them. */
struct attributes {
  hipAccessPolicyWindow each[cudaLaunchAttributeNvlinkUtilCentricScheduling + 1];
};

static inline hipError_t attribute_get(const struct attributes *all, unsigned id, void *value) {
  REQUIRE_VALID(id > 0 && id < COUNT(all->each));
  return GIVE((hipAccessPolicyWindow *)value, all ? all->each[id] : (hipAccessPolicyWindow){0});
}

/* AMD's GPUs have no clusters. */
static inline hipError_t attribute_check(unsigned id, const hipLaunchAttributeValue *value) {
  bool has_clusters = id == hipLaunchAttributeClusterDimension && (value->clusterDim.x | value->clusterDim.y | value->clusterDim.z) > 1;
  bool has_event = id == cudaLaunchAttributeProgrammaticEvent || id == cudaLaunchAttributeLaunchCompletionEvent;
  bool is_updatable = id == cudaLaunchAttributeDeviceUpdatableKernelNode && value->deviceUpdatableKernelNode.deviceUpdatable;
  return has_clusters || has_event || is_updatable ? hipErrorNotSupported : hipSuccess;
}

static inline hipError_t attribute_set(struct attributes **all, unsigned id, const hipLaunchAttributeValue *value) {
  REQUIRE_VALID(value && id > 0 && id < COUNT((*all)->each));
  TRY(attribute_check(id, value));
  if (!*all) *all = zeroed(sizeof **all);
  (*all)->each[id] = value->accessPolicyWindow;
  return hipSuccess;
}

static inline void attributes_assign(struct attributes **to, const struct attributes *from) {
  struct attributes *copy = from ? duplicate(from, sizeof *from) : NULL;
  free(*to);
  *to = copy;
}

#endif
