#include "commands.h"

pthread_mutex_t commands_lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t commands_changed = PTHREAD_COND_INITIALIZER;

struct callback {
  cl_int status;
  void(CL_CALLBACK *function)(cl_event, cl_int, void *);
  void *data;
  STAILQ_ENTRY(callback) link;
};

static void destroy(void *handle) {
  cl_event event = handle;
  for (struct callback *callback; (callback = STAILQ_FIRST(&event->callbacks)); free(callback)) STAILQ_REMOVE_HEAD(&event->callbacks, link);
  release(event->queue);
}

cl_event event_new(cl_context context, cl_command_type type, cl_int status) {
  cl_event event = object_new(sizeof *event, EVENT, context, destroy);
  event->type = type;
  event->status = status;
  STAILQ_INIT(&event->callbacks);
  return event;
}

static cl_int status_of(cl_event event) {
  LOCKED(&commands_lock);
  return event->status;
}

static struct callback *take_due(cl_event event) {
  LOCKED(&commands_lock);
  struct callback *callback;
  STAILQ_FOREACH(callback, &event->callbacks, link) {
    if (event->status > callback->status) continue;
    STAILQ_REMOVE(&event->callbacks, callback, callback, link);
    if (event->status < 0) callback->status = event->status;
    break;
  }
  return callback;
}

/* A callback may release the event. */
static void call_back(cl_event event) {
  retain(event);
  for (struct callback *callback; (callback = take_due(event)); free(callback)) callback->function(event, callback->status, callback->data);
  release(event);
}

static void set_status(cl_event event, cl_int status) {
  LOCKED(&commands_lock);
  event->status = status;
  if (status <= CL_COMPLETE) queues_wake();
}

void event_advance(cl_event event, cl_int status) {
  set_status(event, status);
  call_back(event);
}

cl_int event_wait(cl_event event) {
  LOCKED(&commands_lock);
  while (!event->is_settled) pthread_cond_wait(&commands_changed, &commands_lock);
  return event->status;
}

cl_int events_check(cl_context context, cl_uint count, const cl_event *events, cl_int error) {
  for (cl_uint i = 0; i < count; i++) {
    REQUIRE(check(events[i], EVENT) == CL_SUCCESS, error);
    REQUIRE(events[i]->base.context == (context ?: events[0]->base.context), CL_INVALID_CONTEXT);
  }
  return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
  REQUIRE_VALID(count > 0 && events);
  TRY(events_check(NULL, count, events, CL_INVALID_EVENT));
  bool has_failed = false;
  for (cl_uint i = 0; i < count; i++) retain(events[i]);
  for (cl_uint i = 0; i < count; i++) has_failed |= event_wait(events[i]) < 0;
  for (cl_uint i = 0; i < count; i++) release(events[i]);
  return has_failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_event clCreateUserEvent(cl_context context, cl_int *status) {
  CREATE(cl_event, check(context, CONTEXT) ?: (made = event_new(context, CL_COMMAND_USER, CL_SUBMITTED), CL_SUCCESS));
}

static cl_int end_user_event(cl_event event, cl_int status) {
  LOCKED(&commands_lock);
  REQUIRE(!event->is_settled, CL_INVALID_OPERATION);
  event->status = status;
  event->is_settled = true;
  queues_wake();
  pthread_cond_broadcast(&commands_changed);
  return CL_SUCCESS;
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
  TRY(check(event, EVENT));
  REQUIRE(!event->queue, CL_INVALID_EVENT);
  REQUIRE_VALID(status <= CL_COMPLETE);
  retain(event);
  cl_int outcome = end_user_event(event, status);
  call_back(event);
  release(event);
  return outcome;
}

static void add_callback(cl_event event, struct callback *callback) {
  LOCKED(&commands_lock);
  STAILQ_INSERT_TAIL(&event->callbacks, callback, link);
}

cl_int clSetEventCallback(cl_event event, cl_int status, void(CL_CALLBACK *function)(cl_event, cl_int, void *), void *data) {
  TRY(check(event, EVENT));
  REQUIRE_VALID(function && status >= CL_COMPLETE && status <= CL_SUBMITTED);
  add_callback(retain(event), NEW(struct callback, status, function, data));
  call_back(event);
  release(event);
  return CL_SUCCESS;
}

COUNTED(Event, cl_event, EVENT)

cl_int clGetEventInfo(cl_event event, cl_event_info name, QUERY) {
  TRY(check(event, EVENT));
  switch (name) {
  case CL_EVENT_COMMAND_QUEUE: return GIVE(cl_command_queue, event->queue);
  case CL_EVENT_CONTEXT: return GIVE(cl_context, event->base.context);
  case CL_EVENT_COMMAND_TYPE: return GIVE(cl_command_type, event->type);
  case CL_EVENT_COMMAND_EXECUTION_STATUS: return GIVE(cl_int, status_of(event));
  case CL_EVENT_REFERENCE_COUNT: return GIVE(cl_uint, event->base.references);
  default: return CL_INVALID_VALUE;
  }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, QUERY) {
  TRY(check(event, EVENT));
  REQUIRE(event->queue && event->queue->flags & CL_QUEUE_PROFILING_ENABLE && status_of(event) == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE);
  switch (name) {
  case CL_PROFILING_COMMAND_QUEUED: return GIVE(cl_ulong, event->queued);
  case CL_PROFILING_COMMAND_SUBMIT:
  case CL_PROFILING_COMMAND_START: return GIVE(cl_ulong, event->started);
  case CL_PROFILING_COMMAND_END:
  case CL_PROFILING_COMMAND_COMPLETE: return GIVE(cl_ulong, event->ended);
  default: return CL_INVALID_VALUE;
  }
}
