#include "rocm_library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

struct rocm_handle {
  struct rocm_library *library;
  int64_t handle;
  struct rocm_handle *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The library must belong to the ROCm that is running, and must call that ROCm's HIP functions, not those of the same names here. */
hipError_t rocm_library_open(struct rocm_library *library) {
  enum { ROCM_7 = 70000000, FLAGS = RTLD_LAZY | RTLD_LOCAL | RTLD_DEEPBIND };
  LOCKED(&lock);
  if (library->opened) return hipSuccess;
  int version;
  Dl_info runtime;
  char name[NAME_MAX], beside[PATH_MAX];
  TRY(backend.hipRuntimeGetVersion(&version));
  snprintf(name, sizeof name, "lib%s.so.%d", library->package, version < ROCM_7 ? library->version_in_rocm6 : library->version_in_rocm7);
  dladdr((void *)backend.hipRuntimeGetVersion, &runtime);
  snprintf(beside, sizeof beside, "%.*s%s", (int)(basename(runtime.dli_fname) - runtime.dli_fname), runtime.dli_fname, name);
  if ((library->opened = dlopen(beside, FLAGS) ?: dlopen(name, FLAGS))) return hipSuccess;
  complain("on a GPU this needs ROCm's %s; install its package '%s' (%s)", name, library->package, dlerror());
  return hipErrorNotInitialized;
}

void *rocm_function(struct rocm_library *library, const char *name) {
  char symbol[NAME_MAX];
  snprintf(symbol, sizeof symbol, "%s%s", library->prefix, name);
  return dlsym(library->opened, symbol);
}

/* On x86-64, a function ignores the arguments after its own, and the high half of a word that it takes as an int. */
hipError_t rocm_call_words(struct rocm_library *library, const char *name, const int64_t w[MOST_WORDS]) {
  TRY(rocm_library_open(library));
  int (*function)(int64_t, ...) = rocm_function(library, name);
  if (!function) {
    complain("this ROCm has no %s%s", library->prefix, name);
    return hipErrorNotSupported;
  }
#define SEVEN(i) w[i], w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 5], w[i + 6]
  _Static_assert(MOST_WORDS == 4 * 7, "");
  return library->error_of(function(SEVEN(0), SEVEN(7), SEVEN(14), SEVEN(21)));
}

hipError_t rocm_handle_of(struct rocm_library *library, struct stream *stream, int64_t *handle) {
  static pthread_mutex_t making = PTHREAD_MUTEX_INITIALIZER;
  LOCKED(&making);
  for (struct rocm_handle *known = stream->rocm_handles; known; known = known->next) {
    if (known->library == library) return GIVE(handle, known->handle);
  }
  TRY(ROCM_CALL(library, Create, WORD(handle)));
  /* hipBLASLt takes the stream with each call. */
  hipError_t status = rocm_function(library, "SetStream") ? ROCM_CALL(library, SetStream, *handle, WORD(stream->handle)) : hipSuccess;
  if (status == hipSuccess) stream->rocm_handles = NEW(struct rocm_handle, library, *handle, stream->rocm_handles);
  else ROCM_CALL(library, Destroy, *handle);
  return status;
}

void rocm_handles_destroy(struct stream *stream) {
  if (stream->rocm_handles) backend.hipStreamSynchronize(stream->handle);
  for (struct rocm_handle *first; (first = stream->rocm_handles); free(first)) {
    if (backend_status() == hipSuccess) ROCM_CALL(first->library, Destroy, first->handle);
    stream->rocm_handles = first->next;
  }
}
