/* Events. One that is recorded in a capture stands for nodes, and the device never sees that. */
#include "capture.h"
#include "services.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct index by_handle = EMPTY_INDEX;
static LIST_HEAD(, event) events;

hipError_t event_find(hipEvent_t handle, struct event **event) {
  TRY(usable());
  *event = index_find(&by_handle, handle);
  return *event ? hipSuccess : hipErrorInvalidHandle;
}

static hipError_t create(hipEvent_t *handle, unsigned flags, struct shared_event *shared) {
  TRY(backend.hipEventCreateWithFlags(handle, flags & ~hipEventInterprocess));
  struct event *event = index_add(&by_handle, NEW(struct event, *handle, current_device(), flags, .shared = shared));
  LOCKED(&lock);
  LIST_INSERT_HEAD(&events, event, link);
  return hipSuccess;
}

hipError_t api_EventCreateWithFlags(hipEvent_t *handle, unsigned flags) {
  struct shared_event *shared = NULL;
  TRY(usable());
  REQUIRE_VALID(handle && (!(flags & hipEventInterprocess) || flags & hipEventDisableTiming));
  if (flags & hipEventInterprocess) TRY(shared_event_create(&shared));
  return create(handle, flags, shared);
}

hipError_t api_IpcGetEventHandle(hipIpcEventHandle_t *shared, hipEvent_t handle) {
  struct event *event;
  TRY(event_find(handle, &event));
  return event->shared ? GIVE(shared, shared_event_handle(event->shared)) : hipErrorInvalidHandle;
}

hipError_t api_IpcOpenEventHandle(hipEvent_t *handle, hipIpcEventHandle_t given) {
  struct shared_event *shared;
  REQUIRE_VALID(handle);
  return usable() ?: shared_event_open(given, &shared) ?: create(handle, hipEventInterprocess | hipEventDisableTiming, shared);
}

hipError_t api_EventCreate(hipEvent_t *handle) { return api_EventCreateWithFlags(handle, hipEventDefault); }

/* The caller holds the lock. */
static hipError_t destroy(struct event *event) {
  hipEvent_t handle = event->handle;
  index_remove(&by_handle, event);
  LIST_REMOVE(event, link);
  if (event->shared) shared_event_close(event->shared);
  free(event->frontier.each);
  free(event);
  return backend.hipEventDestroy(handle);
}

hipError_t api_EventDestroy(hipEvent_t handle) {
  struct event *event;
  TRY(event_find(handle, &event));
  if (event->shared) TRY(device_wait());
  LOCKED(&lock);
  return destroy(event);
}

void events_reset(void) {
  LOCKED(&lock);
  for (struct event *event = LIST_FIRST(&events), *next; event; event = next) {
    next = LIST_NEXT(event, link);
    if (event->device == current_device()) destroy(event);
  }
}

hipError_t event_work_run(const struct work *work, struct stream *stream) {
  struct event *event;
  TRY(event_find(work->event, &event));
  if (event->shared) return value_run(shared_event_work(event->shared, work->kind == WAIT), stream);
  if (work->kind == WAIT) return event->recorded ? backend.hipStreamWaitEvent(stream->handle, event->handle, 0) : hipSuccess;
  TRY(backend.hipEventRecord(event->handle, stream->handle));
  event->capture_id = 0;
  event->recorded = true;
  return hipSuccess;
}

/* With the flag "external", a capture makes a node of the call, and not a dependency. */
hipError_t api_EventRecordWithFlags(hipEvent_t handle, hipStream_t stream_handle, unsigned flags) {
  struct event *event;
  struct stream *stream;
  TRY(event_find(handle, &event) ?: stream_for_work(stream_handle, &stream));
  REQUIRE_VALID(flags <= hipEventRecordExternal);
  return stream->capture && !flags ? capture_record(stream, event) : submit(stream, &(struct work){RECORD, .event = handle});
}

hipError_t api_EventRecord(hipEvent_t handle, hipStream_t stream) { return api_EventRecordWithFlags(handle, stream, hipEventRecordDefault); }

hipError_t api_StreamWaitEvent(hipStream_t stream_handle, hipEvent_t handle, unsigned flags) {
  struct event *event;
  struct stream *stream;
  TRY(event_find(handle, &event) ?: stream_for_work(stream_handle, &stream));
  REQUIRE_VALID(flags <= hipEventWaitExternal);
  return (event->capture_id || stream->capture) && !flags ? capture_wait(stream, event) : submit(stream, &(struct work){WAIT, .event = handle});
}

static hipError_t event_to_wait_for(hipEvent_t handle, struct event **event) {
  TRY(event_find(handle, event));
  TRY(capture_forbid_event_wait(*event));
  return capture_forbid_unsafe_call();
}

hipError_t api_EventQuery(hipEvent_t handle) {
  struct event *event;
  TRY(event_to_wait_for(handle, &event));
  return settle(event->device, event->shared ? shared_event_wait(event->shared, false) : backend.hipEventQuery(handle));
}

hipError_t api_EventSynchronize(hipEvent_t handle) {
  struct event *event;
  TRY(event_to_wait_for(handle, &event));
  return settle(event->device, event->shared ? shared_event_wait(event->shared, true) : backend.hipEventSynchronize(handle));
}

static hipError_t check_timed(hipEvent_t handle) {
  struct event *event;
  TRY(event_find(handle, &event));
  TRY(capture_forbid_event_wait(event));
  return event->recorded && !(event->flags & hipEventDisableTiming) ? hipSuccess : hipErrorInvalidHandle;
}

hipError_t api_EventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
  TRY(check_timed(start));
  TRY(check_timed(stop));
  REQUIRE_VALID(milliseconds);
  return backend.hipEventElapsedTime(milliseconds, start, stop);
}
