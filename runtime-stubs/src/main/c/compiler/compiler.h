/* The compiler inside the program. libgpucc.so exports this to gpucc's other libraries, so that all
   share its JVM. A request and its reply are lists of named strings of bytes, and a name may repeat.

   In a request
     job          cuda or hip: compile a source. prepare: check an input of a link. link: make a code object.
                  opencl build, opencl compile, opencl link: the reply holds a program binary's parts.
     name, input  a source or an image of device code, and what messages call it
     header name, header, expression, option   as NVRTC has them
     target       a processor, for when no option names one
   In a reply
     status       done, or one of the failures below
     log          diagnostics and reports
     code, ptx, relocatable   a code object, the text that stands for PTX, and an input for a link
     symbol       one for each expression
     architecture the linked code's __CUDA_ARCH__ */
#ifndef GPUCC_COMPILER_H
#define GPUCC_COMPILER_H

#include "../image/image.h"

enum compiler_status {
  COMPILER_DONE,
  COMPILER_BAD_OPTION,
  COMPILER_BAD_INPUT,
  COMPILER_BAD_IMAGE,
  COMPILER_TOO_NEW,
  COMPILER_OTHER_TARGET,
  COMPILER_OUT_OF_MEMORY,
  COMPILER_INTERNAL_ERROR,
  COMPILER_UNAVAILABLE
};

/* It starts as zeros, and owns its strings. Each has a 0 after it, which its size leaves out. */
struct message {
  size_t count;
  struct bytes *parts;
};

EXPORT void gpucc_message_add(struct message *message, const char *name, const void *value, size_t size);
EXPORT void gpucc_message_add_all(struct message *message, const struct message *other);
EXPORT void gpucc_message_free(struct message *message);

/* The value after so many others of its name. Its start is null if there is none. */
EXPORT struct bytes gpucc_message_get(const struct message *message, const char *name, size_t index);

static inline void message_add_text(struct message *message, const char *name, const char *text) {
  gpucc_message_add(message, name, text, strlen(text));
}

/* Adds the processors of the program's devices. It starts no emulator to ask. */
EXPORT void gpucc_compiler_add_targets(struct message *request);

/* Safe for several threads. The reply is replaced, and has a log whatever happens. */
EXPORT enum compiler_status gpucc_compiler_call(const struct message *request, struct message *reply);

/* For a library to call when it is loaded. It makes the first compile quicker. */
EXPORT void gpucc_compiler_expect_calls(void);

#endif
