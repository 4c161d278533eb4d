/* Streams that write a word of memory, or wait for one. */
#include "allocations.h"
#include "streams.h"

hipError_t value_run(struct value v, struct stream *stream) {
  if (v.bytes == 4) {
    return v.waits ? backend.hipStreamWaitValue32(stream->handle, v.address, v.value, v.condition, v.mask)
                   : backend.hipStreamWriteValue32(stream->handle, v.address, v.value, 0);
  }
  return v.waits ? backend.hipStreamWaitValue64(stream->handle, v.address, v.value, v.condition, v.mask)
                 : backend.hipStreamWriteValue64(stream->handle, v.address, v.value, 0);
}

static hipError_t start(hipStream_t handle, struct value value) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  REQUIRE_VALID(allocation_on_device(value.address).start && (uintptr_t)value.address % value.bytes == 0);
  REQUIRE_VALID(value.condition <= hipStreamWaitValueNor);
  return submit(stream, &(struct work){VALUE, .value = value});
}

#define OF_WIDTH(bits)                                                                                                            \
  hipError_t api_StreamWaitValue##bits(hipStream_t stream, void *address, uint##bits##_t value, unsigned flags, uint##bits##_t mask) { \
    return start(stream, (struct value){address, value, mask, bits / 8, flags, true});                                            \
  }                                                                                                                               \
  hipError_t api_StreamWriteValue##bits(hipStream_t stream, void *address, uint##bits##_t value, unsigned flags) {                \
    return start(stream, (struct value){address, value, .bytes = bits / 8});                                                      \
  }
OF_WIDTH(32)
OF_WIDTH(64)
