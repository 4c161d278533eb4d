/* One of ROCm's math libraries, which is opened when it is first needed. */
#ifndef GPUCC_ROCM_LIBRARY_H
#define GPUCC_ROCM_LIBRARY_H

#include "../api/streams.h"

struct rocm_library {
  const char *package; /* also the name of its file */
  const char *prefix;  /* of its functions */
  int version_in_rocm6, version_in_rocm7;
  hipError_t (*error_of)(int status);
  pthread_mutex_t lock; /* held while a stream's handle is used */
  void *opened;
};

/* If the library is missing, says which package to install. */
hipError_t rocm_library_open(struct rocm_library *library);
void *rocm_function(struct rocm_library *library, const char *name);

enum { MOST_WORDS = 28 };

/* Calls a function whose parameters are all integers and pointers. The name has no prefix. */
hipError_t rocm_call_words(struct rocm_library *library, const char *name, const int64_t words[MOST_WORDS]);
#define WORD(value) ((int64_t)(value))
#define ROCM_CALL(library, name, ...) rocm_call_words(library, #name, (int64_t[MOST_WORDS]){__VA_ARGS__})

/* Each stream has its own handle of each library, since ROCm keeps a workspace with a handle. */
hipError_t rocm_handle_of(struct rocm_library *library, struct stream *stream, int64_t *handle);
void rocm_handles_destroy(struct stream *stream);

#endif
