/* Streams, and the host functions that they call. */
#include "../math/rocm_library.h"
#include "capture.h"
#include "services.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct index by_handle = EMPTY_INDEX;
static LIST_HEAD(, stream) streams;

static _Atomic uint64_t ids = MAX_DEVICES;
static struct stream legacy[MAX_DEVICES];
static _Atomic unsigned resets[MAX_DEVICES];

/* A thread's own stream on each device, unless the device has been reset since. */
struct own_streams {
  struct own_stream {
    struct stream *stream;
    unsigned resets;
  } on[MAX_DEVICES];
};
static pthread_key_t own_streams;

static hipError_t create(unsigned flags, int priority, struct stream **created) {
  int least, greatest;
  hipStream_t handle;
  if (priority != 0) {
    TRY(backend.hipDeviceGetStreamPriorityRange(&least, &greatest));
    priority = priority < greatest ? greatest : priority > least ? least : priority;
  }
  TRY(backend.hipStreamCreateWithPriority(&handle, flags, priority));
  *created = index_add(&by_handle, NEW(struct stream, handle, current_device(), priority, flags, .id = ++ids));
  LOCKED(&lock);
  LIST_INSERT_HEAD(&streams, *created, link);
  return hipSuccess;
}

static hipError_t destroy(struct stream *stream) {
  hipStream_t handle = stream->handle;
  capture_abandon(stream);
  rocm_handles_destroy(stream);
  index_remove(&by_handle, stream);
  pthread_mutex_lock(&lock);
  LIST_REMOVE(stream, link);
  pthread_mutex_unlock(&lock);
  free(stream->frontier_nodes);
  free(stream->attributes);
  free(stream);
  return backend.hipStreamDestroy(handle);
}

/* ROCm's own thread-local state is gone by now, so the streams cannot be destroyed. */
static void leave_own_streams(void *value) {
  struct own_streams *own = value;
  LOCKED(&lock);
  for (int device = 0; device < MAX_DEVICES; device++) {
    if (own->on[device].stream && own->on[device].resets == resets[device]) own->on[device].stream->owner = SPARE;
  }
  free(own);
}

__attribute__((constructor)) static void set_up(void) {
  pthread_key_create(&own_streams, leave_own_streams);
  for (int device = 0; device < MAX_DEVICES; device++) legacy[device] = (struct stream){.device = device, .id = device + 1};
}

/* Gives the current device's first stream, or with `spare` takes one that no thread has. */
static struct stream *first_stream(bool spare) {
  LOCKED(&lock);
  struct stream *stream;
  LIST_FOREACH(stream, &streams, link) {
    if (stream->device == current_device() && (!spare || stream->owner == SPARE)) break;
  }
  if (stream && spare) stream->owner = OF_THREAD;
  return stream;
}

static hipError_t per_thread_stream(struct stream **stream) {
  struct own_streams *all = pthread_getspecific(own_streams);
  if (!all) pthread_setspecific(own_streams, all = zeroed(sizeof *all));
  struct own_stream *own = &all->on[current_device()];
  if (!own->stream || own->resets != resets[current_device()]) {
    struct stream *fresh = first_stream(true);
    if (!fresh) TRY(create(hipStreamDefault, 0, &fresh));
    fresh->owner = OF_THREAD;
    *own = (struct own_stream){fresh, resets[current_device()]};
  }
  *stream = own->stream;
  return hipSuccess;
}

hipError_t stream_find(hipStream_t handle, struct stream **stream) {
  TRY(usable());
  if (!handle) handle = default_stream;
  if (handle == hipStreamPerThread) return per_thread_stream(stream);
  *stream = !handle || handle == hipStreamLegacy ? &legacy[current_device()] : index_find(&by_handle, handle);
  return *stream ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t stream_for_work(hipStream_t handle, struct stream **stream) {
  TRY(stream_find(handle, stream));
  return capture_allow_work(*stream);
}

hipError_t stream_wait(struct stream *stream) { return settle(stream->device, backend.hipStreamSynchronize(stream->handle)); }

void streams_reset(void) {
  pthread_mutex_lock(&lock);
  resets[current_device()]++;
  pthread_mutex_unlock(&lock);
  rocm_handles_destroy(&legacy[current_device()]);
  for (struct stream *stream; (stream = first_stream(false));) destroy(stream);
}

hipError_t api_StreamCreateWithPriority(hipStream_t *handle, unsigned flags, int priority) {
  struct stream *stream;
  TRY(usable());
  REQUIRE_VALID(handle && flags <= hipStreamNonBlocking);
  TRY(create(flags, priority, &stream));
  *handle = stream->handle;
  return hipSuccess;
}

hipError_t api_StreamCreateWithFlags(hipStream_t *handle, unsigned flags) { return api_StreamCreateWithPriority(handle, flags, 0); }
hipError_t api_StreamCreate(hipStream_t *handle) { return api_StreamCreateWithPriority(handle, hipStreamDefault, 0); }

hipError_t api_StreamDestroy(hipStream_t handle) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE(handle && handle == stream->handle, hipErrorInvalidHandle);
  return destroy(stream);
}

hipError_t api_StreamGetFlags(hipStream_t handle, unsigned *flags) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(flags);
  *flags = stream->flags;
  return hipSuccess;
}

hipError_t api_StreamGetPriority(hipStream_t handle, int *priority) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(priority);
  *priority = stream->priority;
  return hipSuccess;
}

hipError_t api_StreamGetDevice(hipStream_t handle, int *device) {
  struct stream *stream;
  return stream_find(handle, &stream) ?: GIVE(device, stream->device);
}

hipError_t api_StreamGetId(hipStream_t handle, unsigned long long *id) {
  struct stream *stream;
  return stream_find(handle, &stream) ?: GIVE(id, stream->id);
}

hipError_t api_StreamGetAttribute(hipStream_t handle, hipLaunchAttributeID id, hipLaunchAttributeValue *value) {
  struct stream *stream;
  TRY(stream_find(handle, &stream) ?: attribute_get(stream->attributes, id, value));
  if (id == hipLaunchAttributePriority) value->priority = stream->priority;
  return hipSuccess;
}

hipError_t api_StreamSetAttribute(hipStream_t handle, hipLaunchAttributeID id, const hipLaunchAttributeValue *value) {
  struct stream *stream;
  return stream_find(handle, &stream) ?: attribute_set(&stream->attributes, id, value);
}

hipError_t api_StreamCopyAttributes(hipStream_t to_handle, hipStream_t from_handle) {
  struct stream *to, *from;
  TRY(stream_find(to_handle, &to) ?: stream_find(from_handle, &from));
  attributes_assign(&to->attributes, from->attributes);
  return hipSuccess;
}

static hipError_t stream_to_wait_for(hipStream_t handle, struct stream **stream) {
  TRY(stream_for_work(handle, stream));
  TRY(capture_forbid_stream_wait(*stream));
  return capture_forbid_unsafe_call();
}

hipError_t api_StreamQuery(hipStream_t handle) {
  struct stream *stream;
  TRY(stream_to_wait_for(handle, &stream));
  return settle(stream->device, backend.hipStreamQuery(stream->handle));
}

hipError_t api_StreamSynchronize(hipStream_t handle) {
  struct stream *stream;
  TRY(stream_to_wait_for(handle, &stream));
  return stream_wait(stream);
}

/* After a fault, a callback is told of it, and a host function is left out. */
static void call_host(hipStream_t stream, hipError_t status, void *data) {
  struct host_call call = *(struct host_call *)data;
  free(data);
  console_drain(call.device, false);
  status = known_fault(call.device) ?: status;
  if (call.callback) call.callback(call.stream, status, call.data);
  else if (status == hipSuccess) call.function(call.data);
}

hipError_t host_call_run(struct host_call call, struct stream *stream) {
  call.device = stream->device;
  struct host_call *pending = duplicate(&call, sizeof call);
  hipError_t status = backend.hipStreamAddCallback(stream->handle, call_host, pending, 0);
  if (status != hipSuccess) free(pending);
  return status;
}

hipError_t api_StreamAddCallback(hipStream_t handle, hipStreamCallback_t callback, void *data, unsigned flags) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  REQUIRE_VALID(callback && flags == 0);
  TRY(capture_forbid_stream_wait(stream));
  return submit(stream, &(struct work){HOST_CALL, .host_call = {.callback = callback, .data = data, .stream = handle}});
}

hipError_t api_LaunchHostFunc(hipStream_t handle, hipHostFn_t function, void *data) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  REQUIRE_VALID(function);
  return submit(stream, &(struct work){HOST_CALL, .host_call = {.function = function, .data = data}});
}
