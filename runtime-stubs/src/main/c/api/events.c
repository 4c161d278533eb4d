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

hipError_t api_EventCreateWithFlags(hipEvent_t *handle, unsigned flags) {
  TRY(usable());
  REQUIRE_VALID(handle && (!(flags & hipEventInterprocess) || flags & hipEventDisableTiming));
  TRY(backend.hipEventCreateWithFlags(handle, flags));
  struct event *event = index_add(&by_handle, NEW(struct event, *handle, current_device(), flags));
  LOCKED(&lock);
  LIST_INSERT_HEAD(&events, event, link);
  return hipSuccess;
}

hipError_t api_EventCreate(hipEvent_t *handle) { return api_EventCreateWithFlags(handle, hipEventDefault); }

/* The caller holds the lock. */
static hipError_t destroy(struct event *event) {
  hipEvent_t handle = event->handle;
  index_remove(&by_handle, event);
  LIST_REMOVE(event, link);
  free(event->frontier.each);
  free(event);
  return backend.hipEventDestroy(handle);
}

hipError_t api_EventDestroy(hipEvent_t handle) {
  struct event *event;
  TRY(event_find(handle, &event));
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

hipError_t api_EventRecord(hipEvent_t handle, hipStream_t stream_handle) {
  struct event *event;
  struct stream *stream;
  TRY(event_find(handle, &event));
  TRY(stream_for_work(stream_handle, &stream));
  if (stream->capture) return capture_record(stream, event);
  TRY(backend.hipEventRecord(handle, stream->handle));
  event->capture_id = 0;
  event->recorded = true;
  return hipSuccess;
}

/* The one flag would make a node that records the event. */
hipError_t api_EventRecordWithFlags(hipEvent_t handle, hipStream_t stream, unsigned flags) {
  return flags == hipEventRecordDefault ? api_EventRecord(handle, stream) : hipErrorNotSupported;
}

hipError_t api_StreamWaitEvent(hipStream_t stream_handle, hipEvent_t handle, unsigned flags) {
  struct event *event;
  struct stream *stream;
  TRY(event_find(handle, &event));
  TRY(stream_for_work(stream_handle, &stream));
  REQUIRE(flags == hipEventWaitDefault, hipErrorNotSupported);
  if (event->capture_id || stream->capture) return capture_wait(stream, event);
  return event->recorded ? backend.hipStreamWaitEvent(stream->handle, handle, flags) : hipSuccess;
}

static hipError_t event_to_wait_for(hipEvent_t handle, struct event **event) {
  TRY(event_find(handle, event));
  TRY(capture_forbid_event_wait(*event));
  return capture_forbid_unsafe_call();
}

hipError_t api_EventQuery(hipEvent_t handle) {
  struct event *event;
  TRY(event_to_wait_for(handle, &event));
  return settle(event->device, backend.hipEventQuery(handle));
}

hipError_t api_EventSynchronize(hipEvent_t handle) {
  struct event *event;
  TRY(event_to_wait_for(handle, &event));
  return settle(event->device, backend.hipEventSynchronize(handle));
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
