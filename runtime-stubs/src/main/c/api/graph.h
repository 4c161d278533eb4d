/* Graphs are the library's own: a launch gives their work to a stream, one piece after another. So
   a graph can hold whatever a stream can run, on every device. */
#ifndef GPUCC_GRAPH_H
#define GPUCC_GRAPH_H

#include "work.h"

/* Nodes of one graph, by their places in it. */
struct places {
  size_t count, *each;
};

/* Says whether the place was new. */
bool places_add(struct places *places, size_t place);
void places_assign(struct places *places, struct places value);

struct hipGraphNode {
  struct hipGraphNode *self; /* the key of its handle */
  struct ihipGraph *graph;
  size_t place;
  struct places after;
  struct work work;
};

struct ihipGraph {
  struct ihipGraph *self;
  uint64_t id;
  size_t count, room;
  struct hipGraphNode **nodes;
  size_t *order; /* of a frozen graph */
};

struct ihipGraph *graph_new(void);

/* The node takes over work that has been kept. */
struct hipGraphNode *graph_add(struct ihipGraph *graph, struct work kept, struct places after);
hipError_t graph_copy(const struct ihipGraph *graph, struct ihipGraph **copy);

/* A copy that can run. A cycle is refused. */
hipError_t graph_freeze(const struct ihipGraph *graph, struct ihipGraph **frozen);
hipError_t graph_run(const struct ihipGraph *frozen, struct stream *stream);
void graph_free(struct ihipGraph *graph);

/* Gives a graph to the program. */
hipGraph_t graph_publish(struct ihipGraph *graph);

#endif
