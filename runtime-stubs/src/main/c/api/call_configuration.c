/* The calls behind <<<...>>>. */
#include "runtime.h"

enum { MAX_NESTING = 32 };

/* A stack, because a launch's arguments may contain launches. */
static _Thread_local struct configuration {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
} configurations[MAX_NESTING];
static _Thread_local int depth;

int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  if (depth == MAX_NESTING) return record(hipErrorInvalidConfiguration);
  configurations[depth++] = (struct configuration){grid, block, shared_bytes, stream ?: default_stream};
  return hipSuccess;
}

PER_THREAD_FORM(int, __hipPushCallConfiguration, (dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream),
                (grid, block, shared_bytes, stream))

int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes, hipStream_t *stream) {
  bool configured = depth > 0;
  struct configuration top = configured ? configurations[--depth] : (struct configuration){0};
  *grid = top.grid;
  *block = top.block;
  *shared_bytes = top.shared_bytes;
  *stream = top.stream;
  return configured ? hipSuccess : record(hipErrorMissingConfiguration);
}
