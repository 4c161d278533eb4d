#include "../math/routine.h"
#include "allocations.h"
#include "capture.h"
#include "services.h"

hipError_t submit(struct stream *stream, const struct work *work) {
  if (stream->capture) return capture_add(stream, work);
  ON_DEVICE(stream->device);
  note_work();
  return work_run(work, stream);
}

hipError_t work_run(const struct work *work, struct stream *stream) {
  switch (work->kind) {
  case NOTHING: break;
  case COPY: return copy_run(&work->copy, stream);
  case FILL: return fill_run(&work->fill, stream);
  case LAUNCH: return launch_run(&work->launch, stream);
  case HOST_CALL: return host_call_run(work->host_call, stream);
  case CHILD: return graph_run(work->child, stream);
  case RECORD:
  case WAIT: return event_work_run(work, stream);
  case VALUE: return value_run(work->value, stream);
  case CONDITIONAL: return conditional_run(&work->conditional, stream);
  case ROUTINE: return routine_run(work->routine, stream);
  case ALLOCATE:
  case RELEASE: graph_memory_set_live(work->memory, work->kind == ALLOCATE);
  }
  return hipSuccess;
}

hipError_t work_keep(const struct work *work, struct work *kept) {
  *kept = *work;
  if (work->kind == LAUNCH) return launch_keep(&work->launch, &kept->launch);
  if (work->kind == CHILD) return graph_freeze(work->child, &kept->child);
  if (work->kind == CONDITIONAL) return conditional_keep(&work->conditional, &kept->conditional);
  if (work->kind == ALLOCATE || work->kind == RELEASE) graph_memory_count_nodes(work->memory, 1);
  if (work->kind == ROUTINE) work->routine->holders++;
  return hipSuccess;
}

void work_discard(struct work *kept) {
  if (kept->kind == LAUNCH) free(kept->launch.arguments);
  if (kept->kind == CHILD) graph_free(kept->child);
  if (kept->kind == CONDITIONAL) conditional_discard(&kept->conditional);
  if (kept->kind == ALLOCATE || kept->kind == RELEASE) graph_memory_count_nodes(kept->memory, -1);
  if (kept->kind == ROUTINE) routine_release(kept->routine);
}

size_t box_span(struct box box, hipExtent extent) {
  unsigned __int128 span = (unsigned __int128)(extent.height - 1) * box.pitch + extent.width;
  if (span <= SIZE_MAX) span += (unsigned __int128)(extent.depth - 1) * box.slice_pitch;
  return span <= SIZE_MAX / 2 ? span : 0;
}

hipExtent boxes_merge(struct box *a, struct box *b, hipExtent extent) {
  if (a->slice_pitch == a->pitch * extent.height && b->slice_pitch == b->pitch * extent.height) {
    extent = (hipExtent){extent.width, extent.height * extent.depth, 1};
  }
  if (a->pitch == extent.width && b->pitch == extent.width) {
    extent = (hipExtent){extent.width * extent.height, 1, extent.depth};
  }
  return extent;
}
