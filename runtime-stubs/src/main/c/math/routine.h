/* A checked call of a math library. ROCm's library does it on a GPU, and the host's processor on the emulator, in stream
   order. It is work like a launch, so a graph can keep it. Inside the libraries, every status is a hipError_t. */
#ifndef GPUCC_ROUTINE_H
#define GPUCC_ROUTINE_H

#include "../api/streams.h"

/* One execution on the emulator. */
typedef uint64_t run_t;

/* The start of a larger record, which depends on none of the program's host memory unless the call waits. */
struct routine {
  const char *name;
  hipError_t (*on_gpu)(struct routine *routine, struct stream *stream);
  hipError_t (*on_emulator)(struct routine *routine, run_t run); /* null if the other serves both */
  void (*discard)(struct routine *routine); /* may be null */
  _Atomic int holders;
};

/* Gives a copy of the record to a stream, and with `waits` returns when it has run. */
hipError_t routine_submit(const struct routine *routine, size_t size, hipStream_t stream, bool waits);
hipError_t routine_run(struct routine *routine, struct stream *stream);
void routine_release(struct routine *routine);

/* A run must say what it is about to read or write, and stop if that fails. */
hipError_t run_uses_rows(run_t run, const char *what, const void *start, size_t pitch, size_t width, size_t height, bool writes);

static inline hipError_t run_uses(run_t run, const char *what, const void *start, size_t bytes, bool writes) {
  return run_uses_rows(run, what, start, 0, bytes, 1, writes);
}

/* The pageable memory is free again when it returns. */
hipError_t copy_to_device(void *to, const void *from, size_t size, struct stream *stream);

/* Opens the device, and says whether it can take work. */
hipError_t library_enter(void);

/* The major or minor number or the patch level of a version whose two last parts are below `base` and 100. */
hipError_t version_part(int version, int base, int property, int *value);

/* Frees a pointer at the end of the block. */
#define TEMPORARY __attribute__((cleanup(free_temporary)))
static inline void free_temporary(void *pointer) { free(*(void **)pointer); }

#endif
