/* Launches. All that CUDA refuses is refused here, since ROCm would dispatch some of it, and answers
   the rest with the error of a kernel that has faulted. */
#include "arrays.h"
#include "kernels.h"
#include "registry.h"
#include "streams.h"

enum { MAX_BLOCK_THREADS = 1024 };

/* A dispatch packet counts each dimension's threads in 32 bits. */
static bool fits(unsigned blocks, unsigned threads) {
  return blocks > 0 && threads > 0 && threads <= MAX_BLOCK_THREADS && (uint64_t)blocks * threads <= UINT32_MAX;
}

static hipError_t check_resources(const struct function *function, int threads, size_t shared_bytes) {
  const struct kernel_layout *layout = function->layout;
  if (threads > function->max_threads) {
    complain("cannot launch kernel %s: a block may have %d threads, and this has %d", function->name, function->max_threads, threads);
    return hipErrorInvalidValue;
  }
  if (shared_bytes > shared_room(function)) {
    complain("cannot launch kernel %s: it has room for %zu bytes of dynamic shared memory, and asks for %zu", function->name,
             shared_room(function), shared_bytes);
    return hipErrorInvalidValue;
  }
  if (layout && layout->dynamic_stack && layout->stack_bytes > backend.largest_stack) {
    complain("cannot launch kernel %s: it is recursive and needs %zu bytes of stack, and this device gives such a kernel %zu",
             function->name, layout->stack_bytes, backend.largest_stack);
    return hipErrorLaunchOutOfResources;
  }
  return hipSuccess;
}

static hipError_t check(const struct function *function, dim3 grid, dim3 block, size_t shared_bytes, bool cooperative, struct work *work) {
  REQUIRE(fits(grid.x, block.x) && fits(grid.y, block.y) && fits(grid.z, block.z), hipErrorInvalidConfiguration);
  int threads = block.x * block.y * block.z, most;
  REQUIRE(threads <= MAX_BLOCK_THREADS, hipErrorInvalidConfiguration);
  TRY(check_resources(function, threads, shared_bytes));
  if (cooperative) {
    TRY(resident_blocks(function, threads, shared_bytes, &most));
    REQUIRE((double)grid.x * grid.y * grid.z <= most, hipErrorCooperativeLaunchTooLarge);
  }
  *work = (struct work){LAUNCH, .launch = {function->handle, grid, block, shared_bytes, cooperative}};
  return hipSuccess;
}

/* One block of memory: the address of each argument, and then zeros where they will lie. */
static char *make_room(const struct kernel_layout *layout, struct launch *launch) {
  launch->arguments = zeroed(layout->count * sizeof(void *) + layout->bytes);
  char *bytes = (char *)(launch->arguments + layout->count);
  for (size_t i = 0; i < layout->count; i++) launch->arguments[i] = bytes + layout->arguments[i].offset;
  return bytes;
}

hipError_t launch_keep(const struct launch *launch, struct launch *kept) {
  struct function *function;
  TRY(function_find(launch->function, &function));
  REQUIRE(function->layout, hipErrorNotSupported);
  void **given = launch->arguments;
  *kept = *launch;
  make_room(function->layout, kept);
  for (size_t i = 0; i < function->layout->count; i++) memcpy(kept->arguments[i], given[i], function->layout->arguments[i].size);
  return hipSuccess;
}

/* Takes arguments that the program laid out, from a list of keys and values. */
static hipError_t unpack(const struct kernel_layout *layout, void **extra, struct launch *kept) {
  const void *buffer = NULL;
  const size_t *size = NULL;
  REQUIRE(layout, hipErrorNotSupported);
  for (; *extra && *extra != HIP_LAUNCH_PARAM_END; extra += 2) {
    REQUIRE_VALID(*extra == HIP_LAUNCH_PARAM_BUFFER_POINTER || *extra == HIP_LAUNCH_PARAM_BUFFER_SIZE);
    if (*extra == HIP_LAUNCH_PARAM_BUFFER_POINTER) buffer = extra[1];
    else size = extra[1];
  }
  REQUIRE_VALID(buffer && size);
  memcpy(make_room(layout, kept), buffer, *size < layout->bytes ? *size : layout->bytes);
  return hipSuccess;
}

/* With `extra`, the work that this gives has been kept. */
static hipError_t take_arguments(const struct function *function, void **arguments, void **extra, struct work *work) {
  REQUIRE_VALID(!arguments || !extra);
  if (extra) return unpack(function->layout, extra, &work->launch);
  REQUIRE_VALID(arguments || !function->layout || function->layout->count == 0);
  work->launch.arguments = arguments;
  return hipSuccess;
}

hipError_t launch_of_node(const hipKernelNodeParams *node, struct work *work) {
  struct function *function;
  REQUIRE_VALID(node);
  TRY(registry_kernel(node->func, &function));
  TRY(check(function, node->gridDim, node->blockDim, node->sharedMemBytes, false, work));
  TRY(take_arguments(function, node->kernelParams, node->extra, work));
  work->launch.name = node->func;
  return node->extra ? hipSuccess : launch_keep(&work->launch, &work->launch);
}

/* A module has one counter for grid-wide barriers, so a device's cooperative launches take turns. */
static hipError_t run_cooperative(const struct launch *l, struct stream *stream) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static hipEvent_t previous[MAX_DEVICES];
  LOCKED(&lock);
  hipEvent_t *event = &previous[stream->device];
  TRY(*event ? backend.hipStreamWaitEvent(stream->handle, *event, 0) : backend.hipEventCreateWithFlags(event, hipEventDisableTiming));
  TRY(backend.hipModuleLaunchCooperativeKernel(l->function, l->grid.x, l->grid.y, l->grid.z, l->block.x, l->block.y, l->block.z,
                                               l->shared_bytes, stream->handle, l->arguments));
  return backend.hipEventRecord(*event, stream->handle);
}

hipError_t launch_alone(const struct launch *l, struct stream *stream) {
  if (l->cooperative) return run_cooperative(l, stream);
  return backend.hipModuleLaunchKernel(l->function, l->grid.x, l->grid.y, l->grid.z, l->block.x, l->block.y, l->block.z,
                                       l->shared_bytes, stream->handle, l->arguments, NULL);
}

hipError_t launch_run(const struct launch *launch, struct stream *stream) {
  struct function *function;
  TRY(function_find(launch->function, &function) ?: references_refresh());
  REQUIRE(function->module->device == stream->device, hipErrorInvalidHandle);
  return function->is_parent ? launch_with_children(launch, function, stream) : launch_alone(launch, stream);
}

/* A launch as the program asks for it. It names a registered kernel or a module's function. */
struct request {
  const void *kernel;
  hipFunction_t function;
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
  void **arguments, **extra;
  bool cooperative;
};

static hipError_t launch(struct request r) {
  struct stream *stream;
  struct function *function;
  struct work work;
  TRY(stream_for_work(r.stream, &stream));
  ON_DEVICE(stream->device);
  TRY(r.function ? function_find(r.function, &function) : registry_kernel(r.kernel, &function));
  TRY(check(function, r.grid, r.block, r.shared_bytes, r.cooperative, &work));
  TRY(take_arguments(function, r.arguments, r.extra, &work));
  work.launch.name = r.kernel ?: r.function;
  hipError_t status = submit(stream, &work);
  if (r.extra) work_discard(&work);
  return status;
}

hipError_t api_LaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, hipStream_t stream) {
  return launch((struct request){kernel, NULL, grid, block, shared_bytes, stream, arguments});
}

hipError_t api_LaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, unsigned shared_bytes,
                                       hipStream_t stream) {
  return launch((struct request){kernel, NULL, grid, block, shared_bytes, stream, arguments, .cooperative = true});
}

hipError_t api_ModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                                  unsigned block_y, unsigned block_z, unsigned shared_bytes, hipStream_t stream, void **arguments,
                                  void **extra) {
  REQUIRE(function, hipErrorInvalidHandle);
  return launch((struct request){NULL, function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, arguments, extra});
}

hipError_t api_ModuleLaunchCooperativeKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                                             unsigned block_y, unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                             void **arguments) {
  REQUIRE(function, hipErrorInvalidHandle);
  return launch((struct request){
      NULL, function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, arguments, .cooperative = true});
}

/* The other attributes are hints. */
hipError_t launch_configured(const hipLaunchConfig_t *config, const void *kernel, void **arguments, void **extra) {
  REQUIRE_VALID(config);
  struct request request = {kernel, NULL, config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream, arguments, extra};
  for (const hipLaunchAttribute *attribute = config->attrs; attribute < config->attrs + config->numAttrs; attribute++) {
    TRY(attribute_check(attribute->id, &attribute->val));
    if (attribute->id == hipLaunchAttributeCooperative) request.cooperative = attribute->val.cooperative;
  }
  return launch(request);
}

hipError_t api_LaunchKernelExC(const hipLaunchConfig_t *config, const void *kernel, void **arguments) {
  return launch_configured(config, kernel, arguments, NULL);
}

hipError_t api_ExtLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes, hipStream_t stream,
                               hipEvent_t start, hipEvent_t stop, int flags) {
  if (start) TRY(api_EventRecord(start, stream));
  TRY(api_LaunchKernel(kernel, grid, block, arguments, shared_bytes, stream));
  return stop ? api_EventRecord(stop, stream) : hipSuccess;
}
