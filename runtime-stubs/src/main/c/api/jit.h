/* Device code that must be compiled or linked before a device can load it. */
#ifndef GPUCC_JIT_H
#define GPUCC_JIT_H

#include "../compiler/compiler.h"
#include "runtime.h"

/* The options of a call that may compile. HIP's have the same numbers. */
struct jit_options {
  unsigned count;
  const CUjit_option *names;
  void **values;
};

/* What the options say. The values that are also results are written in the program's array. */
struct jit {
  struct jit_log {
    char *buffer;
    size_t capacity, used;
    void **size;
  } information, errors;
  void **wall_time;
  float milliseconds;
  unsigned max_registers;
  bool is_verbose, has_lines;
};

/* Adds options to those that it has, and empties their logs. */
hipError_t jit_read(struct jit *jit, struct jit_options options);

/* Runs a job for the current device on the names and inputs of a message. An error that no log
   takes is printed. */
hipError_t jit_run(struct jit *jit, const char *job, const struct message *inputs, struct message *reply);

/* Adds a line to the error log, if there is one. */
void jit_log_error(struct jit *jit, const char *name, const char *problem);

/* Fails, with a message, if the image is a cubin or a fat binary. */
hipError_t jit_refuse_nvidias(struct jit *jit, const char *name, struct bytes image);

/* Adds an image, which may be UNBOUNDED, to the inputs. */
void jit_add(struct message *inputs, const char *name, struct bytes image);

/* The caller frees the contents. */
hipError_t read_file(const char *path, struct bytes *contents);

hipError_t module_load_data(hipModule_t *handle, const void *image, struct jit_options options);
hipError_t module_load_file(hipModule_t *handle, const char *path, struct jit_options options);

hipError_t link_create(CUlinkState *link, struct jit_options options);
hipError_t link_add_data(CUlinkState link, CUjitInputType type, struct bytes image, const char *name, struct jit_options options);
hipError_t link_add_file(CUlinkState link, CUjitInputType type, const char *path, struct jit_options options);
hipError_t link_complete(CUlinkState link, void **code, size_t *size);
hipError_t link_destroy(CUlinkState link);

#endif
