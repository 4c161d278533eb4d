/* Executable graphs. */
#include "capture.h"

struct hipGraphExec {
  struct hipGraphExec *self;
  struct ihipGraph *frozen;
  unsigned long long flags;
  /* Of its last launch. */
  hipEvent_t finished;
  uint64_t stream_id;
  int device;
};

static struct index executables = EMPTY_INDEX;

static bool is_executable(hipGraphExec_t executable) { return index_find(&executables, executable); }

hipError_t api_GraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph, unsigned long long flags) {
  struct ihipGraph *frozen;
  REQUIRE_VALID(executable && is_graph(graph));
  TRY(graph_freeze(graph, &frozen));
  struct hipGraphExec *fresh = NEW(struct hipGraphExec, .frozen = frozen, .flags = flags & ~hipGraphInstantiateFlagUpload);
  *executable = index_add(&executables, fresh->self = fresh);
  return hipSuccess;
}

hipError_t api_GraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *error_node, char *log, size_t log_size) {
  if (error_node) *error_node = NULL;
  if (log && log_size > 0) *log = 0;
  return api_GraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t api_GraphInstantiateWithParams(hipGraphExec_t *executable, hipGraph_t graph, hipGraphInstantiateParams *p) {
  REQUIRE_VALID(p);
  hipError_t status = api_GraphInstantiateWithFlags(executable, graph, p->flags);
  p->errNode_out = NULL;
  p->result_out = status == hipSuccess ? hipGraphInstantiateSuccess : hipGraphInstantiateError;
  return status;
}

hipError_t api_GraphExecGetFlags(hipGraphExec_t executable, unsigned long long *flags) {
  return is_executable(executable) ? GIVE(flags, executable->flags) : hipErrorInvalidValue;
}

hipError_t executable_node(hipGraphExec_t executable, hipGraphNode_t node, struct hipGraphNode **found) {
  REQUIRE_VALID(is_executable(executable) && is_node(node));
  return (*found = graph_find_copy(executable->frozen, node)) ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t switchable_node(hipGraphExec_t executable, hipGraphNode_t node, struct hipGraphNode **found) {
  TRY(executable_node(executable, node, found));
  return node_type(node) == hipGraphNodeTypeKernel || node->work.kind == COPY || node->work.kind == FILL ? hipSuccess : hipErrorInvalidValue;
}

hipError_t api_GraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned enabled) {
  TRY(switchable_node(executable, node, &node));
  node->disabled = !enabled;
  return hipSuccess;
}

hipError_t api_GraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned *enabled) {
  return switchable_node(executable, node, &node) ?: GIVE(enabled, !node->disabled);
}

static struct ihipGraph *embedded(const struct work *work, unsigned index) {
  if (work->kind == CONDITIONAL && index < work->conditional.count) return work->conditional.bodies[index];
  return work->kind == CHILD && index == 0 ? work->child : NULL;
}

/* Nodes are paired by their places. */
static hipGraphExecUpdateResult compare(const struct ihipGraph *old, const struct ihipGraph *graph, hipGraphNode_t *culprit) {
  if (!old || !graph || old->count != graph->count) return hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < graph->count; i++) {
    const struct hipGraphNode *before = old->nodes[i], *now = *culprit = graph->nodes[i];
    size_t count = now->after.count;
    if (before->after.count != count || (count > 0 && memcmp(before->after.each, now->after.each, count * sizeof(size_t)) != 0)) {
      return hipGraphExecUpdateErrorTopologyChanged;
    }
    if (before->work.kind != now->work.kind) return hipGraphExecUpdateErrorNodeTypeChanged;
    for (unsigned n = 0; embedded(&before->work, n) || embedded(&now->work, n); n++) {
      hipGraphExecUpdateResult inner = compare(embedded(&before->work, n), embedded(&now->work, n), culprit);
      if (inner != hipGraphExecUpdateSuccess) return inner;
    }
  }
  *culprit = NULL;
  return hipGraphExecUpdateSuccess;
}

/* The nodes of the first graph go on naming those of the executable one, which stay switched off if they were. */
static void inherit(struct ihipGraph *fresh, const struct ihipGraph *old) {
  for (size_t i = 0; i < fresh->count; i++) {
    struct hipGraphNode *node = fresh->nodes[i];
    node->source_id = old->nodes[i]->source_id;
    node->disabled = old->nodes[i]->disabled;
    for (unsigned n = 0; embedded(&node->work, n); n++) inherit(embedded(&node->work, n), embedded(&old->nodes[i]->work, n));
  }
}

hipError_t api_GraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *error_node, hipGraphExecUpdateResult *outcome) {
  REQUIRE_VALID(is_executable(executable) && is_graph(graph) && error_node && outcome);
  *error_node = NULL;
  *outcome = compare(executable->frozen, graph, error_node);
  REQUIRE(*outcome == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure);
  struct ihipGraph *old = executable->frozen;
  TRY(graph_freeze(graph, &executable->frozen));
  inherit(executable->frozen, old);
  graph_free(old);
  return hipSuccess;
}

hipError_t api_GraphUpload(hipGraphExec_t executable, hipStream_t handle) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  return is_executable(executable) ? hipSuccess : hipErrorInvalidValue;
}

static void forget_last_launch(hipGraphExec_t executable) {
  if (executable->finished) backend.hipEventDestroy(executable->finished);
  executable->finished = NULL;
}

/* A launch follows the one before it, in whatever stream that was. */
hipError_t api_GraphLaunch(hipGraphExec_t executable, hipStream_t handle) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  REQUIRE_VALID(is_executable(executable));
  struct work work = {CHILD, .child = executable->frozen};
  if (stream->capture) return submit(stream, &work);
  ON_DEVICE(stream->device);
  if (executable->finished && executable->stream_id != stream->id) TRY(backend.hipStreamWaitEvent(stream->handle, executable->finished, 0));
  if (executable->finished && executable->device != stream->device) forget_last_launch(executable);
  if (!executable->finished) TRY(backend.hipEventCreateWithFlags(&executable->finished, hipEventDisableTiming));
  executable->stream_id = stream->id;
  executable->device = stream->device;
  return submit(stream, &work) ?: backend.hipEventRecord(executable->finished, stream->handle);
}

hipError_t api_GraphExecDestroy(hipGraphExec_t executable) {
  REQUIRE_VALID(is_executable(executable));
  index_remove(&executables, executable);
  forget_last_launch(executable);
  graph_free(executable->frozen);
  free(executable);
  return hipSuccess;
}
