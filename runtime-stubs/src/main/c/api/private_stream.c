/* The library's own copies and fills. A stream that outlived them would take one of the GPU's few
   hardware queues from the program. */
#include "services.h"

static hipError_t finish(hipStream_t stream, hipError_t status) {
  if (status == hipSuccess) status = backend.hipStreamSynchronize(stream);
  backend.hipStreamDestroy(stream);
  return status;
}

hipError_t private_copy(void *to, const void *from, size_t size) {
  hipStream_t stream;
  TRY(backend.hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, 0));
  return finish(stream, backend.hipMemcpyAsync(to, from, size, hipMemcpyDefault, stream));
}

hipError_t private_clear(void *memory, size_t size) {
  hipStream_t stream;
  TRY(backend.hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, 0));
  return finish(stream, backend.hipMemsetD8Async(memory, 0, size, stream));
}
