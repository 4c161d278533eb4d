/* Building, compiling and linking. Each call has ended when it returns. */
#include "programs.h"

#define NOTIFICATION void(CL_CALLBACK * notify)(cl_program, void *), void *data

struct job {
  const char *name;
  cl_int bad_options, failure;
};
static const struct job BUILD = {"opencl build", CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE};
static const struct job COMPILE = {"opencl compile", CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE};
static const struct job LINK = {"opencl link", CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE};
static const struct job BUILD_OBJECT = {"opencl link", CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE};

static struct build *build_for(cl_program program, cl_device_id device) {
  int place = devices_find(&program->devices, device);
  return place < 0 ? NULL : &program->builds[place];
}

static void replace(char **text, const char *with) {
  free(*text);
  *text = strdup(with ?: "");
}

static cl_int begin(cl_program program, const struct devices *devices, const char *options) {
  LOCKED(&program->lock);
  REQUIRE(!program->is_building && program->kernel_count == 0, CL_INVALID_OPERATION);
  program->is_building = true;
  for (cl_uint i = 0; i < devices->count; i++) {
    struct build *build = build_for(program, devices->each[i]);
    build->status = CL_BUILD_IN_PROGRESS;
    replace(&build->options, options);
    build_unload(build);
  }
  return CL_SUCCESS;
}

/* Devices of one kind share a reply. */
struct last_call {
  struct message request, reply;
  enum compiler_status status;
};

static bool are_same(const struct message *one, const struct message *other) {
  for (size_t i = 0; i < one->count && one->count == other->count; i++) {
    if (one->parts[i].size != other->parts[i].size || memcmp(one->parts[i].start, other->parts[i].start, one->parts[i].size) != 0) return false;
  }
  return one->count == other->count;
}

static struct binary binary_in(const struct message *reply, cl_device_id device) {
  struct message parts = {0};
  message_add_text(&parts, "target", device->processor);
  for (const struct bytes *name = reply->parts; name < reply->parts + reply->count; name += 2) {
    if (strcmp(name->start, "log") != 0 && strcmp(name->start, "status") != 0) gpucc_message_add(&parts, name->start, name[1].start, name[1].size);
  }
  return binary_of(parts);
}

/* Takes the request over. */
static cl_int run(cl_program program, cl_device_id device, struct job job, const char *options, struct message request, struct last_call *last) {
  message_add_text(&request, "job", job.name);
  message_add_text(&request, "option", options ?: "");
  message_add_text(&request, "target", device->processor);
  if (!are_same(&request, &last->request)) last->status = gpucc_compiler_call(&request, &last->reply);
  gpucc_message_free(&last->request);
  last->request = request;

  LOCKED(&program->lock);
  struct build *build = build_for(program, device);
  bool is_done = last->status == COMPILER_DONE;
  replace(&build->log, gpucc_message_get(&last->reply, "log", 0).start);
  build->status = is_done ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  if (is_done || program->origin != FROM_BINARY) binary_free(&build->binary);
  if (is_done) build->binary = binary_in(&last->reply, device);
  switch (last->status) {
  case COMPILER_DONE: return CL_SUCCESS;
  case COMPILER_BAD_OPTION: return job.bad_options;
  case COMPILER_OUT_OF_MEMORY: return CL_OUT_OF_HOST_MEMORY;
  default: return job.failure;
  }
}

static void end(cl_program program, struct last_call *last) {
  gpucc_message_free(&last->request);
  gpucc_message_free(&last->reply);
  LOCKED(&program->lock);
  program->is_building = false;
}

static void add_relocatable(struct message *request, const struct binary *binary) {
  struct bytes code = gpucc_message_get(&binary->parts, "relocatable", 0);
  message_add_text(request, "name", "<binary>");
  gpucc_message_add(request, "input", code.start, code.size);
}

static cl_int build_binary(cl_program program, cl_device_id device, struct last_call *last) {
  struct build *build = build_for(program, device);
  if (build->binary.type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
    struct message request = {0};
    add_relocatable(&request, &build->binary);
    return run(program, device, BUILD_OBJECT, NULL, request, last);
  }
  LOCKED(&program->lock);
  build->status = CL_BUILD_SUCCESS;
  return CL_SUCCESS;
}

static cl_int translate(cl_program program, cl_uint count, const cl_device_id *list, struct job job, const char *options,
                        const struct message *headers, NOTIFICATION) {
  struct devices devices;
  REQUIRE_VALID(notify || !data);
  TRY(devices_choose(&program->devices, count, list, &devices) ?: begin(program, &devices, options));
  struct last_call last = {0};
  cl_int outcome = CL_SUCCESS;
  for (cl_uint i = 0; i < devices.count; i++) {
    struct message request = {0};
    if (program->source) {
      gpucc_message_add_all(&request, headers);
      message_add_text(&request, "name", "<source>");
      message_add_text(&request, "input", program->source);
    }
    cl_int status = program->source ? run(program, devices.each[i], job, options, request, &last) : build_binary(program, devices.each[i], &last);
    outcome = outcome ?: status;
  }
  end(program, &last);
  if (notify) notify(program, data);
  return outcome;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *list, const char *options, NOTIFICATION) {
  TRY(check(program, PROGRAM));
  REQUIRE(program->origin != FROM_LINK, CL_INVALID_OPERATION);
  return translate(program, count, list, BUILD, options, &(struct message){0}, notify, data);
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id *list, const char *options, cl_uint header_count,
                        const cl_program *headers, const char **names, NOTIFICATION) {
  TRY(check(program, PROGRAM));
  REQUIRE_VALID(!header_count == !headers && !header_count == !names);
  for (cl_uint i = 0; i < header_count; i++) {
    TRY(check(headers[i], PROGRAM));
    REQUIRE(headers[i]->base.context == program->base.context, CL_INVALID_CONTEXT);
    REQUIRE(headers[i]->source, CL_INVALID_OPERATION);
    REQUIRE_VALID(names[i]);
  }
  REQUIRE(program->source, CL_INVALID_OPERATION);
  struct message named = {0};
  for (cl_uint i = 0; i < header_count; i++) {
    message_add_text(&named, "header name", names[i]);
    message_add_text(&named, "header", headers[i]->source);
  }
  cl_int status = translate(program, count, list, COMPILE, options, &named, notify, data);
  gpucc_message_free(&named);
  return status;
}

/* False if the program has nothing to link for the device. `request` may be null. */
static bool contribute(cl_program input, cl_device_id device, struct message *request) {
  LOCKED(&input->lock);
  const struct build *build = build_for(input, device);
  bool has_code = build && !input->is_building && build->binary.type & (CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT | CL_PROGRAM_BINARY_TYPE_LIBRARY);
  if (has_code && request) add_relocatable(request, &build->binary);
  return has_code;
}

/* For each device, all inputs have code or none has. */
static cl_int find_linkable(const struct devices *devices, cl_uint count, const cl_program *inputs, struct devices *linkable) {
  for (cl_uint i = 0; i < devices->count; i++) {
    cl_uint with_code = 0;
    for (cl_uint j = 0; j < count; j++) with_code += contribute(inputs[j], devices->each[i], NULL);
    REQUIRE(with_code == 0 || with_code == count, CL_INVALID_OPERATION);
    if (with_code > 0) linkable->each[linkable->count++] = devices->each[i];
  }
  return linkable->count > 0 ? CL_SUCCESS : CL_INVALID_OPERATION;
}

/* A link that fails still gives a program, for its log. */
static cl_int link_all(cl_context context, cl_uint count, const cl_device_id *list, const char *options, cl_uint input_count,
                       const cl_program *inputs, NOTIFICATION, cl_program *made) {
  struct devices devices, linkable = {0};
  TRY(check(context, CONTEXT) ?: devices_choose(&context->devices, count, list, &devices));
  REQUIRE_VALID(input_count > 0 && inputs && (notify || !data));
  for (cl_uint i = 0; i < input_count; i++) {
    TRY(check(inputs[i], PROGRAM));
    REQUIRE(inputs[i]->base.context == context, CL_INVALID_CONTEXT);
  }
  TRY(find_linkable(&devices, input_count, inputs, &linkable));
  cl_program program = program_new(context, &devices);
  program->origin = FROM_LINK;
  cl_int outcome = begin(program, &linkable, options);
  struct last_call last = {0};
  for (cl_uint i = 0; i < linkable.count; i++) {
    struct message request = {0};
    for (cl_uint j = 0; j < input_count; j++) contribute(inputs[j], linkable.each[i], &request);
    cl_int status = run(program, linkable.each[i], LINK, options, request, &last);
    outcome = outcome ?: status;
  }
  end(program, &last);
  if (outcome == LINK.bad_options) release(program);
  else *made = program;
  if (*made && notify) notify(program, data);
  return outcome;
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id *list, const char *options, cl_uint input_count,
                         const cl_program *inputs, NOTIFICATION, cl_int *status) {
  CREATE(cl_program, link_all(context, count, list, options, input_count, inputs, notify, data, &made));
}
