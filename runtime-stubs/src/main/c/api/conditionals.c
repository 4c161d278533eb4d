/* Conditional nodes. A handle is the address of a pinned word. The host reads it, so the launch of such a graph
   returns only when its last condition has been decided. */
#include "../support/shared_pages.h"
#include "streams.h"

union word {
  unsigned value;
  union word *next_spare;
};

/* A word is released by a stream's callback, which may not free memory. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static union word *spare;

static void release(void *word) {
  LOCKED(&lock);
  ((union word *)word)->next_spare = spare;
  spare = word;
}

static hipError_t take(union word **word) {
  LOCKED(&lock);
  if (!spare) {
    union word *page;
    TRY(backend.hipHostMalloc((void **)&page, PAGE_BYTES, hipHostMallocPortable | hipHostMallocCoherent));
    for (union word *each = page; each < page + PAGE_BYTES / sizeof *page; spare = each++) each->next_spare = spare;
  }
  spare = (*word = spare)->next_spare;
  return hipSuccess;
}

static struct ihipGraph *outermost(struct ihipGraph *graph) { return graph->around ? outermost(graph->around) : graph; }

hipError_t cuda_GraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph, unsigned initial, unsigned flags) {
  union word *word;
  REQUIRE_VALID(handle && is_graph(graph) && flags <= cudaGraphCondAssignDefault);
  TRY(usable() ?: take(&word));
  word->value = initial;
  holds_add_condition(outermost(graph), &word->value, flags ? &initial : NULL, release);
  return GIVE(handle, (uintptr_t)word);
}

hipError_t conditional_of_node(struct ihipGraph *graph, hipConditionalNodeParams *p, struct work *work) {
  unsigned most = p->type == cudaGraphCondTypeIf ? 2 : p->type == cudaGraphCondTypeWhile ? 1 : p->type == cudaGraphCondTypeSwitch ? __INT_MAX__ : 0;
  REQUIRE_VALID(p->size > 0 && p->size <= most && holds_condition(outermost(graph), (unsigned *)p->handle));
  p->phGraph_out = resized(NULL, p->size, sizeof graph);
  for (unsigned i = 0; i < p->size; i++) (p->phGraph_out[i] = graph_new())->is_embedded = true;
  *work = (struct work){CONDITIONAL, .conditional = {(unsigned *)p->handle, p->type, p->size, p->phGraph_out}};
  return hipSuccess;
}

hipError_t conditional_keep(const struct conditional *source, struct conditional *kept) {
  *kept = (struct conditional){source->condition, source->type, 0, resized(NULL, source->count, sizeof *source->bodies)};
  for (; kept->count < source->count; kept->count++) {
    hipError_t status = graph_freeze(source->bodies[kept->count], &kept->bodies[kept->count]);
    if (status != hipSuccess) return conditional_discard(kept), status;
  }
  return hipSuccess;
}

void conditional_discard(struct conditional *kept) {
  for (unsigned i = 0; i < kept->count; i++) graph_free(kept->bodies[i]);
  free(kept->bodies);
}

hipError_t conditional_run(const struct conditional *c, struct stream *stream) {
  do {
    TRY(stream_wait(stream));
    unsigned chosen = c->type == cudaGraphCondTypeSwitch ? *c->condition : !*c->condition;
    if (chosen >= c->count) break;
    TRY(graph_run(c->bodies[chosen], stream));
  } while (c->type == cudaGraphCondTypeWhile);
  return hipSuccess;
}
