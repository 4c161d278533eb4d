#include "jit.h"

#include <stdio.h>
#include <time.h>

static void append(struct jit_log *log, const char *text) {
  if (log->buffer && log->capacity > 0) {
    size_t size = strnlen(text, log->capacity - 1 - log->used);
    memcpy(log->buffer + log->used, text, size);
    log->buffer[log->used += size] = 0;
  }
  if (log->size && *text) *log->size = (void *)log->used;
}

static void set_size(struct jit_log *log, void **value) {
  log->capacity = (unsigned)(uintptr_t)*value;
  log->used = 0;
  log->size = value;
}

hipError_t jit_read(struct jit *jit, struct jit_options options) {
  REQUIRE_VALID(options.count == 0 || (options.names && options.values));
  for (unsigned i = 0; i < options.count; i++) {
    void **value = &options.values[i];
    unsigned number = (uintptr_t)*value;
    REQUIRE_VALID((unsigned)options.names[i] < CU_JIT_NUM_OPTIONS);
    switch (options.names[i]) {
    case CU_JIT_INFO_LOG_BUFFER: jit->information.buffer = *value; break;
    case CU_JIT_ERROR_LOG_BUFFER: jit->errors.buffer = *value; break;
    case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES: set_size(&jit->information, value); break;
    case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES: set_size(&jit->errors, value); break;
    case CU_JIT_WALL_TIME: jit->wall_time = value; break;
    case CU_JIT_MAX_REGISTERS: jit->max_registers = number; break;
    case CU_JIT_LOG_VERBOSE: jit->is_verbose = number; break;
    case CU_JIT_GENERATE_DEBUG_INFO:
    case CU_JIT_GENERATE_LINE_INFO: jit->has_lines |= number != 0; break;
    default: break; /* The others tune NVIDIA's code. */
    }
  }
  append(&jit->information, "");
  append(&jit->errors, "");
  return hipSuccess;
}

void jit_log_error(struct jit *jit, const char *name, const char *problem) {
  const char *const parts[] = {name, ": error: ", problem, "\n"};
  for (size_t i = 0; i < COUNT(parts); i++) append(&jit->errors, parts[i]);
}

hipError_t jit_refuse_nvidias(struct jit *jit, const char *name, struct bytes image) {
  static const char problem[] = "this is a binary for NVIDIA's GPUs; load its PTX, or compile its source with gpucc";
  if (!image_is_nvidias(image)) return hipSuccess;
  jit_log_error(jit, name, problem);
  if (!jit->errors.buffer) complain("cannot load %s: %s", name, problem);
  return hipErrorNoBinaryForGpu;
}

void jit_add(struct message *inputs, const char *name, struct bytes image) {
  message_add_text(inputs, "name", name);
  gpucc_message_add(inputs, "input", image.start, image_source_size(image));
}

static enum compiler_status call(const struct jit *jit, const char *job, const char *target, const struct message *inputs,
                                 struct message *reply) {
  struct message request = {0};
  char registers[sizeof "-maxrregcount=4294967295"];
  snprintf(registers, sizeof registers, "-maxrregcount=%u", jit->max_registers);
  message_add_text(&request, "job", job);
  if (target) gpucc_message_add(&request, "target", target, strcspn(target, ":"));
  if (jit->max_registers) message_add_text(&request, "option", registers);
  if (jit->is_verbose) message_add_text(&request, "option", "--resource-usage");
  if (jit->has_lines) message_add_text(&request, "option", "-lineinfo");
  gpucc_message_add_all(&request, inputs);
  enum compiler_status status = gpucc_compiler_call(&request, reply);
  gpucc_message_free(&request);
  return status;
}

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

hipError_t jit_run(struct jit *jit, const char *job, const struct message *inputs, struct message *reply) {
  static const CUresult errors[] = {
      [COMPILER_BAD_OPTION] = CUDA_ERROR_INVALID_VALUE,          [COMPILER_BAD_INPUT] = CUDA_ERROR_INVALID_PTX,
      [COMPILER_BAD_IMAGE] = CUDA_ERROR_INVALID_IMAGE,           [COMPILER_TOO_NEW] = CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
      [COMPILER_OTHER_TARGET] = CUDA_ERROR_NO_BINARY_FOR_GPU,    [COMPILER_OUT_OF_MEMORY] = CUDA_ERROR_OUT_OF_MEMORY,
      [COMPILER_INTERNAL_ERROR] = CUDA_ERROR_UNKNOWN,            [COMPILER_UNAVAILABLE] = CUDA_ERROR_JIT_COMPILER_NOT_FOUND};
  const hipDeviceProp_t *properties;
  TRY(device_properties(current_device(), &properties));
  double start = milliseconds();
  enum compiler_status status = call(jit, job, properties->gcnArchName, inputs, reply);
  if (status == COMPILER_OTHER_TARGET && backend.runs_any_target) status = call(jit, job, NULL, inputs, reply);
  jit->milliseconds += milliseconds() - start;
  if (jit->wall_time) memcpy(jit->wall_time, &jit->milliseconds, sizeof jit->milliseconds);
  const char *log = gpucc_message_get(reply, "log", 0).start;
  append(status == COMPILER_DONE ? &jit->information : &jit->errors, log);
  if (status != COMPILER_DONE && !jit->errors.buffer) fputs(log, stderr);
  return (hipError_t)errors[status];
}

hipError_t read_file(const char *path, struct bytes *contents) {
  FILE *file = fopen(path, "rbe");
  REQUIRE(file, hipErrorFileNotFound);
  char *start = NULL;
  size_t size = 0;
  for (size_t room = BUFSIZ; !feof(file) && !ferror(file); room *= 2) {
    start = resized(start, room, 1);
    size += fread(start + size, 1, room - size, file);
  }
  bool failed = ferror(file);
  fclose(file);
  if (failed) free(start);
  else *contents = (struct bytes){start, size};
  return failed ? hipErrorFileNotFound : hipSuccess;
}
