#include "capture.h"

struct capture {
  struct ihipGraph *graph;
  struct stream *origin;
  hipStreamCaptureMode mode;
  pthread_t thread;
  uint64_t id;
  bool owns_graph, invalid;
  LIST_HEAD(, stream) streams;
  LIST_ENTRY(capture) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, capture) captures;
static _Thread_local hipStreamCaptureMode thread_mode;

static hipError_t invalidate(struct capture *capture, hipError_t error) {
  if (capture) capture->invalid = true;
  return error;
}

static struct capture *capture_of(const struct event *event) {
  struct capture *capture;
  LIST_FOREACH(capture, &captures, link) {
    if (capture->id == event->capture_id) break;
  }
  return capture;
}

static void join(struct stream *stream, struct capture *capture) {
  stream->capture = capture;
  LIST_INSERT_HEAD(&capture->streams, stream, capture_link);
}

static void leave(struct stream *stream) {
  LIST_REMOVE(stream, capture_link);
  places_assign(&stream->frontier, (struct places){0});
  stream->capture = NULL;
}

/* Gives the graph, unless the capture has failed. */
static struct ihipGraph *end(struct capture *capture, bool failed) {
  struct ihipGraph *graph = capture->graph;
  graph->is_being_captured = false;
  if (failed && capture->owns_graph) graph_free(graph);
  while (!LIST_EMPTY(&capture->streams)) leave(LIST_FIRST(&capture->streams));
  LIST_REMOVE(capture, link);
  free(capture);
  return failed ? NULL : graph;
}

static bool has_stream_on(const struct capture *capture, int device, bool only_blocking) {
  struct stream *stream;
  LIST_FOREACH(stream, &capture->streams, capture_link) {
    if (stream->device == device && !(only_blocking && stream->flags & hipStreamNonBlocking)) return true;
  }
  return false;
}

static bool is_own(const struct capture *capture) { return pthread_equal(capture->thread, pthread_self()); }

/* The body of a rule: each capture that the call concerns is invalidated. */
#define FORBID(error, concerned)                              \
  LOCKED(&lock);                                              \
  hipError_t status = hipSuccess;                             \
  struct capture *capture;                                    \
  LIST_FOREACH(capture, &captures, link) {                    \
    if (concerned) status = invalidate(capture, error);       \
  }                                                           \
  return status

hipError_t capture_allow_work(struct stream *stream) {
  FORBID(stream->handle ? hipErrorStreamCaptureInvalidated : hipErrorStreamCaptureImplicit,
         stream->handle ? capture == stream->capture && capture->invalid : has_stream_on(capture, stream->device, true));
}

hipError_t capture_forbid_stream_wait(struct stream *stream) { FORBID(hipErrorStreamCaptureUnsupported, capture == stream->capture); }

hipError_t capture_forbid_event_wait(struct event *event) {
  if (!event->capture_id) return hipSuccess;
  LOCKED(&lock);
  return invalidate(capture_of(event), hipErrorCapturedEvent);
}

hipError_t capture_forbid_device_wait(void) { FORBID(hipErrorStreamCaptureUnsupported, has_stream_on(capture, current_device(), false)); }

static bool forbids_unsafe_calls(const struct capture *capture) {
  if (thread_mode == hipStreamCaptureModeRelaxed || capture->mode == hipStreamCaptureModeRelaxed) return false;
  return is_own(capture) || (thread_mode == hipStreamCaptureModeGlobal && capture->mode == hipStreamCaptureModeGlobal);
}

hipError_t capture_forbid_unsafe_call(void) { FORBID(hipErrorStreamCaptureUnsupported, forbids_unsafe_calls(capture)); }

hipError_t capture_add(struct stream *stream, const struct work *work) {
  struct work kept;
  hipError_t status = work_keep(work, &kept);
  LOCKED(&lock);
  REQUIRE(stream->capture, hipErrorStreamCaptureInvalidated);
  if (status != hipSuccess) return invalidate(stream->capture, status);
  size_t place = graph_add(stream->capture->graph, kept, stream->frontier)->place;
  places_assign(&stream->frontier, (struct places){1, &place});
  return hipSuccess;
}

hipError_t capture_record(struct stream *stream, struct event *event) {
  LOCKED(&lock);
  REQUIRE(stream->capture, hipErrorStreamCaptureInvalidated);
  event->capture_id = stream->capture->id;
  places_assign(&event->frontier, stream->frontier);
  return hipSuccess;
}

/* A stream that waits for an event of a capture joins that capture. An event that was never
   recorded, or whose capture has ended, stands for no work. */
hipError_t capture_wait(struct stream *stream, struct event *event) {
  LOCKED(&lock);
  struct capture *source = capture_of(event);
  if (!source) return event->recorded && !event->capture_id ? invalidate(stream->capture, hipErrorStreamCaptureIsolation) : hipSuccess;
  if (!stream->handle) return invalidate(source, hipErrorStreamCaptureImplicit);
  if (!stream->capture) join(stream, source);
  if (stream->capture != source) return invalidate(stream->capture, invalidate(source, hipErrorStreamCaptureMerge));
  for (size_t i = 0; i < event->frontier.count; i++) places_add(&stream->frontier, event->frontier.each[i]);
  return hipSuccess;
}

void capture_abandon(struct stream *stream) {
  LOCKED(&lock);
  if (!stream->capture) return;
  if (stream->capture->origin == stream) end(stream->capture, true);
  else leave(stream);
}

/* Whether the origin follows the work of all other streams. */
static bool is_joined(const struct capture *capture) {
  bool *followed = graph_ancestors(capture->graph, capture->origin->frontier), joined = true;
  struct stream *stream;
  LIST_FOREACH(stream, &capture->streams, capture_link) {
    for (size_t i = 0; i < stream->frontier.count; i++) joined &= followed[stream->frontier.each[i]];
  }
  free(followed);
  return joined;
}

static hipError_t begin(hipStream_t handle, hipStreamCaptureMode mode, struct ihipGraph *graph, struct places after) {
  static uint64_t ids;
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(mode <= hipStreamCaptureModeRelaxed);
  REQUIRE(stream->handle, hipErrorStreamCaptureUnsupported);
  LOCKED(&lock);
  REQUIRE(!stream->capture && !(graph && graph->is_being_captured), hipErrorIllegalState);
  struct capture *capture = NEW(struct capture, graph ?: graph_new(), stream, mode, pthread_self(), ++ids, !graph);
  capture->graph->is_being_captured = true;
  LIST_INSERT_HEAD(&captures, capture, link);
  join(stream, capture);
  places_assign(&stream->frontier, after);
  return hipSuccess;
}

hipError_t api_StreamBeginCapture(hipStream_t handle, hipStreamCaptureMode mode) { return begin(handle, mode, NULL, (struct places){0}); }

hipError_t api_StreamBeginCaptureToGraph(hipStream_t handle, hipGraph_t graph, const hipGraphNode_t *after, const hipGraphEdgeData *edges,
                                         size_t count, hipStreamCaptureMode mode) {
  struct places places = {0};
  hipError_t status = places_of(graph, after, count, &places) ?: begin(handle, mode, graph, places);
  free(places.each);
  return status;
}

hipError_t api_StreamEndCapture(hipStream_t handle, hipGraph_t *graph) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  if (graph) *graph = NULL;
  LOCKED(&lock);
  struct capture *capture = stream->capture;
  REQUIRE(capture, hipErrorIllegalState);
  REQUIRE_VALID(graph || !capture->owns_graph);
  if (capture->origin != stream) return invalidate(capture, hipErrorStreamCaptureUnmatched);
  REQUIRE(capture->mode == hipStreamCaptureModeRelaxed || is_own(capture), hipErrorStreamCaptureWrongThread);
  hipError_t status = capture->invalid ? hipErrorStreamCaptureInvalidated : is_joined(capture) ? hipSuccess : hipErrorStreamCaptureUnjoined;
  struct ihipGraph *captured = end(capture, status != hipSuccess);
  if (graph) *graph = captured;
  return status;
}

hipError_t api_StreamIsCapturing(hipStream_t handle, hipStreamCaptureStatus *state) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(state);
  LOCKED(&lock);
  struct capture *capture = stream->capture;
  *state = !capture ? hipStreamCaptureStatusNone : capture->invalid ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
  LIST_FOREACH(capture, &captures, link) {
    REQUIRE(stream->handle || !has_stream_on(capture, stream->device, true), hipErrorStreamCaptureImplicit);
  }
  return hipSuccess;
}

hipError_t cuda_StreamGetCaptureInfo_v3(cudaStream_t handle, cudaStreamCaptureStatus *state, unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **after, const cudaGraphEdgeData **edges, size_t *count) {
  struct stream *stream;
  TRY(api_StreamIsCapturing(handle, (hipStreamCaptureStatus *)state) ?: stream_find(handle, &stream));
  LOCKED(&lock);
  struct capture *capture = stream->capture;
  size_t size = stream->frontier.count;
  free(stream->frontier_nodes);
  stream->frontier_nodes = zeroed(size * (sizeof **after + sizeof **edges));
  for (size_t i = 0; i < size; i++) stream->frontier_nodes[i] = capture->graph->nodes[stream->frontier.each[i]];
  if (id) *id = capture ? capture->id : 0;
  if (graph) *graph = capture ? capture->graph : NULL;
  if (after) *after = stream->frontier_nodes;
  if (edges) *edges = (cudaGraphEdgeData *)(stream->frontier_nodes + size);
  if (count) *count = size;
  return hipSuccess;
}

hipError_t api_StreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *state, unsigned long long *id, hipGraph_t *graph,
                                       const hipGraphNode_t **after, size_t *count) {
  return cuda_StreamGetCaptureInfo_v3(stream, (cudaStreamCaptureStatus *)state, id, graph, after, NULL, count);
}

hipError_t api_StreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *state, unsigned long long *id) {
  return api_StreamGetCaptureInfo_v2(stream, state, id, NULL, NULL, NULL);
}

hipError_t api_StreamUpdateCaptureDependencies(hipStream_t handle, hipGraphNode_t *after, size_t count, unsigned flags) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(flags <= hipStreamSetCaptureDependencies);
  LOCKED(&lock);
  REQUIRE(stream->capture, hipErrorIllegalState);
  struct places places = {0};
  hipError_t status = places_of(stream->capture->graph, after, count, &places);
  if (status == hipSuccess && flags == hipStreamSetCaptureDependencies) stream->frontier.count = 0;
  for (size_t i = 0; status == hipSuccess && i < places.count; i++) places_add(&stream->frontier, places.each[i]);
  free(places.each);
  return status;
}

hipError_t api_ThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  REQUIRE_VALID(mode && *mode <= hipStreamCaptureModeRelaxed);
  hipStreamCaptureMode before = thread_mode;
  thread_mode = *mode;
  *mode = before;
  return hipSuccess;
}
