#include "commands.h"

enum { HOST_FLAGS = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE, DEVICE_FLAGS = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT };

static void destroy(void *handle) {
  cl_command_queue queue = handle;
  queue_dismiss_thread(queue);
  if (queue->before) hipEventDestroy(queue->before);
  if (queue->after) hipEventDestroy(queue->after);
  if (queue->stream) hipStreamDestroy(queue->stream);
  pthread_cond_destroy(&queue->has_news);
  free(queue->properties.words);
}

static hipError_t open_stream(cl_command_queue queue) {
  ON_DEVICE(queue->device);
  hipError_t status = hipStreamCreateWithFlags(&queue->stream, hipStreamNonBlocking);
  if (!(queue->flags & CL_QUEUE_PROFILING_ENABLE)) return status;
  return status ?: hipEventCreate(&queue->before) ?: hipEventCreate(&queue->after);
}

static cl_int create(cl_context context, cl_device_id device, cl_command_queue_properties flags, const cl_queue_properties *list,
                     cl_command_queue *made) {
  TRY(check(context, CONTEXT));
  REQUIRE(devices_find(&context->devices, device) >= 0, CL_INVALID_DEVICE);
  REQUIRE_VALID(!properties_repeat_a_name(list));
  bool has_size = false;
  for (const cl_queue_properties *property = list; property && *property; property += 2) {
    REQUIRE_VALID(*property == CL_QUEUE_PROPERTIES || *property == CL_QUEUE_SIZE);
    if (*property == CL_QUEUE_PROPERTIES) flags = property[1];
    else has_size = true;
  }
  REQUIRE_VALID((flags & ~(cl_bitfield)(HOST_FLAGS | DEVICE_FLAGS)) == 0);
  REQUIRE(!(list && flags & CL_QUEUE_ON_DEVICE && flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), CL_INVALID_QUEUE_PROPERTIES);
  REQUIRE_VALID(!(flags & DEVICE_FLAGS) && !has_size);
  cl_command_queue queue = object_new(sizeof *queue, QUEUE, context, destroy);
  queue->device = device;
  queue->flags = flags;
  queue->properties = properties_copy(list);
  TAILQ_INIT(&queue->waiting);
  pthread_cond_init(&queue->has_news, NULL);
  atomic_compare_exchange_strong(&context->home, &(cl_device_id){NULL}, device);
  cl_int status = from_hip(context, open_stream(queue));
  if (status == CL_SUCCESS) *made = queue;
  else release(queue);
  return status;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags, cl_int *status) {
  CREATE(cl_command_queue, create(context, device, flags, NULL, &made));
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device, const cl_queue_properties *list, cl_int *status) {
  CREATE(cl_command_queue, create(context, device, 0, list, &made));
}

COUNTED(CommandQueue, cl_command_queue, QUEUE)

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, QUERY) {
  TRY(check(queue, QUEUE));
  switch (name) {
  case CL_QUEUE_CONTEXT: return GIVE(cl_context, queue->base.context);
  case CL_QUEUE_DEVICE: return GIVE(cl_device_id, queue->device);
  case CL_QUEUE_REFERENCE_COUNT: return GIVE(cl_uint, queue->base.references);
  case CL_QUEUE_PROPERTIES: return GIVE(cl_command_queue_properties, queue->flags);
  case CL_QUEUE_PROPERTIES_ARRAY: return GIVE_BYTES(queue->properties.words, queue->properties.size);
  case CL_QUEUE_DEVICE_DEFAULT: return GIVE(cl_command_queue, NULL);
  case CL_QUEUE_SIZE: return CL_INVALID_COMMAND_QUEUE;
  default: return CL_INVALID_VALUE;
  }
}

/* A command starts as soon as it can. */
cl_int clFlush(cl_command_queue queue) { return check(queue, QUEUE); }

static cl_int failure_of(cl_command_queue queue) {
  LOCKED(&commands_lock);
  return queue->failure;
}

/* A marker is not delayed by what other threads enqueue after it. */
cl_int clFinish(cl_command_queue queue) {
  return check(queue, QUEUE) ?: enqueue((struct order){queue, CL_COMMAND_MARKER, true}, (struct work){0}) ?: failure_of(queue);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAITS) {
  return check(queue, QUEUE) ?: enqueue(ORDER(CL_COMMAND_MARKER, false), (struct work){0});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, WAITS) {
  return check(queue, QUEUE) ?: enqueue(ORDER(CL_COMMAND_BARRIER, false), (struct work){0});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event) {
  return check(queue, QUEUE) ?: event ? clEnqueueMarkerWithWaitList(queue, 0, NULL, event) : CL_INVALID_VALUE;
}

cl_int clEnqueueBarrier(cl_command_queue queue) { return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL); }

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events) {
  TRY(check(queue, QUEUE));
  REQUIRE_VALID(count > 0 && events);
  return events_check(queue->base.context, count, events, CL_INVALID_EVENT) ?: clEnqueueBarrierWithWaitList(queue, count, events, NULL);
}
