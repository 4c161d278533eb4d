/* One CPU, and one GPU with one instruction set. */
#include <stdio.h>

#include "stand_in.h"

static const char TRIPLE[] = "amdgcn-amd-amdhsa--";

hsa_status_t hsa_iterate_agents(hsa_status_t (*visit)(hsa_agent_t agent, void *data), void *data) {
  return visit((hsa_agent_t){CPU_AGENT}, data) ?: visit((hsa_agent_t){GPU_AGENT}, data);
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*visit)(hsa_isa_t isa, void *data), void *data) {
  return agent.handle == GPU_AGENT ? visit((hsa_isa_t){GPU_AGENT}, data) : OK;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value) {
  if (attribute == HSA_ISA_INFO_NAME_LENGTH) ANSWER(uint32_t, sizeof TRIPLE + strlen(gpu.target));
  if (attribute != HSA_ISA_INFO_NAME) return INVALID;
  sprintf(value, "%s%s", TRIPLE, gpu.target);
  return OK;
}

/* From gfx10, HIP's multiprocessor is a pair of compute units. */
static unsigned units_per_multiprocessor(void) { return gpu.properties.major >= 10 ? 2 : 1; }

static hsa_status_t describe_gpu(int attribute, void *value) {
  const hipDeviceProp_t *p = &gpu.properties;
  switch (attribute) {
  case HSA_AGENT_INFO_NAME: return sprintf(value, "%.*s", (int)strcspn(gpu.target, ":"), gpu.target), OK;
  case HSA_AMD_AGENT_INFO_PRODUCT_NAME: return strcpy(value, "gpucc's stand-in GPU"), OK;
  case HSA_AMD_AGENT_INFO_UUID: return strcpy(value, "GPU-0000000000000001"), OK;
  case HSA_AGENT_INFO_PROFILE: ANSWER(hsa_profile_t, HSA_PROFILE_BASE);
  case HSA_AGENT_INFO_VERSION_MAJOR:
  case HSA_AGENT_INFO_VERSION_MINOR: ANSWER(uint16_t, 1);
  case HSA_AGENT_INFO_EXTENSIONS: ANSWER(uint8_t[128], 0);
  case HSA_AGENT_INFO_WAVEFRONT_SIZE: ANSWER(uint32_t, p->warpSize);
  case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE: ANSWER(uint32_t, p->maxThreadsPerBlock);
  case HSA_AGENT_INFO_WORKGROUP_MAX_DIM: ANSWER(uint16_t[3], p->maxThreadsDim[0], p->maxThreadsDim[1], p->maxThreadsDim[2]);
  case HSA_AGENT_INFO_QUEUE_MAX_SIZE: ANSWER(uint32_t, 1 << 17);
  case HSA_AGENT_INFO_CACHE_SIZE: ANSWER(uint32_t[4], 32 << 10, p->l2CacheSize);
  case HSA_AMD_AGENT_INFO_CACHELINE_SIZE: ANSWER(uint32_t, 128);
  case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
  case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT: ANSWER(uint32_t, p->multiProcessorCount * units_per_multiprocessor());
  case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU: ANSWER(uint32_t, 4 / units_per_multiprocessor());
  case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU: ANSWER(uint32_t, p->maxThreadsPerMultiProcessor / p->warpSize / units_per_multiprocessor());
  case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY: ANSWER(uint32_t, p->clockRate / 1000);
  case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY: ANSWER(uint32_t, p->memoryClockRate / 1000);
  case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY: ANSWER(uint64_t, p->clockRate * 1000ull);
  case HSA_AMD_AGENT_INFO_MEMORY_WIDTH: ANSWER(uint32_t, p->memoryBusWidth);
  case HSA_AMD_AGENT_INFO_MEMORY_AVAIL: ANSWER(uint64_t, device_bytes_available());
  case HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES: ANSWER(uint8_t[8], 0);
  case HSA_AMD_AGENT_INFO_BDFID: ANSWER(uint32_t, 3 << 8);
  case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID: ANSWER(uint32_t, 1);
  case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG: ANSWER(uint32_t, p->asyncEngineCount);
  case HSA_AMD_AGENT_INFO_CHIP_ID:
  case HSA_AMD_AGENT_INFO_DOMAIN:
  case HSA_AMD_AGENT_INFO_ASIC_REVISION: ANSWER(uint32_t, 0);
  case HSA_AMD_AGENT_INFO_HDP_FLUSH: ANSWER(hsa_amd_hdp_flush_t, NULL, NULL);
  case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES: ANSWER(bool, true);
  case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS: ANSWER(bool, false);
  default: return INVALID;
  }
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void *value) {
  bool is_gpu = agent.handle == GPU_AGENT;
  if (attribute == HSA_AGENT_INFO_DEVICE) ANSWER(hsa_device_type_t, is_gpu ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
  return is_gpu ? describe_gpu(attribute, value) : INVALID;
}

hsa_status_t hsa_agent_extension_supported(uint16_t extension, hsa_agent_t agent, uint16_t major, uint16_t minor, bool *value) {
  ANSWER(bool, false);
}
