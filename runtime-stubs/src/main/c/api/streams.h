/* What the library knows of each stream and event. The program holds the device's own handles. */
#ifndef GPUCC_STREAMS_H
#define GPUCC_STREAMS_H

#include "graph.h"

struct stream {
  hipStream_t handle; /* null for the legacy stream */
  int device, priority;
  unsigned flags;
  /* A per-thread stream whose thread has ended serves the next thread that needs one. */
  enum { OF_PROGRAM, OF_THREAD, SPARE } owner;
  struct capture *_Atomic capture;
  struct places frontier; /* the captured nodes that its next work follows */
  hipGraphNode_t *frontier_nodes; /* as the program was last told of them */
  uint64_t id;
  struct attributes *attributes;
  struct rocm_handle *rocm_handles; /* of the math libraries that have worked on it */
  LIST_ENTRY(stream) link, capture_link;
};

struct event {
  hipEvent_t handle;
  int device;
  unsigned flags;
  bool recorded;
  uint64_t capture_id; /* of the capture in which it was last recorded, or 0 */
  struct places frontier;
  struct shared_event *shared; /* if other processes may have it too */
  LIST_ENTRY(event) link;
};

/* These also fail if the device is not usable. */
hipError_t stream_find(hipStream_t handle, struct stream **stream);
hipError_t event_find(hipEvent_t handle, struct event **event);

/* Also refuses a stream that a capture has made unusable. */
hipError_t stream_for_work(hipStream_t handle, struct stream **stream);
hipError_t stream_wait(struct stream *stream);

hipError_t shared_event_create(struct shared_event **event);
hipError_t shared_event_open(hipIpcEventHandle_t handle, struct shared_event **event);
hipIpcEventHandle_t shared_event_handle(struct shared_event *event);
void shared_event_close(struct shared_event *event);

/* The work that records it, or that waits for its last record. */
struct value shared_event_work(struct shared_event *event, bool waits);
hipError_t shared_event_wait(struct shared_event *event, bool blocks);

void streams_reset(void);
void events_reset(void);

#endif
