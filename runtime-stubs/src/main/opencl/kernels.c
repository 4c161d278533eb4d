/* Making kernels, and setting their arguments. */
#include "memory.h"
#include "programs.h"

static void destroy(void *handle) {
  cl_kernel kernel = handle;
  free(kernel->arguments);
  free(kernel->values);
  kernel->program->kernel_count--;
  release(kernel->program);
}

static cl_kernel kernel_new(cl_program program, const struct signature *signature) {
  cl_kernel kernel = object_new(sizeof *kernel, KERNEL, program->base.context, destroy);
  kernel->program = retain(program);
  kernel->signature = signature;
  kernel->arguments = zeroed(signature->count * sizeof *kernel->arguments);
  kernel->values = zeroed(signature->value_bytes);
  program->kernel_count++;
  return kernel;
}

static bool take_the_same(const struct signature *one, const struct signature *other) {
  if (!other || one->count != other->count) return false;
  for (size_t i = 0; i < one->count; i++) {
    if (one->parameters[i].kind != other->parameters[i].kind || one->parameters[i].size != other->parameters[i].size) return false;
  }
  return true;
}

static bool is_alike_on_all_devices(cl_program program, const struct signature *signature) {
  for (const struct build *build = program->builds; build < program->builds + program->devices.count; build++) {
    if (is_executable(build) && !take_the_same(signature, binary_kernel(&build->binary, signature->name))) return false;
  }
  return true;
}

static cl_int create(cl_program program, const char *name, cl_kernel *made) {
  TRY(check(program, PROGRAM));
  LOCKED(&program->lock);
  const struct binary *executable = program_executable(program);
  REQUIRE(executable && !program->is_building, CL_INVALID_PROGRAM_EXECUTABLE);
  REQUIRE_VALID(name);
  const struct signature *signature = binary_kernel(executable, name);
  REQUIRE(signature, CL_INVALID_KERNEL_NAME);
  REQUIRE(is_alike_on_all_devices(program, signature), CL_INVALID_KERNEL_DEFINITION);
  *made = kernel_new(program, signature);
  return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) { CREATE(cl_kernel, create(program, name, &made)); }

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *list, cl_uint *count) {
  TRY(check(program, PROGRAM));
  LOCKED(&program->lock);
  const struct binary *executable = program_executable(program);
  REQUIRE(executable && !program->is_building, CL_INVALID_PROGRAM_EXECUTABLE);
  REQUIRE_VALID(!list || room >= executable->kernel_count);
  cl_uint found = 0;
  for (const struct signature *signature = executable->kernels; signature < executable->kernels + executable->kernel_count; signature++) {
    if (!is_alike_on_all_devices(program, signature)) continue;
    if (list) list[found] = kernel_new(program, signature);
    found++;
  }
  if (count) *count = found;
  return CL_SUCCESS;
}

static cl_kernel clone_of(cl_kernel source) {
  cl_kernel kernel = kernel_new(source->program, source->signature);
  memcpy(kernel->arguments, source->arguments, source->signature->count * sizeof *kernel->arguments);
  memcpy(kernel->values, source->values, source->signature->value_bytes);
  return kernel;
}

cl_kernel clCloneKernel(cl_kernel kernel, cl_int *status) { CREATE(cl_kernel, check(kernel, KERNEL) ?: (made = clone_of(kernel), CL_SUCCESS)); }

COUNTED(Kernel, cl_kernel, KERNEL)

static hipError_t load(struct build *build, const char *name, struct device_kernel *loaded) {
  struct device_kernel kernel;
  hipError_t status = build->module ? hipSuccess : hipModuleLoadData(&build->module, gpucc_message_get(&build->binary.parts, "code", 0).start);
  status = status ?: hipModuleGetFunction(&kernel.function, build->module, name);
  status = status ?: hipFuncGetAttribute(&kernel.local_bytes, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel.function);
  status = status ?: hipFuncGetAttribute(&kernel.private_bytes, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, kernel.function);
  status = status ?: hipFuncGetAttribute(&kernel.most_items, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel.function);
  if (status == hipSuccess) *loaded = kernel;
  return status;
}

static hipError_t load_once(cl_kernel kernel, int place) {
  cl_program program = kernel->program;
  LOCKED(&program->lock);
  if (kernel->on_devices[place].function) return hipSuccess;
  ON_DEVICE(program->devices.each[place]);
  return load(&program->builds[place], kernel->signature->name, &kernel->on_devices[place]);
}

/* A program that has kernels cannot be built again. */
cl_int kernel_on(cl_kernel kernel, cl_device_id device, const struct device_kernel **found) {
  int place = devices_find(&kernel->program->devices, device);
  REQUIRE(place >= 0 && is_executable(&kernel->program->builds[place]), CL_INVALID_PROGRAM_EXECUTABLE);
  *found = &kernel->on_devices[place];
  return from_hip(kernel->base.context, load_once(kernel, place));
}

size_t kernel_place_locals(cl_kernel kernel, const struct device_kernel *on_device, char *values) {
  size_t end = on_device->local_bytes;
  for (size_t i = 0; i < kernel->signature->count; i++) {
    const struct parameter *parameter = &kernel->signature->parameters[i];
    size_t bytes = kernel->arguments[i].local_bytes;
    if (bytes == 0) continue;
    end = (end + parameter->alignment - 1) / parameter->alignment * parameter->alignment;
    if (values) memcpy(values + parameter->offset, &(uint32_t){end}, sizeof(uint32_t));
    end += bytes < UINT32_MAX ? bytes : UINT32_MAX;
  }
  return end;
}

static cl_int take_handle(cl_kernel kernel, size_t size, const void *value, enum kind kind, bool may_be_null, void **handle) {
  REQUIRE(size == sizeof *handle, CL_INVALID_ARG_SIZE);
  *handle = NULL;
  if (value) memcpy(handle, value, size);
  if (!*handle && may_be_null) return CL_SUCCESS;
  TRY(check(*handle, kind));
  return ((struct object *)*handle)->context == kernel->base.context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

static cl_int take_memory(cl_kernel kernel, const struct parameter *parameter, size_t size, const void *value, void **handle, void **address) {
  bool wants_image = parameter->kind == IMAGE;
  TRY(take_handle(kernel, size, value, MEMORY, !wants_image, handle));
  cl_mem memory = *handle;
  REQUIRE(!memory || memory->type == (wants_image ? parameter->image_type : CL_MEM_OBJECT_BUFFER), CL_INVALID_MEM_OBJECT);
  if (parameter->access == CL_KERNEL_ARG_ACCESS_READ_ONLY) REQUIRE(!(memory->flags & CL_MEM_WRITE_ONLY), CL_INVALID_ARG_VALUE);
  if (parameter->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY) REQUIRE(!(memory->flags & CL_MEM_READ_ONLY), CL_INVALID_ARG_VALUE);
  *address = !memory ? NULL : wants_image ? memory->description : memory->device.start;
  return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  TRY(check(kernel, KERNEL));
  REQUIRE(index < kernel->signature->count, CL_INVALID_ARG_INDEX);
  const struct parameter *parameter = &kernel->signature->parameters[index];
  char *place = kernel->values + parameter->offset;
  struct setting argument = {true};
  void *sampler;
  switch (parameter->kind) {
  case VALUE:
    REQUIRE(size == parameter->size, CL_INVALID_ARG_SIZE);
    REQUIRE(value, CL_INVALID_ARG_VALUE);
    memcpy(place, value, size);
    break;
  case LOCAL_POINTER:
    REQUIRE(!value, CL_INVALID_ARG_VALUE);
    REQUIRE(size > 0, CL_INVALID_ARG_SIZE);
    argument.local_bytes = size;
    break;
  case SAMPLER_VALUE:
    TRY(take_handle(kernel, size, value, SAMPLER, false, &sampler));
    *(cl_ulong *)place = sampler_bits(sampler);
    break;
  default: TRY(take_memory(kernel, parameter, size, value, &argument.object, (void **)place));
  }
  kernel->arguments[index] = argument;
  return CL_SUCCESS;
}
