#include "program.h"

static struct index programs = EMPTY_INDEX;

__attribute__((constructor)) static void announce(void) { gpucc_compiler_expect_calls(); }

struct program *program_of(void *handle) { return index_find(&programs, handle); }

static bool are_texts(int count, const char *const *texts) {
  for (int i = 0; i < count; i++) {
    if (!texts || !texts[i]) return false;
  }
  return count >= 0;
}

int program_create(void **handle, const char *job, const char *source, const char *name, int count, const char *const *headers,
                   const char *const *names) {
  if (!handle) return RTC_ERROR_INVALID_PROGRAM;
  if (!source || !are_texts(count, headers) || !are_texts(count, names)) return RTC_ERROR_INVALID_INPUT;
  struct program *program = zeroed(sizeof *program);
  message_add_text(&program->request, "job", job);
  message_add_text(&program->request, "name", name && *name ? name : "default_program");
  message_add_text(&program->request, "input", source);
  for (int i = 0; i < count; i++) {
    message_add_text(&program->request, "header name", names[i]);
    message_add_text(&program->request, "header", headers[i]);
  }
  *handle = program->key = program;
  index_add(&programs, program);
  return RTC_SUCCESS;
}

int program_destroy(void **handle) {
  struct program *program = handle ? program_of(*handle) : NULL;
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  index_remove(&programs, program);
  gpucc_message_free(&program->request);
  gpucc_message_free(&program->reply);
  free(program);
  *handle = NULL;
  return RTC_SUCCESS;
}

int program_add_expression(void *handle, const char *expression) {
  struct program *program = program_of(handle);
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  if (!expression) return RTC_ERROR_INVALID_INPUT;
  if (program->is_compiled) return RTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  message_add_text(&program->request, "expression", expression);
  return RTC_SUCCESS;
}

int program_compile(void *handle, int count, const char *const *options) {
  struct program *program = program_of(handle);
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  if (!are_texts(count, options)) return RTC_ERROR_INVALID_INPUT;
  struct message request = {0};
  gpucc_message_add_all(&request, &program->request);
  for (int i = 0; i < count; i++) message_add_text(&request, "option", options[i]);
  gpucc_compiler_add_targets(&request);
  enum compiler_status status = gpucc_compiler_call(&request, &program->reply);
  gpucc_message_free(&request);
  program->is_compiled = status == COMPILER_DONE;
  switch (status) {
  case COMPILER_DONE: return RTC_SUCCESS;
  case COMPILER_BAD_OPTION: return RTC_ERROR_INVALID_OPTION;
  case COMPILER_OUT_OF_MEMORY: return RTC_ERROR_OUT_OF_MEMORY;
  case COMPILER_INTERNAL_ERROR:
  case COMPILER_UNAVAILABLE: return RTC_ERROR_INTERNAL_ERROR;
  default: return RTC_ERROR_COMPILATION;
  }
}

int program_symbol(void *handle, const char *expression, const char **symbol) {
  struct program *program = program_of(handle);
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  if (!expression || !symbol) return RTC_ERROR_INVALID_INPUT;
  if (!program->is_compiled) return RTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  const struct message *request = &program->request;
  for (size_t i = 0, index = 0; i < request->count; i += 2) {
    if (strcmp(request->parts[i].start, "expression") != 0) continue;
    if (strcmp(request->parts[i + 1].start, expression) == 0) {
      *symbol = gpucc_message_get(&program->reply, "symbol", index).start;
      return RTC_SUCCESS;
    }
    index++;
  }
  return RTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

int program_size(void *handle, const char *part, bool is_text, size_t *size) {
  struct program *program = program_of(handle);
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  if (!size) return RTC_ERROR_INVALID_INPUT;
  *size = gpucc_message_get(&program->reply, part, 0).size + is_text;
  return RTC_SUCCESS;
}

int program_copy(void *handle, const char *part, bool is_text, char *to) {
  struct program *program = program_of(handle);
  if (!program) return RTC_ERROR_INVALID_PROGRAM;
  struct bytes value = gpucc_message_get(&program->reply, part, 0);
  if (value.size + is_text == 0) return RTC_SUCCESS;
  if (!to) return RTC_ERROR_INVALID_INPUT;
  memcpy(to, value.start ?: "", value.size + is_text);
  return RTC_SUCCESS;
}
