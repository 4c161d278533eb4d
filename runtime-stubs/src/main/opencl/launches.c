/* Launches. After its own arguments, a kernel takes the three global offsets and the number of dimensions. */
#include "commands.h"
#include "programs.h"

enum { RANGE_ARGUMENTS = 4 };

/* The arguments' addresses follow it, and then their values. */
struct launch {
  hipFunction_t function;
  size_t groups[3], items[3], local_bytes;
  uint64_t range[RANGE_ARGUMENTS];
  void *arguments[];
};

static hipError_t start(void *data, hipStream_t stream) {
  struct launch *l = data;
  return hipModuleLaunchKernel(l->function, l->groups[0], l->groups[1], l->groups[2], l->items[0], l->items[1], l->items[2], l->local_bytes,
                               stream, l->arguments, NULL);
}

/* The largest group that divides the range, and of those the widest. */
static void choose_group(const size_t *global, size_t most, size_t *items) {
  size_t best = 0;
  for (size_t x = most < global[0] ? most : global[0]; x > 0 && best < most; x--) {
    for (size_t y = 1; global[0] % x == 0 && x * y <= most && y <= global[1]; y++) {
      for (size_t z = 1; global[1] % y == 0 && x * y * z <= most && z <= global[2]; z++) {
        if (global[2] % z != 0 || x * y * z <= best) continue;
        best = x * y * z;
        memcpy(items, (size_t[]){x, y, z}, 3 * sizeof *items);
      }
    }
  }
}

static cl_int plan_range(const struct signature *signature, size_t most, cl_uint dimensions, const size_t *offset, const size_t *size,
                         const size_t *local, struct launch *launch) {
  REQUIRE(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  const size_t *required = *signature->required_size ? signature->required_size : NULL;
  size_t global[3];
  for (cl_uint d = 0; d < 3; d++) {
    global[d] = d >= dimensions ? 1 : size ? size[d] : 0;
    launch->range[d] = offset && d < dimensions ? offset[d] : 0;
    launch->items[d] = local && d < dimensions ? local[d] : required && !local ? required[d] : 1;
    /* A dispatch packet counts each dimension's work-items in 32 bits. */
    REQUIRE(global[d] <= UINT32_MAX, CL_INVALID_GLOBAL_WORK_SIZE);
    REQUIRE(launch->range[d] <= SIZE_MAX - global[d], CL_INVALID_GLOBAL_OFFSET);
  }
  launch->range[3] = dimensions;
  if (!local && !required) choose_group(global, most, launch->items);
  for (int d = 0; d < 3; d++) {
    size_t items = launch->items[d];
    REQUIRE(items > 0 && global[d] % items == 0 && (!required || items == required[d]), CL_INVALID_WORK_GROUP_SIZE);
    launch->groups[d] = global[d] / items;
  }
  return (double)launch->items[0] * launch->items[1] * launch->items[2] <= most ? CL_SUCCESS : CL_INVALID_WORK_GROUP_SIZE;
}

static cl_int check_arguments(cl_kernel kernel) {
  for (const struct setting *argument = kernel->arguments; argument < kernel->arguments + kernel->signature->count; argument++) {
    REQUIRE(argument->is_set, CL_INVALID_KERNEL_ARGS);
    if (argument->object) TRY(check(argument->object, MEMORY));
  }
  return CL_SUCCESS;
}

static struct work capture(cl_kernel kernel, const struct device_kernel *on_device, struct launch planned) {
  const struct signature *signature = kernel->signature;
  size_t count = signature->count + RANGE_ARGUMENTS;
  struct launch *launch = zeroed(sizeof *launch + count * sizeof(void *) + signature->value_bytes);
  char *values = memcpy(launch->arguments + count, kernel->values, signature->value_bytes);
  *launch = planned;
  launch->function = on_device->function;
  launch->local_bytes = kernel_place_locals(kernel, on_device, values) - on_device->local_bytes;
  bool is_empty = !launch->groups[0] || !launch->groups[1] || !launch->groups[2];
  struct work work = {is_empty ? NULL : start, launch};
  for (size_t i = 0; i < signature->count; i++) {
    launch->arguments[i] = values + signature->parameters[i].offset;
    work_hold(&work, kernel->arguments[i].object);
  }
  for (size_t i = 0; i < RANGE_ARGUMENTS; i++) launch->arguments[signature->count + i] = &launch->range[i];
  work_hold(&work, kernel);
  return work;
}

static cl_int launch(struct order order, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *size, const size_t *local) {
  const struct device_kernel *on_device;
  struct launch planned = {0};
  TRY(check_on(order.queue, kernel, KERNEL) ?: kernel_on(kernel, order.queue->device, &on_device) ?: check_arguments(kernel));
  TRY(plan_range(kernel->signature, on_device->most_items, dimensions, offset, size, local, &planned));
  REQUIRE(kernel_place_locals(kernel, on_device, NULL) <= order.queue->device->properties.sharedMemPerBlock, CL_OUT_OF_RESOURCES);
  return enqueue(order, capture(kernel, on_device, planned));
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *size,
                              const size_t *local, WAITS) {
  return launch(ORDER(CL_COMMAND_NDRANGE_KERNEL, false), kernel, dimensions, offset, size, local);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAITS) {
  const size_t one = 1;
  return launch(ORDER(CL_COMMAND_TASK, false), kernel, 1, NULL, &one, &one);
}
