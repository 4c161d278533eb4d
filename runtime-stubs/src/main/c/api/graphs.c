/* The calls that build, instantiate and launch graphs. */
#include "capture.h"

struct hipGraphExec {
  struct hipGraphExec *self;
  struct ihipGraph *frozen;
  uint64_t source_id; /* of the graph whose nodes name its own */
};

static struct index graphs = EMPTY_INDEX, nodes = EMPTY_INDEX, executables = EMPTY_INDEX;

hipGraph_t graph_publish(struct ihipGraph *graph) {
  for (size_t i = 0; i < graph->count; i++) index_add(&nodes, graph->nodes[i]);
  return index_add(&graphs, graph);
}

static bool is_graph(hipGraph_t graph) { return index_find(&graphs, graph); }
static bool is_executable(hipGraphExec_t executable) { return index_find(&executables, executable); }
static bool is_node_of(hipGraphNode_t node, hipGraph_t graph) { return index_find(&nodes, node) && node->graph == graph; }

hipError_t api_GraphCreate(hipGraph_t *graph, unsigned flags) {
  REQUIRE_VALID(graph && flags == 0);
  *graph = graph_publish(graph_new());
  return hipSuccess;
}

hipError_t api_GraphClone(hipGraph_t *clone, hipGraph_t graph) {
  REQUIRE_VALID(clone && is_graph(graph));
  TRY(graph_copy(graph, clone));
  graph_publish(*clone);
  return hipSuccess;
}

hipError_t api_GraphDestroy(hipGraph_t graph) {
  REQUIRE_VALID(is_graph(graph));
  for (size_t i = 0; i < graph->count; i++) index_remove(&nodes, graph->nodes[i]);
  index_remove(&graphs, graph);
  graph_free(graph);
  return hipSuccess;
}

/* The parameters that each call which adds a node starts with. */
#define NEW_NODE hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count
#define PASS_NEW_NODE node, graph, after, count

static hipError_t add_kept(NEW_NODE, struct work kept) {
  struct places places = {0};
  bool valid = node && is_graph(graph) && (after || count == 0);
  for (size_t i = 0; valid && i < count; i++) valid = is_node_of(after[i], graph) && places_add(&places, after[i]->place);
  if (valid) *node = index_add(&nodes, graph_add(graph, kept, places));
  else work_discard(&kept);
  free(places.each);
  return valid ? hipSuccess : hipErrorInvalidValue;
}

hipError_t api_GraphAddEmptyNode(NEW_NODE) { return add_kept(PASS_NEW_NODE, (struct work){NOTHING}); }

hipError_t api_GraphAddKernelNode(NEW_NODE, const hipKernelNodeParams *launch) {
  struct work work;
  TRY(launch_of_node(launch, &work));
  return add_kept(PASS_NEW_NODE, work);
}

hipError_t api_GraphAddMemcpyNode(NEW_NODE, const hipMemcpy3DParms *copy) {
  struct work work;
  TRY(copy_of_box(copy, &work));
  return add_kept(PASS_NEW_NODE, work);
}

hipError_t api_GraphAddMemcpyNode1D(NEW_NODE, void *to, const void *from, size_t size, hipMemcpyKind kind) {
  struct work work;
  TRY(copy_of_bytes(to, from, size, kind, &work));
  return add_kept(PASS_NEW_NODE, work);
}

hipError_t api_GraphAddMemsetNode(NEW_NODE, const hipMemsetParams *fill) {
  struct work work;
  TRY(fill_of_node(fill, &work));
  return add_kept(PASS_NEW_NODE, work);
}

hipError_t api_GraphAddHostNode(NEW_NODE, const hipHostNodeParams *call) {
  REQUIRE_VALID(call && call->fn);
  return add_kept(PASS_NEW_NODE, (struct work){HOST_CALL, .host_call = {.function = call->fn, .data = call->userData}});
}

hipError_t api_GraphAddChildGraphNode(NEW_NODE, hipGraph_t child) {
  struct work work = {CHILD};
  REQUIRE_VALID(is_graph(child));
  TRY(graph_freeze(child, &work.child));
  return add_kept(PASS_NEW_NODE, work);
}

hipError_t api_GraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count) {
  REQUIRE_VALID(is_graph(graph) && (count == 0 || (from && to)));
  for (size_t i = 0; i < count; i++) REQUIRE_VALID(is_node_of(from[i], graph) && is_node_of(to[i], graph) && from[i] != to[i]);
  for (size_t i = 0; i < count; i++) REQUIRE_VALID(places_add(&to[i]->after, from[i]->place));
  return hipSuccess;
}

hipError_t api_GraphGetNodes(hipGraph_t graph, hipGraphNode_t *list, size_t *count) {
  REQUIRE_VALID(is_graph(graph) && count);
  for (size_t i = 0; list && i < *count; i++) list[i] = i < graph->count ? graph->nodes[i] : NULL;
  if (!list || *count > graph->count) *count = graph->count;
  return hipSuccess;
}

hipError_t api_GraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph, unsigned long long flags) {
  struct ihipGraph *frozen;
  REQUIRE_VALID(executable && is_graph(graph));
  TRY(graph_freeze(graph, &frozen));
  struct hipGraphExec *fresh = NEW(struct hipGraphExec, .frozen = frozen, .source_id = graph->id);
  *executable = index_add(&executables, fresh->self = fresh);
  return hipSuccess;
}

hipError_t api_GraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *error_node, char *log, size_t log_size) {
  if (error_node) *error_node = NULL;
  if (log && log_size > 0) *log = 0;
  return api_GraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t api_GraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipKernelNodeParams *launch) {
  REQUIRE_VALID(is_executable(executable) && index_find(&nodes, node) && node->graph->id == executable->source_id);
  REQUIRE_VALID(node->work.kind == LAUNCH && node->place < executable->frozen->count);
  struct work changed, *old = &executable->frozen->nodes[node->place]->work;
  TRY(launch_of_node(launch, &changed));
  changed.launch.cooperative = old->launch.cooperative;
  work_discard(old);
  *old = changed;
  return hipSuccess;
}

static hipGraphExecUpdateResult compare(const struct ihipGraph *old, hipGraph_t graph, hipGraphNode_t *culprit) {
  if (old->count != graph->count) return hipGraphExecUpdateErrorTopologyChanged;
  for (size_t i = 0; i < graph->count; i++) {
    struct places before = old->nodes[i]->after, now = graph->nodes[i]->after;
    *culprit = graph->nodes[i];
    if (before.count != now.count || (now.count > 0 && memcmp(before.each, now.each, now.count * sizeof *now.each) != 0)) {
      return hipGraphExecUpdateErrorTopologyChanged;
    }
    if (old->nodes[i]->work.kind != graph->nodes[i]->work.kind) return hipGraphExecUpdateErrorNodeTypeChanged;
  }
  *culprit = NULL;
  return hipGraphExecUpdateSuccess;
}

hipError_t api_GraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *error_node, hipGraphExecUpdateResult *outcome) {
  REQUIRE_VALID(is_executable(executable) && is_graph(graph) && error_node && outcome);
  *error_node = NULL;
  *outcome = compare(executable->frozen, graph, error_node);
  REQUIRE(*outcome == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure);
  struct ihipGraph *old = executable->frozen;
  TRY(graph_freeze(graph, &executable->frozen));
  graph_free(old);
  return hipSuccess;
}

hipError_t api_GraphUpload(hipGraphExec_t executable, hipStream_t handle) {
  struct stream *stream;
  TRY(stream_find(handle, &stream));
  return is_executable(executable) ? hipSuccess : hipErrorInvalidValue;
}

hipError_t api_GraphLaunch(hipGraphExec_t executable, hipStream_t handle) {
  struct stream *stream;
  TRY(stream_for_work(handle, &stream));
  REQUIRE_VALID(is_executable(executable));
  return submit(stream, &(struct work){CHILD, .child = executable->frozen});
}

hipError_t api_GraphExecDestroy(hipGraphExec_t executable) {
  REQUIRE_VALID(is_executable(executable));
  index_remove(&executables, executable);
  graph_free(executable->frozen);
  free(executable);
  return hipSuccess;
}
