/* The calls about a graph's shape. */
#include <stdio.h>

#include "graph.h"
#include "modules.h"

hipError_t api_GraphCreate(hipGraph_t *graph, unsigned flags) { return flags == 0 ? GIVE(graph, graph_new()) : hipErrorInvalidValue; }

hipError_t api_GraphClone(hipGraph_t *clone, hipGraph_t graph) {
  REQUIRE_VALID(clone && is_graph(graph));
  return graph_copy(graph, clone);
}

hipError_t api_GraphDestroy(hipGraph_t graph) {
  REQUIRE_VALID(is_graph(graph) && !graph->is_embedded && !graph->is_being_captured);
  graph_free(graph);
  return hipSuccess;
}

hipError_t api_GraphNodeFindInClone(hipGraphNode_t *found, hipGraphNode_t node, hipGraph_t clone) {
  REQUIRE_VALID(found && is_node(node) && is_graph(clone));
  return (*found = graph_find_copy(clone, node)) ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t change_edges(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count,
                               bool (*change)(struct places *places, size_t place)) {
  REQUIRE_VALID(is_graph(graph) && (count == 0 || (from && to)));
  for (size_t i = 0; i < count; i++) {
    REQUIRE_VALID(is_node(from[i]) && is_node(to[i]) && from[i]->graph == graph && to[i]->graph == graph && from[i] != to[i]);
  }
  for (size_t i = 0; i < count; i++) REQUIRE_VALID(change(&to[i]->after, from[i]->place));
  return hipSuccess;
}

hipError_t api_GraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count) {
  return change_edges(graph, from, to, count, places_add);
}

hipError_t api_GraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count) {
  return change_edges(graph, from, to, count, places_remove);
}

/* The answer to a query. Without a list it only counts, and the rest of a list that is too long is cleared. */
struct answer {
  hipGraphNode_t *list;
  size_t room, count;
};

static void put(struct answer *answer, hipGraphNode_t node) {
  if (answer->list && answer->count < answer->room) answer->list[answer->count] = node;
  answer->count++;
}

static hipError_t finish(struct answer answer, size_t *count) {
  *count = answer.list && answer.room < answer.count ? answer.room : answer.count;
  while (answer.list && answer.count < answer.room) put(&answer, NULL);
  return hipSuccess;
}

#define ANSWER(list) {list, list ? *count : 0}
#define FOR_EDGES(graph, from, to)                                                                     \
  for (hipGraphNode_t *at = graph->nodes, to, from; at < graph->nodes + graph->count && (to = *at); at++) \
    for (size_t i = 0; i < to->after.count && (from = graph->nodes[to->after.each[i]]); i++)

static hipError_t list_nodes(hipGraph_t graph, bool only_roots, hipGraphNode_t *list, size_t *count) {
  REQUIRE_VALID(is_graph(graph) && count);
  struct answer answer = ANSWER(list);
  for (size_t i = 0; i < graph->count; i++) {
    if (!only_roots || graph->nodes[i]->after.count == 0) put(&answer, graph->nodes[i]);
  }
  return finish(answer, count);
}

hipError_t api_GraphGetNodes(hipGraph_t graph, hipGraphNode_t *list, size_t *count) { return list_nodes(graph, false, list, count); }
hipError_t api_GraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *list, size_t *count) { return list_nodes(graph, true, list, count); }

hipError_t api_GraphGetEdges(hipGraph_t graph, hipGraphNode_t *from_list, hipGraphNode_t *to_list, size_t *count) {
  REQUIRE_VALID(is_graph(graph) && count && !from_list == !to_list);
  struct answer sources = ANSWER(from_list), targets = ANSWER(to_list);
  FOR_EDGES(graph, from, to) put(&sources, from), put(&targets, to);
  return finish(sources, count) ?: finish(targets, count);
}

hipError_t api_GraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *list, size_t *count) {
  REQUIRE_VALID(is_node(node) && count);
  struct answer answer = ANSWER(list);
  for (size_t i = 0; i < node->after.count; i++) put(&answer, node->graph->nodes[node->after.each[i]]);
  return finish(answer, count);
}

hipError_t api_GraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *list, size_t *count) {
  REQUIRE_VALID(is_node(node) && count);
  struct answer answer = ANSWER(list);
  FOR_EDGES(node->graph, from, to) {
    if (from == node) put(&answer, to);
  }
  return finish(answer, count);
}

static void print_graph(FILE *out, hipGraph_t graph) {
  static const char *const kinds[] = {[NOTHING] = "empty", [COPY] = "copy", [FILL] = "fill", [LAUNCH] = "kernel", [HOST_CALL] = "host",
                                      [CHILD] = "graph", [ALLOCATE] = "allocate", [RELEASE] = "free", [RECORD] = "record",
                                      [WAIT] = "wait", [VALUE] = "value", [CONDITIONAL] = "conditional", [ROUTINE] = "library"};
  fprintf(out, "subgraph \"cluster_%p\" {\n", (void *)graph);
  for (size_t i = 0; i < graph->count; i++) {
    const struct work *work = &graph->nodes[i]->work;
    struct function *function;
    fprintf(out, "n%lu [label=\"%s", graph->nodes[i]->id, kinds[work->kind]);
    if (work->kind == LAUNCH && function_find(work->launch.function, &function) == hipSuccess) {
      fprintf(out, " %.*s", (int)strcspn(function->name, "\"\\"), function->name);
    }
    fputs("\"];\n", out);
    if (work->kind == CHILD) print_graph(out, work->child);
    for (unsigned body = 0; work->kind == CONDITIONAL && body < work->conditional.count; body++) print_graph(out, work->conditional.bodies[body]);
  }
  FOR_EDGES(graph, from, to) fprintf(out, "n%lu -> n%lu;\n", from->id, to->id);
  fputs("}\n", out);
}

hipError_t api_GraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned flags) {
  REQUIRE_VALID(is_graph(graph) && path);
  FILE *out = fopen(path, "we");
  REQUIRE(out, hipErrorOperatingSystem);
  fputs("digraph dot {\n", out);
  print_graph(out, graph);
  fputs("}\n", out);
  return fclose(out) == 0 ? hipSuccess : hipErrorOperatingSystem;
}
