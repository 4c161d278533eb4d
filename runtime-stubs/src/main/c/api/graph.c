#include "graph.h"

#include <stdatomic.h>

bool places_add(struct places *places, size_t place) {
  for (size_t i = 0; i < places->count; i++) {
    if (places->each[i] == place) return false;
  }
  places->each = resized(places->each, places->count + 1, sizeof place);
  places->each[places->count++] = place;
  return true;
}

void places_assign(struct places *places, struct places value) {
  free(places->each);
  *places = (struct places){value.count, duplicate(value.each, value.count * sizeof *value.each)};
}

struct ihipGraph *graph_new(void) {
  static atomic_ulong ids;
  struct ihipGraph *graph = NEW(struct ihipGraph, .id = ++ids);
  return graph->self = graph;
}

struct hipGraphNode *graph_add(struct ihipGraph *graph, struct work kept, struct places after) {
  struct hipGraphNode *node = NEW(struct hipGraphNode, .graph = graph, .place = graph->count, .work = kept);
  places_assign(&node->after, after);
  if (graph->count == graph->room) graph->nodes = resized(graph->nodes, graph->room = 2 * graph->room + 4, sizeof node);
  return graph->nodes[graph->count++] = node->self = node;
}

hipError_t graph_copy(const struct ihipGraph *graph, struct ihipGraph **copy) {
  struct ihipGraph *fresh = graph_new();
  for (size_t i = 0; i < graph->count; i++) {
    struct work kept;
    hipError_t status = work_keep(&graph->nodes[i]->work, &kept);
    if (status != hipSuccess) {
      graph_free(fresh);
      return status;
    }
    graph_add(fresh, kept, graph->nodes[i]->after);
  }
  *copy = fresh;
  return hipSuccess;
}

/* A depth-first search that puts each node after its dependencies, and otherwise keeps the order in
   which the nodes were added. Gives null if it meets a node that is still on its path. */
static size_t *find_order(const struct ihipGraph *graph) {
  struct visit {
    enum { UNSEEN, ON_PATH, ORDERED } state;
    size_t next_dependency;
  } *visits = zeroed(graph->count * sizeof *visits);
  size_t *order = resized(NULL, graph->count, sizeof *order), *path = resized(NULL, graph->count, sizeof *path);
  size_t ordered = 0, depth = 0, root = 0;
  while (ordered < graph->count) {
    size_t next;
    if (depth == 0) {
      next = root++;
    } else {
      size_t top = path[depth - 1];
      struct places after = graph->nodes[top]->after;
      if (visits[top].next_dependency == after.count) {
        visits[top].state = ORDERED;
        order[ordered++] = path[--depth];
        continue;
      }
      next = after.each[visits[top].next_dependency++];
    }
    if (visits[next].state == ON_PATH) break;
    if (visits[next].state == UNSEEN) visits[path[depth++] = next].state = ON_PATH;
  }
  free(visits);
  free(path);
  if (ordered == graph->count) return order;
  free(order);
  return NULL;
}

hipError_t graph_freeze(const struct ihipGraph *graph, struct ihipGraph **frozen) {
  size_t *order = find_order(graph);
  REQUIRE_VALID(order);
  hipError_t status = graph_copy(graph, frozen);
  if (status == hipSuccess) (*frozen)->order = order;
  else free(order);
  return status;
}

hipError_t graph_run(const struct ihipGraph *frozen, struct stream *stream) {
  for (size_t i = 0; i < frozen->count; i++) TRY(work_run(&frozen->nodes[frozen->order[i]]->work, stream));
  return hipSuccess;
}

void graph_free(struct ihipGraph *graph) {
  for (size_t i = 0; i < graph->count; i++) {
    work_discard(&graph->nodes[i]->work);
    free(graph->nodes[i]->after.each);
    free(graph->nodes[i]);
  }
  free(graph->nodes);
  free(graph->order);
  free(graph);
}
