/* Running commands. A queue has a thread while it has commands, and for a moment after. The thread
   starts as many as are ready, up to one that the program watches, and then waits for the device. */
#include "commands.h"

#include <time.h>

enum { LONGEST_BATCH = 256, IDLE_SECONDS = 1, SECONDS_AT_EXIT = 2, NANOSECONDS = 1000000000 };

static LIST_HEAD(, _cl_command_queue) served;
static _Thread_local cl_command_queue own_queue;
static int busy_threads;
static bool is_exiting;

void work_hold(struct work *work, void *object) {
  if (!object) return;
  work->held = resized(work->held, work->held_count + 1, sizeof object);
  work->held[work->held_count++] = retain(object);
}

void work_discard(struct work *work) {
  for (size_t i = 0; i < work->held_count; i++) release(work->held[i]);
  free(work->held);
  free(work->data);
  *work = (struct work){0};
}

void queues_wake(void) {
  cl_command_queue queue;
  LIST_FOREACH(queue, &served, link) {
    if (!TAILQ_EMPTY(&queue->waiting)) pthread_cond_signal(&queue->has_news);
  }
}

static cl_ulong now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * (cl_ulong)NANOSECONDS + time.tv_nsec;
}

static struct timespec in_seconds(int seconds) {
  struct timespec time;
  clock_gettime(CLOCK_REALTIME, &time);
  time.tv_sec += seconds;
  return time;
}

/* The lowest status if all have ended, else one above CL_COMPLETE. */
static cl_int status_of_waits(cl_event command) {
  cl_int lowest = CL_COMPLETE;
  for (cl_uint i = 0; i < command->wait_count; i++) {
    cl_int status = command->waits[i]->status;
    if (status > CL_COMPLETE) return status;
    if (status < lowest) lowest = status;
  }
  return lowest;
}

static cl_event first_ready(cl_command_queue queue) {
  cl_event command;
  TAILQ_FOREACH(command, &queue->waiting, link) {
    bool waits_for_all = command->wait_count == 0 && (command->type == CL_COMMAND_MARKER || command->type == CL_COMMAND_BARRIER);
    if (waits_for_all ? command == TAILQ_FIRST(&queue->waiting) : status_of_waits(command) <= CL_COMPLETE) return command;
    if (command->type == CL_COMMAND_BARRIER || !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) break;
  }
  return NULL;
}

struct step {
  cl_event command;
  cl_int outcome;
};

static bool take_ready(cl_command_queue queue, struct step *step) {
  LOCKED(&commands_lock);
  cl_event command = first_ready(queue);
  if (!command) return false;
  TAILQ_REMOVE(&queue->waiting, command, link);
  *step = (struct step){command, status_of_waits(command) < 0 ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_COMPLETE};
  return true;
}

static bool is_timed(cl_event command) { return command->is_watched && command->queue->before && command->work.start; }

static hipError_t start(cl_event command) {
  cl_command_queue queue = command->queue;
  /* A command's time must leave out that of the ones before it. */
  if (is_timed(command)) hipStreamSynchronize(queue->stream);
  event_advance(command, CL_RUNNING);
  command->started = now();
  if (is_timed(command)) hipEventRecord(queue->before, queue->stream);
  hipError_t status = command->work.start ? command->work.start(command->work.data, queue->stream) : hipSuccess;
  if (is_timed(command)) hipEventRecord(queue->after, queue->stream);
  return status;
}

/* The device measures how long it took, and the host when it ended. */
static void note_times(cl_event command) {
  float milliseconds;
  command->ended = now();
  if (!is_timed(command) || hipEventElapsedTime(&milliseconds, command->queue->before, command->queue->after) != hipSuccess) return;
  double taken = milliseconds * 1e6;
  if (taken >= 1 && taken < command->ended - command->started) command->started = command->ended - (cl_ulong)taken;
}

/* What a command held goes first, so that a program which has waited for it sees exact counts. */
static void finish(cl_event command, cl_int outcome) {
  cl_command_queue queue = command->queue;
  note_times(command);
  work_discard(&command->work);
  for (cl_uint i = 0; i < command->wait_count; i++) release(command->waits[i]);
  free(command->waits);
  event_advance(command, outcome);
  pthread_mutex_lock(&commands_lock);
  if (outcome == CL_OUT_OF_RESOURCES) queue->failure = outcome;
  command->is_settled = true;
  bool is_shared = release_unless_last(command);
  pthread_cond_broadcast(&commands_changed);
  pthread_mutex_unlock(&commands_lock);
  if (!is_shared) release(command);
}

static void run_batch(cl_command_queue queue) {
  struct step steps[LONGEST_BATCH];
  size_t count = 0;
  bool uses_device = false;
  while (count < LONGEST_BATCH && take_ready(queue, &steps[count])) {
    struct step *step = &steps[count++];
    uses_device |= step->command->work.start != NULL;
    step->outcome = step->outcome ?: from_hip(queue->base.context, start(step->command));
    if (step->command->is_watched) break;
  }
  cl_int outcome = uses_device ? from_hip(queue->base.context, hipStreamSynchronize(queue->stream)) : CL_COMPLETE;
  for (size_t i = 0; i < count; i++) finish(steps[i].command, steps[i].outcome ?: outcome);
}

/* False once the queue has been empty for a while, or is being destroyed. */
static bool await_ready(cl_command_queue queue) {
  struct timespec deadline = in_seconds(IDLE_SECONDS);
  while (!first_ready(queue)) {
    if (!TAILQ_EMPTY(&queue->waiting)) pthread_cond_wait(&queue->has_news, &commands_lock);
    else if (queue->base.references == 0) return false;
    else if (pthread_cond_timedwait(&queue->has_news, &commands_lock, &deadline) != 0 && TAILQ_EMPTY(&queue->waiting)) return false;
  }
  return true;
}

static void stop_serving(void) {
  LIST_REMOVE(own_queue, link);
  own_queue->has_thread = false;
  own_queue = NULL;
  pthread_cond_broadcast(&commands_changed);
}

/* The thread holds no reference. A queue is destroyed only after it has left, unless by the thread itself. */
static void *serve(void *queue) {
  own_queue = queue;
  hipSetDevice(own_queue->device->ordinal);
  LOCKED(&commands_lock);
  while (own_queue && await_ready(own_queue)) {
    busy_threads++;
    pthread_mutex_unlock(&commands_lock);
    run_batch(own_queue);
    pthread_mutex_lock(&commands_lock);
    busy_threads--;
    if (is_exiting) pthread_cond_broadcast(&commands_changed);
  }
  if (own_queue) stop_serving();
  return NULL;
}

void queue_dismiss_thread(cl_command_queue queue) {
  LOCKED(&commands_lock);
  if (queue == own_queue) stop_serving();
  pthread_cond_signal(&queue->has_news);
  while (queue->has_thread) pthread_cond_wait(&commands_changed, &commands_lock);
}

static bool is_any_busy(void) {
  cl_command_queue queue;
  LIST_FOREACH(queue, &served, link) {
    if (first_ready(queue)) return true;
  }
  return busy_threads > 0;
}

/* ROCm must not be torn down under a thread that is calling it. */
static void drain_at_exit(void) {
  LOCKED(&commands_lock);
  is_exiting = true;
  struct timespec deadline = in_seconds(SECONDS_AT_EXIT);
  while (is_any_busy() && pthread_cond_timedwait(&commands_changed, &commands_lock, &deadline) == 0) {}
}

static void hook_exit(void) { atexit(drain_at_exit); }

static void append(cl_command_queue queue, cl_event command) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, hook_exit);
  LOCKED(&commands_lock);
  TAILQ_INSERT_TAIL(&queue->waiting, command, link);
  pthread_cond_signal(&queue->has_news);
  if (queue->has_thread) return;
  queue->has_thread = true;
  LIST_INSERT_HEAD(&served, queue, link);
  pthread_detach(start_thread(serve, queue, 0));
}

cl_int check_on(cl_command_queue queue, const void *handle, enum kind kind) {
  TRY(check(queue, QUEUE) ?: check(handle, kind));
  return ((const struct object *)handle)->context == queue->base.context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

cl_int order_check(struct order order) {
  REQUIRE(!order.waits == !order.wait_count, CL_INVALID_EVENT_WAIT_LIST);
  return events_check(order.queue->base.context, order.wait_count, order.waits, CL_INVALID_EVENT_WAIT_LIST);
}

cl_int enqueue(struct order order, struct work work) {
  cl_int outcome = order_check(order);
  if (outcome != CL_SUCCESS) {
    work_discard(&work);
    return outcome;
  }
  cl_event command = event_new(order.queue->base.context, order.type, CL_SUBMITTED);
  command->queue = retain(order.queue);
  command->queued = now();
  command->work = work;
  command->is_watched = order.blocks || order.event;
  command->wait_count = order.wait_count;
  command->waits = resized(NULL, order.wait_count, sizeof(cl_event));
  for (cl_uint i = 0; i < order.wait_count; i++) command->waits[i] = retain(order.waits[i]);
  append(order.queue, retain(command));
  if (order.blocks) outcome = event_wait(command);
  if (order.event && outcome == CL_SUCCESS) *order.event = command;
  else release(command);
  return outcome;
}
