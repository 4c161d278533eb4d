/* Dynamic parallelism. A kernel that may launch others leaves its requests in a queue. Its own launch waits for it
   and then starts them, each with all that it asks for in turn, so that the stream goes on only when all is done. */
#include <gpucc/child_work.h>

#include "allocations.h"
#include "kernels.h"
#include "services.h"
#include "streams.h"

/* Nothing starts before its parent has ended, so far more may be waiting than on NVIDIA's GPUs. */
enum { LEAST_CAPACITY = 32 << 20, BYTES_PER_PENDING_LAUNCH = 512 };

_Static_assert(COUNT((struct __gpucc_child_queue){0}.attributes) >= cudaDevAttrMax, "the queue must hold every attribute");

static struct device {
  pthread_mutex_t lock;
  struct __gpucc_child_queue *queue;
} devices[MAX_DEVICES] = {[0 ... MAX_DEVICES - 1] = {PTHREAD_MUTEX_INITIALIZER}};

hipError_t children_connect(struct connection *connection) {
  struct __gpucc_child_queue **queue = &devices[current_device()].queue;
  size_t pending;
  TRY(api_DeviceGetLimit(&pending, (hipLimit)cudaLimitDevRuntimePendingLaunchCount));
  size_t capacity = pending > LEAST_CAPACITY / BYTES_PER_PENDING_LAUNCH ? pending * BYTES_PER_PENDING_LAUNCH : LEAST_CAPACITY;
  if (!*queue || (*queue)->capacity < capacity) {
    void *fresh;
    TRY(backend.hipHostMalloc(&fresh, sizeof **queue + capacity, hipHostMallocCoherent));
    if (*queue) backend.hipHostFree(*queue);
    *(*queue = fresh) = (struct __gpucc_child_queue){0, capacity, current_device()};
    api_GetDeviceCount(&(*queue)->device_count);
    for (int i = 1; i < cudaDevAttrMax; i++) cuda_DeviceGetAttribute(&(*queue)->attributes[i], i, current_device());
  }
  *connection = (struct connection){{(uint64_t)*queue}};
  return hipSuccess;
}

/* The next one is last. */
struct pending {
  size_t count, room;
  struct request {
    struct __gpucc_child *child;
    struct module *module;
  } *each;
};

/* A grid's tail launches follow all its other work, and each kind keeps its order. */
static hipError_t collect(struct __gpucc_child_queue *queue, struct module *module, struct pending *pending) {
  size_t used = queue->used, first = pending->count;
  queue->used = 0;
  memset(queue->errors, 0, sizeof queue->errors);
  if (used > queue->capacity) {
    complain("a kernel has launched more than there is room for; raise cudaLimitDevRuntimePendingLaunchCount");
    return (hipError_t)cudaErrorLaunchPendingCountExceeded;
  }
  for (unsigned is_tail = 0; is_tail < 2; is_tail++) {
    for (struct __gpucc_child *child = (void *)(queue + 1); (char *)child < (char *)(queue + 1) + used; child += child->size / sizeof *child) {
      REQUIRE(child->size >= sizeof *child && child->size <= used, hipErrorLaunchFailure);
      if (child->kind == __GPUCC_UNUSED || child->is_tail != is_tail) continue;
      if (pending->count == pending->room) pending->each = resized(pending->each, pending->room = 2 * pending->room + 16, sizeof *pending->each);
      pending->each[pending->count++] = (struct request){memcpy(aligned_alloc(sizeof *child, child->size), child, child->size), module};
    }
  }
  for (size_t low = first, high = pending->count; low + 1 < high; low++, high--) {
    struct request other = pending->each[low];
    pending->each[low] = pending->each[high - 1];
    pending->each[high - 1] = other;
  }
  return hipSuccess;
}

static hipError_t kernel_named(uint64_t hash, struct module *module, struct function **function) {
  LOCKED(&modules_lock);
  SLIST_FOREACH(*function, &module->functions, link) {
    if ((*function)->name_hash == hash) return hipSuccess;
  }
  for (size_t i = 0; i < module->layouts.count; i++) {
    if (__gpucc_name_hash(module->layouts.each[i].name) == hash) return module_function(module, module->layouts.each[i].name, function);
  }
  complain("a kernel has launched one that the program does not define");
  return hipErrorInvalidDeviceFunction;
}

static hipError_t work_of(struct request request, struct work *work, struct function **function) {
  const struct __gpucc_child *c = request.child;
  const __typeof__(c->rows) *r = &c->rows;
  *function = NULL;
  if (c->kind == __GPUCC_CHILD_FILL) return fill_of_node(&(hipMemsetParams){r->to, 1, r->height, r->to_pitch, c->value & 0xff, r->width}, work);
  if (c->kind == __GPUCC_CHILD_COPY) {
    return copy_of_box(&(hipMemcpy3DParms){.srcPtr = {(void *)r->from, r->from_pitch}, .dstPtr = {r->to, r->to_pitch},
                                           {r->width, r->height, 1}, hipMemcpyDeviceToDevice}, work);
  }
  TRY(kernel_named(c->kernel.name_hash, request.module, function));
  size_t size = c->size - sizeof *c;
  const unsigned *grid = c->kernel.grid, *block = c->kernel.block;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, (void *)(c + 1), HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  return launch_of_node(&(hipKernelNodeParams){{block[0], block[1], block[2]}, extra, (*function)->handle, {grid[0], grid[1], grid[2]},
                                               NULL, c->value}, work);
}

static hipError_t run_parent(const struct launch *launch, struct function *function, struct stream *stream, struct pending *pending) {
  return launch_alone(launch, stream) ?: stream_wait(stream) ?: collect(devices[stream->device].queue, function->module, pending);
}

static hipError_t run_next(struct pending *pending, struct stream *stream) {
  struct request request = pending->each[--pending->count];
  struct function *function;
  struct work work;
  hipError_t status = work_of(request, &work, &function);
  free(request.child);
  TRY(status);
  status = function && function->is_parent ? run_parent(&work.launch, function, stream, pending) : work_run(&work, stream);
  work_discard(&work);
  return status;
}

/* The stream's earlier work may be waiting for another thread's parent, so the queue is taken only after it. */
hipError_t launch_with_children(const struct launch *launch, struct function *function, struct stream *stream) {
  struct pending pending = {0};
  TRY(stream_wait(stream));
  LOCKED(&devices[stream->device].lock);
  hipError_t status = run_parent(launch, function, stream, &pending);
  while (status == hipSuccess && pending.count > 0) status = run_next(&pending, stream);
  while (pending.count > 0) free(pending.each[--pending.count].child);
  free(pending.each);
  /* Few programs check a launch, so a child that is lost must fail the next wait too. */
  return status == hipSuccess ? hipSuccess : settle(stream->device, hipErrorLaunchFailure);
}
