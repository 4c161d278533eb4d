#include "routine.h"

#include "../api/allocations.h"
#include "../api/capture.h"
#include "../device/emulator.h"

hipError_t library_enter(void) {
  enter();
  return usable();
}

hipError_t version_part(int version, int base, int property, int *value) {
  int parts[] = {version / 100 / base, version / 100 % base, version % 100};
  return (unsigned)property < COUNT(parts) ? GIVE(value, parts[property]) : hipErrorInvalidValue;
}

void routine_release(struct routine *routine) {
  if (--routine->holders > 0) return;
  if (routine->discard) routine->discard(routine);
  free(routine);
}

hipError_t routine_submit(const struct routine *routine, size_t size, hipStream_t handle, bool waits) {
  struct routine *kept = duplicate(routine, size);
  struct stream *stream;
  kept->holders = 1;
  hipError_t status = stream_for_work(handle, &stream)
      ?: (waits ? capture_forbid_stream_wait(stream) : hipSuccess)
      ?: submit(stream, &(struct work){ROUTINE, .routine = kept})
      ?: (waits ? stream_wait(stream) : hipSuccess);
  routine_release(kept);
  return status;
}

/* What this thread's run may use without asking. A large batch would otherwise spend its time on questions. */
static _Thread_local struct {
  uint64_t ranges[8][2];
  unsigned next;
} open_memory;

static void run_and_release(struct routine *routine, run_t run) {
  memset(&open_memory, 0, sizeof open_memory);
  if (run) routine->on_emulator(routine, run);
  routine_release(routine);
}

hipError_t routine_run(struct routine *routine, struct stream *stream) {
  if (!backend.is_emulator || !routine->on_emulator) return routine->on_gpu(routine, stream);
  routine->holders++;
  hipError_t status = emulated_gpuccRunRoutine(stream->handle, routine->name, run_and_release, routine);
  if (status != hipSuccess) routine_release(routine);
  return status;
}

hipError_t run_uses_rows(run_t run, const char *what, const void *start, size_t pitch, size_t width, size_t height, bool writes) {
  if (width == 0 || height == 0) return hipSuccess;
  size_t span = box_span(box_of_rows(start, pitch), (hipExtent){width, height, 1});
  for (size_t i = 0; span && i < COUNT(open_memory.ranges); i++) {
    const uint64_t *range = open_memory.ranges[i];
    if ((uint64_t)start >= range[0] && (uint64_t)start < range[1] && span <= range[1] - (uint64_t)start) return hipSuccess;
  }
  /* The span is too large to count, and no allocation has this many bytes. */
  if (!span) width = 1L << 62, height = 1;
  return emulated_gpuccUse(run, what, start, pitch, width, height, writes, open_memory.ranges[open_memory.next++ % COUNT(open_memory.ranges)]);
}

hipError_t copy_to_device(void *to, const void *from, size_t size, struct stream *stream) {
  struct allocation allocation = allocation_on_device(to);
  struct copy copy = {box_of_rows(to, size), box_of_rows(from, size), {size, 1, 1}, allocation.type, hipMemoryTypeUnregistered,
                      allocation.origin == MAPPED};
  return copy_run(&copy, stream) ?: backend.hipStreamSynchronize(stream->handle);
}
