/* A program of NVRTC or hipRTC. The two differ in little but their names. */
#ifndef GPUCC_PROGRAM_H
#define GPUCC_PROGRAM_H

#include "../compiler.h"

enum {
#define __GPUCC_ROW(name, value) RTC_##name = value,
#include <gpucc/api/rtc_results.def>
#undef __GPUCC_ROW
};

struct program {
  struct program *key;
  struct message request, reply;
  bool is_compiled;
  int (*callback)(void *payload, void *reserved);
  void *payload;
};

/* Null unless the handle is a living program's. */
struct program *program_of(void *handle);

/* These give a result of the enumeration above. */
int program_create(void **handle, const char *job, const char *source, const char *name, int count, const char *const *headers,
                   const char *const *names);
int program_destroy(void **handle);
int program_add_expression(void *handle, const char *expression);
int program_compile(void *handle, int count, const char *const *options);
int program_symbol(void *handle, const char *expression, const char **symbol);

/* A part of the reply. The size of a text counts the 0 at its end. */
int program_size(void *handle, const char *part, bool is_text, size_t *size);
int program_copy(void *handle, const char *part, bool is_text, char *to);

#endif
