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

static hipError_t prepare(const void *kernel, dim3 grid, dim3 block) {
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
  hipError_t status = prepare(kernel, grid, block);
  if (status == hipSuccess) status = backend.hipLaunchKernel(kernel, grid, block, arguments, sharedBytes, stream);
  return record(status);
}
ALSO_CUDA(LaunchKernel)

hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned sharedBytes, hipStream_t stream) {
  hipError_t status = prepare(kernel, grid, block);
  if (status != hipSuccess) return record(status);
  return record(backend.hipLaunchCooperativeKernel(kernel, grid, block, arguments, sharedBytes, stream));
}
ALSO_CUDA(LaunchCooperativeKernel)

/* The largest block size among those that keep the most threads on a multiprocessor. */
int __gpuccBestBlockSize(int *gridSize, int *blockSize, const void *kernel, size_t sharedBytes, int limit) {
  int device, best_threads = 0;
  hipDeviceProp_t properties;
  hipFuncAttributes attributes;
  hipError_t status = gridSize && blockSize ? hipGetDevice(&device) : record(hipErrorInvalidValue);
  if (status == hipSuccess) status = hipGetDevicePropertiesR0600(&properties, device);
  if (status == hipSuccess) status = hipFuncGetAttributes(&attributes, kernel);
  if (status != hipSuccess) return status;
  *gridSize = *blockSize = 0;
  int wave = properties.warpSize;
  int size = limit > 0 && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
  for (; size > 0 && status == hipSuccess; size = (size - 1) / wave * wave) {
    int blocks = 0;
    status = hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, sharedBytes);
    if (blocks * size <= best_threads) continue;
    best_threads = blocks * size;
    *blockSize = size;
    *gridSize = blocks * properties.multiProcessorCount;
  }
  return status;
}
