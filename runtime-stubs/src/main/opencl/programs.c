/* Making programs, and what they tell. */
#include "programs.h"

void build_unload(struct build *build) {
  if (build->module) hipModuleUnload(build->module);
  build->module = NULL;
}

static void destroy(void *handle) {
  cl_program program = handle;
  for (struct build *build = program->builds; build < program->builds + program->devices.count; build++) {
    build_unload(build);
    binary_free(&build->binary);
    free(build->options);
    free(build->log);
  }
  free(program->source);
}

cl_program program_new(cl_context context, const struct devices *devices) {
  cl_program program = object_new(sizeof *program, PROGRAM, context, destroy);
  pthread_mutex_init(&program->lock, NULL);
  program->devices = *devices;
  for (cl_uint i = 0; i < devices->count; i++) program->builds[i].status = CL_BUILD_NONE;
  return program;
}

cl_int devices_choose(const struct devices *all, cl_uint count, const cl_device_id *list, struct devices *chosen) {
  REQUIRE_VALID(!list == !count);
  *chosen = list ? (struct devices){0} : *all;
  for (cl_uint i = 0; i < count; i++) {
    REQUIRE(devices_find(all, list[i]) >= 0, CL_INVALID_DEVICE);
    if (devices_find(chosen, list[i]) < 0) chosen->each[chosen->count++] = list[i];
  }
  return CL_SUCCESS;
}

static cl_int from_source(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_program *made) {
  TRY(check(context, CONTEXT));
  REQUIRE_VALID(count > 0 && texts);
  for (cl_uint i = 0; i < count; i++) REQUIRE_VALID(texts[i]);
  *made = program_new(context, &context->devices);
  size_t size;
  FILE *source = open_memstream(&(*made)->source, &size);
  for (cl_uint i = 0; i < count; i++) fwrite(texts[i], 1, lengths && lengths[i] ? strnlen(texts[i], lengths[i]) : strlen(texts[i]), source);
  fclose(source);
  return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status) {
  CREATE(cl_program, from_source(context, count, texts, lengths, &made));
}

static cl_int read_binary(cl_program program, cl_device_id device, struct bytes stored) {
  REQUIRE_VALID(stored.start && stored.size > 0);
  struct binary *binary = &program->builds[devices_find(&program->devices, device)].binary;
  binary_free(binary);
  const char *problem = binary_read(stored, device, binary);
  cl_context context = program->base.context;
  if (problem && context->notify) {
    char text[128];
    snprintf(text, sizeof text, "cannot load a program binary: %s", problem);
    context->notify(text, NULL, 0, context->notify_data);
  }
  return problem ? CL_INVALID_BINARY : CL_SUCCESS;
}

static cl_int from_binaries(cl_context context, cl_uint count, const cl_device_id *list, const size_t *sizes, const unsigned char **binaries,
                            cl_int *statuses, cl_program *made) {
  struct devices devices;
  TRY(check(context, CONTEXT) ?: devices_choose(&context->devices, count, list, &devices));
  REQUIRE_VALID(list && sizes && binaries);
  cl_program program = program_new(context, &devices);
  program->origin = FROM_BINARY;
  cl_int first_failure = CL_SUCCESS;
  for (cl_uint i = 0; i < count; i++) {
    cl_int status = read_binary(program, list[i], (struct bytes){(const char *)binaries[i], sizes[i]});
    if (statuses) statuses[i] = status;
    first_failure = first_failure ?: status;
  }
  if (first_failure) release(program);
  else *made = program;
  return first_failure;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *list, const size_t *sizes,
                                     const unsigned char **binaries, cl_int *statuses, cl_int *status) {
  CREATE(cl_program, from_binaries(context, count, list, sizes, binaries, statuses, &made));
}

/* No device has any. */
cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count, const cl_device_id *list, const char *names, cl_int *status) {
  CREATE(cl_program, check(context, CONTEXT) ?: devices_choose(&context->devices, count, list, &(struct devices){0}) ?: CL_INVALID_VALUE);
}

COUNTED(Program, cl_program, PROGRAM)

const struct binary *program_executable(cl_program program) {
  for (cl_uint i = 0; i < program->devices.count; i++) {
    if (is_executable(&program->builds[i])) return &program->builds[i].binary;
  }
  return NULL;
}

static cl_int give_kernel_names(const struct binary *binary, QUERY) {
  char *names;
  size_t size;
  FILE *list = open_memstream(&names, &size);
  for (size_t i = 0; i < binary->kernel_count; i++) fprintf(list, "%s%s", i ? ";" : "", binary->kernels[i].name);
  fclose(list);
  cl_int status = GIVE_TEXT(names);
  free(names);
  return status;
}

/* The answer is the program's list of the places to write to. */
static cl_int give_binaries(cl_program program, QUERY) {
  size_t size = program->devices.count * sizeof(void *);
  REQUIRE_VALID(!answer || room >= size);
  for (cl_uint i = 0; answer && i < program->devices.count; i++) binary_write(&program->builds[i].binary, ((unsigned char **)answer)[i]);
  if (answer_size) *answer_size = size;
  return CL_SUCCESS;
}

static cl_int give_binary_sizes(cl_program program, QUERY) {
  size_t sizes[MAX_DEVICES];
  for (cl_uint i = 0; i < program->devices.count; i++) sizes[i] = binary_write(&program->builds[i].binary, NULL);
  return GIVE_BYTES(sizes, program->devices.count * sizeof *sizes);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, QUERY) {
  TRY(check(program, PROGRAM));
  LOCKED(&program->lock);
  const struct binary *executable = program_executable(program);
  switch (name) {
  case CL_PROGRAM_REFERENCE_COUNT: return GIVE(cl_uint, program->base.references);
  case CL_PROGRAM_CONTEXT: return GIVE(cl_context, program->base.context);
  case CL_PROGRAM_NUM_DEVICES: return GIVE(cl_uint, program->devices.count);
  case CL_PROGRAM_DEVICES: return GIVE_BYTES(program->devices.each, program->devices.count * sizeof(cl_device_id));
  case CL_PROGRAM_SOURCE: return GIVE_TEXT(program->source ?: "");
  case CL_PROGRAM_IL: return GIVE_BYTES(NULL, 0);
  case CL_PROGRAM_BINARY_SIZES: return give_binary_sizes(program, room, answer, answer_size);
  case CL_PROGRAM_BINARIES: return give_binaries(program, room, answer, answer_size);
  case CL_PROGRAM_NUM_KERNELS: return executable ? GIVE(size_t, executable->kernel_count) : CL_INVALID_PROGRAM_EXECUTABLE;
  case CL_PROGRAM_KERNEL_NAMES: return executable ? give_kernel_names(executable, room, answer, answer_size) : CL_INVALID_PROGRAM_EXECUTABLE;
  case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
  case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return executable ? GIVE(cl_bool, CL_FALSE) : CL_INVALID_PROGRAM_EXECUTABLE;
  default: return CL_INVALID_VALUE;
  }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, QUERY) {
  TRY(check(program, PROGRAM));
  int place = devices_find(&program->devices, device);
  REQUIRE(place >= 0, CL_INVALID_DEVICE);
  LOCKED(&program->lock);
  const struct build *build = &program->builds[place];
  switch (name) {
  case CL_PROGRAM_BUILD_STATUS: return GIVE(cl_build_status, build->status);
  case CL_PROGRAM_BUILD_OPTIONS: return GIVE_TEXT(build->options ?: "");
  case CL_PROGRAM_BUILD_LOG: return GIVE_TEXT(build->log ?: "");
  case CL_PROGRAM_BINARY_TYPE: return GIVE(cl_program_binary_type, build->binary.type);
  case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
    return GIVE(size_t, atol(gpucc_message_get(&build->binary.parts, "variable bytes", 0).start ?: "0"));
  default: return CL_INVALID_VALUE;
  }
}
