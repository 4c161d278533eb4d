#include "graph.h"

#include <stdatomic.h>

static struct index graphs = EMPTY_INDEX, nodes = EMPTY_INDEX;

bool is_graph(hipGraph_t graph) { return index_find(&graphs, graph); }
bool is_node(hipGraphNode_t node) { return index_find(&nodes, node); }

bool places_add(struct places *places, size_t place) {
  for (size_t i = 0; i < places->count; i++) {
    if (places->each[i] == place) return false;
  }
  places->each = resized(places->each, places->count + 1, sizeof place);
  places->each[places->count++] = place;
  return true;
}

bool places_remove(struct places *places, size_t place) {
  for (size_t i = 0; i < places->count; i++) {
    if (places->each[i] != place) continue;
    memmove(places->each + i, places->each + i + 1, (--places->count - i) * sizeof place);
    return true;
  }
  return false;
}

void places_assign(struct places *places, struct places value) {
  free(places->each);
  *places = (struct places){value.count, duplicate(value.each, value.count * sizeof *value.each)};
}

hipError_t places_of(hipGraph_t graph, const hipGraphNode_t *list, size_t count, struct places *places) {
  REQUIRE_VALID(is_graph(graph) && (list || count == 0));
  for (size_t i = 0; i < count; i++) REQUIRE_VALID(is_node(list[i]) && list[i]->graph == graph && places_add(places, list[i]->place));
  return hipSuccess;
}

struct ihipGraph *graph_new(void) {
  struct ihipGraph *graph = NEW(struct ihipGraph);
  return index_add(&graphs, graph->self = graph);
}

struct hipGraphNode *graph_add(struct ihipGraph *graph, struct work kept, struct places after) {
  static atomic_ulong ids;
  struct hipGraphNode *node = NEW(struct hipGraphNode, .graph = graph, .place = graph->count, .work = kept, .id = ++ids);
  places_assign(&node->after, after);
  if (graph->count == graph->room) graph->nodes = resized(graph->nodes, graph->room = 2 * graph->room + 4, sizeof node);
  for (unsigned i = 0; kept.kind == CONDITIONAL && i < kept.conditional.count; i++) kept.conditional.bodies[i]->around = graph;
  return graph->nodes[graph->count++] = index_add(&nodes, node->self = node);
}

static void node_free(struct hipGraphNode *node) {
  index_remove(&nodes, node);
  work_discard(&node->work);
  free(node->after.each);
  free(node->attributes);
  free(node->description);
  free(node);
}

hipError_t api_GraphDestroyNode(hipGraphNode_t node) {
  REQUIRE_VALID(is_node(node) && !node->graph->is_being_captured);
  struct ihipGraph *graph = node->graph;
  memmove(graph->nodes + node->place, graph->nodes + node->place + 1, (--graph->count - node->place) * sizeof node);
  for (size_t place = 0; place < graph->count; place++) {
    struct places *after = &graph->nodes[place]->after;
    graph->nodes[place]->place = place;
    places_remove(after, node->place);
    for (size_t i = 0; i < after->count; i++) after->each[i] -= after->each[i] > node->place;
  }
  node_free(node);
  return hipSuccess;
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
    const struct hipGraphNode *source = graph->nodes[i];
    struct hipGraphNode *node = graph_add(fresh, kept, source->after);
    node->source_id = source->id;
    node->disabled = source->disabled;
    attributes_assign(&node->attributes, source->attributes);
    if (source->description) node->description = duplicate(source->description, sizeof *source->description);
  }
  holds_copy(fresh, graph);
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
  if (status != hipSuccess) return free(order), status;
  (*frozen)->order = order;
  (*frozen)->is_embedded = true;
  return hipSuccess;
}

hipError_t graph_run(const struct ihipGraph *frozen, struct stream *stream) {
  TRY(holds_begin_launch(frozen, stream));
  for (size_t i = 0; i < frozen->count; i++) {
    const struct hipGraphNode *node = frozen->nodes[frozen->order[i]];
    if (!node->disabled) TRY(work_run(&node->work, stream));
  }
  return holds_end_launch(frozen, stream);
}

void graph_free(struct ihipGraph *graph) {
  index_remove(&graphs, graph);
  for (size_t i = 0; i < graph->count; i++) node_free(graph->nodes[i]);
  holds_release(graph);
  free(graph->nodes);
  free(graph->order);
  free(graph);
}

/* A copy is at its source's place, unless nodes have been destroyed. */
struct hipGraphNode *graph_find_copy(const struct ihipGraph *graph, const struct hipGraphNode *source) {
  if (source->place < graph->count && graph->nodes[source->place]->source_id == source->id) return graph->nodes[source->place];
  struct hipGraphNode *found = NULL;
  for (size_t i = 0; i < graph->count && !found; i++) {
    const struct work *work = &graph->nodes[i]->work;
    if (graph->nodes[i]->source_id == source->id) found = graph->nodes[i];
    if (work->kind == CHILD && !found) found = graph_find_copy(work->child, source);
    for (unsigned body = 0; work->kind == CONDITIONAL && body < work->conditional.count && !found; body++) {
      found = graph_find_copy(work->conditional.bodies[body], source);
    }
  }
  return found;
}

bool *graph_ancestors(const struct ihipGraph *graph, struct places last) {
  bool *seen = zeroed(graph->count);
  size_t *pending = resized(NULL, graph->count, sizeof *pending), count = 0;
  for (struct places next = last;; next = graph->nodes[pending[--count]]->after) {
    for (size_t i = 0; i < next.count; i++) {
      if (!seen[next.each[i]]) seen[pending[count++] = next.each[i]] = true;
    }
    if (count == 0) break;
  }
  free(pending);
  return seen;
}
