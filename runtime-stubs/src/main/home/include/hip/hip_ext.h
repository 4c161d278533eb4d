/* A launch between two events. */
#pragma once
#include "hip_runtime.h"

#define hipExtLaunchKernelGGL(kernel, grid, block, sharedBytes, stream, start, stop, flags, ...) \
  do {                                                                                           \
    hipStream_t __stream = (stream);                                                             \
    hipEvent_t __start = (start), __stop = (stop);                                               \
    if (__start) hipEventRecord(__start, __stream);                                              \
    kernel<<<(grid), (block), (sharedBytes), __stream>>>(__VA_ARGS__);                           \
    if (__stop) hipEventRecord(__stop, __stream);                                                \
  } while (0)
