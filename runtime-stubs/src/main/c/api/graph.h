/* Graphs are the library's own: a launch gives their work to a stream, one piece after another. So
   a graph can hold whatever a stream can run, on every device. */
#ifndef GPUCC_GRAPH_H
#define GPUCC_GRAPH_H

#include "attributes.h"
#include "work.h"

/* Nodes of one graph, by their places in it. */
struct places {
  size_t count, *each;
};

/* These say whether anything changed. */
bool places_add(struct places *places, size_t place);
bool places_remove(struct places *places, size_t place);
void places_assign(struct places *places, struct places value);

struct hipGraphNode {
  struct hipGraphNode *self; /* the key of its handle */
  struct ihipGraph *graph;
  size_t place;
  struct places after;
  struct work work;
  uint64_t id, source_id; /* the second is that of the node which this one copies */
  bool disabled;
  struct attributes *attributes;
  /* How the program described a copy, a fill or an allocation. Null if it was captured. */
  hipGraphNodeParams *description;
};

/* References to a user object. */
struct hold {
  hipUserObject_t object;
  unsigned count;
};

struct ihipGraph {
  struct ihipGraph *self;
  size_t count, room;
  struct hipGraphNode **nodes;
  size_t *order; /* of a frozen graph */
  bool is_embedded, is_being_captured;
  struct ihipGraph *around; /* of a conditional node's body */
  size_t hold_count;
  struct hold *holds;
};

bool is_graph(hipGraph_t graph);
bool is_node(hipGraphNode_t node);

/* Adds the places of nodes that must all be different ones of that graph. */
hipError_t places_of(hipGraph_t graph, const hipGraphNode_t *nodes, size_t count, struct places *places);

struct ihipGraph *graph_new(void);

/* The node takes over work that has been kept. */
struct hipGraphNode *graph_add(struct ihipGraph *graph, struct work kept, struct places after);
hipError_t graph_copy(const struct ihipGraph *graph, struct ihipGraph **copy);

/* A copy that can run. A cycle is refused. */
hipError_t graph_freeze(const struct ihipGraph *graph, struct ihipGraph **frozen);
hipError_t graph_run(const struct ihipGraph *frozen, struct stream *stream);
void graph_free(struct ihipGraph *graph);

/* The node that copies `source`, in a graph or in those that it embeds, or null. */
struct hipGraphNode *graph_find_copy(const struct ihipGraph *graph, const struct hipGraphNode *source);

/* A flag for each place: whether it is among `last`, or one of those follows it. */
bool *graph_ancestors(const struct ihipGraph *graph, struct places last);

hipGraphNodeType node_type(const struct hipGraphNode *node);

/* The node of an executable graph that stands for one of the program's. */
hipError_t executable_node(hipGraphExec_t executable, hipGraphNode_t node, struct hipGraphNode **found);

void holds_copy(struct ihipGraph *to, const struct ihipGraph *from);
void holds_release(struct ihipGraph *graph);

/* Before a launch, sets the graph's conditions. After it, keeps its objects until the stream has done its work. */
hipError_t holds_begin_launch(const struct ihipGraph *graph, struct stream *stream);
hipError_t holds_end_launch(const struct ihipGraph *graph, struct stream *stream);

/* Makes a condition that lives as long as the graph. With `initial`, each launch sets it first. */
void holds_add_condition(struct ihipGraph *graph, volatile unsigned *word, const unsigned *initial, hipHostFn_t release);
bool holds_condition(const struct ihipGraph *graph, volatile unsigned *word);

#endif
