/* Questions about a kernel's resources and occupancy, and its settings. ROCm's answers leave out
   __launch_bounds__ and the limit on a block's shared memory. */
#include "kernels.h"

#include "registry.h"

size_t shared_room(const struct function *function) {
  const hipDeviceProp_t *properties;
  if (device_properties(function->module->device, &properties) != hipSuccess) return 0;
  return properties->sharedMemPerBlockOptin - function->shared_bytes;
}

hipError_t api_FuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t handle) {
  struct function *function;
  TRY(function_find(handle, &function));
  REQUIRE_VALID(value);
  return backend.hipFuncGetAttribute(value, attribute, handle);
}

hipError_t api_FuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  struct function *function;
  int registers, stack;
  TRY(registry_kernel(kernel, &function));
  REQUIRE_VALID(attributes);
  TRY(backend.hipFuncGetAttribute(&registers, HIP_FUNC_ATTRIBUTE_NUM_REGS, function->handle));
  TRY(backend.hipFuncGetAttribute(&stack, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function->handle));
  int version = (function->module->architecture ?: registry_architecture()) / 10;
  *attributes = (hipFuncAttributes){.binaryVersion = version,
                                    .ptxVersion = version,
                                    .localSizeBytes = stack,
                                    .maxDynamicSharedSizeBytes = function->max_dynamic_shared_bytes,
                                    .maxThreadsPerBlock = function->max_threads,
                                    .numRegs = registers,
                                    .preferredShmemCarveout = function->carveout,
                                    .sharedSizeBytes = function->shared_bytes};
  return hipSuccess;
}

/* A launch needs no permission for the shared memory that the device has, so these are only kept. */
hipError_t api_FuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value) {
  struct function *function;
  TRY(registry_kernel(kernel, &function));
  if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) {
    REQUIRE_VALID(value >= 0 && (size_t)value <= shared_room(function));
    function->max_dynamic_shared_bytes = value;
  } else {
    REQUIRE_VALID(attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 && value <= 100);
    function->carveout = value;
  }
  return hipSuccess;
}

hipError_t api_FuncSetCacheConfig(const void *kernel, hipFuncCache config) {
  REQUIRE_VALID(config <= hipFuncCachePreferEqual);
  return registry_kernel(kernel, &(struct function *){0});
}

hipError_t api_FuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig config) {
  REQUIRE_VALID(config <= hipSharedMemBankSizeEightByte);
  return registry_kernel(kernel, &(struct function *){0});
}

static hipError_t blocks_per_multiprocessor(const struct function *function, int block_size, size_t shared_bytes, int *blocks) {
  REQUIRE_VALID(blocks && block_size > 0);
  *blocks = 0;
  if (block_size > function->max_threads || shared_bytes > shared_room(function)) return hipSuccess;
  return backend.hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function->handle, block_size, shared_bytes);
}

hipError_t resident_blocks(const struct function *function, int block_size, size_t shared_bytes, int *blocks) {
  const hipDeviceProp_t *properties;
  TRY(device_properties(function->module->device, &properties));
  TRY(blocks_per_multiprocessor(function, block_size, shared_bytes, blocks));
  *blocks *= properties->multiProcessorCount;
  return hipSuccess;
}

/* The largest block size among those that keep the most threads on the device. */
static hipError_t best_block_size(const struct function *function, size_t shared_bytes, int limit, int *grid_size, int *block_size) {
  const hipDeviceProp_t *p;
  TRY(device_properties(function->module->device, &p));
  REQUIRE_VALID(grid_size && block_size);
  *grid_size = *block_size = 0;
  int size = limit > 0 && limit < function->max_threads ? limit : function->max_threads;
  for (; size > 0; size = (size - 1) / p->warpSize * p->warpSize) {
    int blocks;
    TRY(resident_blocks(function, size, shared_bytes, &blocks));
    if (blocks * size > *grid_size * *block_size) *grid_size = blocks, *block_size = size;
    if (blocks * size >= p->maxThreadsPerMultiProcessor * p->multiProcessorCount) break;
  }
  return hipSuccess;
}

hipError_t api_OccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int block_size, size_t shared_bytes) {
  struct function *function;
  TRY(registry_kernel(kernel, &function));
  return blocks_per_multiprocessor(function, block_size, shared_bytes, blocks);
}

/* The one flag is about a cache that AMD's GPUs do not have. */
hipError_t api_OccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel, int block_size, size_t shared_bytes,
                                                                  unsigned flags) {
  return api_OccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}

hipError_t api_ModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, hipFunction_t handle, int block_size, size_t shared_bytes) {
  struct function *function;
  TRY(function_find(handle, &function));
  return blocks_per_multiprocessor(function, block_size, shared_bytes, blocks);
}

hipError_t api_OccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel, size_t shared_bytes, int limit) {
  struct function *function;
  TRY(registry_kernel(kernel, &function));
  return best_block_size(function, shared_bytes, limit, grid_size, block_size);
}

hipError_t api_ModuleOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, hipFunction_t handle, size_t shared_bytes, int limit) {
  struct function *function;
  TRY(function_find(handle, &function));
  return best_block_size(function, shared_bytes, limit, grid_size, block_size);
}
