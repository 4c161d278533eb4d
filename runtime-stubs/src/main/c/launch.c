/* Kernel launches: the <<<...>>> configuration, and the checks that give CUDA's error codes. */
#include "runtime.h"

enum { MAX_NESTING = 32, MAX_BLOCK_THREADS = 1024 };

/* A stack, because a launch's arguments may contain launches. */
static _Thread_local struct configuration {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
} configurations[MAX_NESTING];
static _Thread_local int depth;

int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, hipStream_t stream) {
  if (depth == MAX_NESTING) return record(hipErrorInvalidConfiguration);
  configurations[depth++] = (struct configuration){grid, block, sharedBytes, stream};
  return hipSuccess;
}

int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, hipStream_t *stream) {
  bool configured = depth > 0;
  struct configuration top = configured ? configurations[--depth] : (struct configuration){0};
  *grid = top.grid;
  *block = top.block;
  *sharedBytes = top.shared_bytes;
  *stream = top.stream;
  return configured ? hipSuccess : record(hipErrorMissingConfiguration);
}

/* A dispatch packet counts each dimension's threads in 32 bits. */
static bool fits(unsigned blocks, unsigned threads) {
  return blocks > 0 && threads > 0 && threads <= MAX_BLOCK_THREADS && (unsigned long long)blocks * threads <= ~0u;
}

hipError_t prepare_launch(const void *kernel, dim3 grid, dim3 block) {
  hipError_t status = ready();
  if (status != hipSuccess) return status;
  if (!fits(grid.x, block.x) || !fits(grid.y, block.y) || !fits(grid.z, block.z) ||
      block.x * block.y * block.z > MAX_BLOCK_THREADS) {
    return hipErrorInvalidConfiguration;
  }
  return prepare_kernel(kernel);
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
                           hipStream_t stream) {
  hipError_t status = prepare_launch(kernel, grid, block);
  if (status == hipSuccess) status = backend.hipLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
  return record(status);
}
ALSO_CUDA(LaunchKernel)

hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  hipError_t status = prepare_launch(kernel, grid, block);
  if (status != hipSuccess) return record(status);
  return record(backend.hipLaunchCooperativeKernel(kernel, grid, block, arguments, sharedBytes, stream));
}
ALSO_CUDA(LaunchCooperativeKernel)

/* The other attributes are hints. AMD's GPUs have no clusters. */
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t *config, const void *kernel, void **arguments) {
  if (!config) return record(hipErrorInvalidValue);
  bool cooperative = false;
  for (unsigned i = 0; i < config->numAttrs; i++) {
    const hipLaunchAttribute *attribute = &config->attrs[i];
    if (attribute->id == hipLaunchAttributeCooperative) cooperative = attribute->val.cooperative;
    if (attribute->id == hipLaunchAttributeClusterDimension &&
        (attribute->val.clusterDim.x | attribute->val.clusterDim.y | attribute->val.clusterDim.z) > 1) {
      return record(hipErrorNotSupported);
    }
  }
  size_t shared = config->dynamicSmemBytes;
  return cooperative ? hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments, shared, config->stream)
                     : hipLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, shared, config->stream);
}
ALSO_CUDA(LaunchKernelExC)
