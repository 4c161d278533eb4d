/* Questions about a kernel's resources and occupancy, and its settings. ROCm's answers leave out
   __launch_bounds__ and the limit on a block's shared memory. */
#include "kernels.h"

#include "registry.h"

size_t shared_room(const struct function *function) {
  const hipDeviceProp_t *properties;
  if (device_properties(function->module->device, &properties) != hipSuccess) return 0;
  return properties->sharedMemPerBlockOptin - function->shared_bytes;
}

/* Those that are left are about clusters. */
hipError_t api_FuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t handle) {
  hipFuncAttributes a;
  TRY(function_find(handle, &(struct function *){0}) ?: api_FuncGetAttributes(&a, handle));
  int values[CU_FUNC_ATTRIBUTE_MAX] = {a.maxThreadsPerBlock, a.sharedSizeBytes, a.constSizeBytes, a.localSizeBytes, a.numRegs, a.ptxVersion,
                                       a.binaryVersion, a.cacheModeCA, a.maxDynamicSharedSizeBytes, a.preferredShmemCarveout};
  return attribute < COUNT(values) ? GIVE(value, values[attribute]) : hipErrorInvalidValue;
}

hipError_t api_GetFuncBySymbol(hipFunction_t *handle, const void *kernel) {
  struct function *function;
  return registry_kernel(kernel, &function) ?: GIVE(handle, function->handle);
}

hipError_t cuda_FuncGetName(const char **name, const void *kernel) {
  struct function *function;
  return registry_kernel(kernel, &function) ?: GIVE(name, function->name);
}

hipError_t cuda_FuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size) {
  struct function *function;
  TRY(registry_kernel(kernel, &function));
  REQUIRE(function->layout, hipErrorNotSupported);
  REQUIRE_VALID(index < function->layout->count);
  if (size) *size = function->layout->arguments[index].size;
  return GIVE(offset, function->layout->arguments[index].offset);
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

hipError_t best_block_size(const void *kernel, size_t (*bytes_of)(int block_size), size_t shared_bytes, int limit, int *grid_size,
                           int *block_size) {
  struct function *function;
  const hipDeviceProp_t *p;
  TRY(registry_kernel(kernel, &function));
  TRY(device_properties(function->module->device, &p));
  REQUIRE_VALID(grid_size && block_size);
  *grid_size = *block_size = 0;
  int size = limit > 0 && limit < function->max_threads ? limit : function->max_threads;
  for (; size > 0; size = (size - 1) / p->warpSize * p->warpSize) {
    int blocks;
    TRY(resident_blocks(function, size, bytes_of ? bytes_of(size) : shared_bytes, &blocks));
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
  return api_OccupancyMaxActiveBlocksPerMultiprocessor(blocks, handle, block_size, shared_bytes);
}

hipError_t api_ModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, hipFunction_t handle, int block_size, size_t shared_bytes,
                                                                        unsigned flags) {
  return api_OccupancyMaxActiveBlocksPerMultiprocessor(blocks, handle, block_size, shared_bytes);
}

hipError_t api_OccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, const void *kernel, size_t shared_bytes, int limit) {
  return best_block_size(kernel, NULL, shared_bytes, limit, grid_size, block_size);
}

hipError_t api_ModuleOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, hipFunction_t handle, size_t shared_bytes, int limit) {
  return best_block_size(handle, NULL, shared_bytes, limit, grid_size, block_size);
}

hipError_t api_ModuleOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, hipFunction_t handle, size_t shared_bytes,
                                                             int limit, unsigned flags) {
  return best_block_size(handle, NULL, shared_bytes, limit, grid_size, block_size);
}

hipError_t api_OccupancyAvailableDynamicSMemPerBlock(size_t *shared_bytes, const void *kernel, int wanted, int block_size) {
  struct function *function;
  int blocks;
  TRY(registry_kernel(kernel, &function) ?: blocks_per_multiprocessor(function, block_size, 0, &blocks));
  REQUIRE_VALID(wanted > 0 && blocks >= wanted);
  size_t fits = 0;
  for (size_t too_much = shared_room(function) + 1; fits + 1 < too_much;) {
    size_t middle = (fits + too_much) / 2;
    TRY(blocks_per_multiprocessor(function, block_size, middle, &blocks));
    *(blocks >= wanted ? &fits : &too_much) = middle;
  }
  return GIVE(shared_bytes, fits);
}
