/* Objects that graphs keep alive: the program's, and the words of conditional nodes. */
#include <stdatomic.h>

#include "streams.h"

struct hipUserObject {
  struct hipUserObject *self;
  void *data;
  hipHostFn_t destroy;
  atomic_ulong references;
  bool is_condition, has_initial;
  unsigned initial;
};

static struct index objects = EMPTY_INDEX;

static void release(hipUserObject_t object, unsigned count) {
  if ((object->references -= count) > 0) return;
  index_remove(&objects, object);
  object->destroy(object->data);
  free(object);
}

hipError_t api_UserObjectCreate(hipUserObject_t *object, void *data, hipHostFn_t destroy, unsigned count, unsigned flags) {
  REQUIRE_VALID(object && destroy && count > 0 && count <= __INT_MAX__ && flags == hipUserObjectNoDestructorSync);
  hipUserObject_t fresh = NEW(struct hipUserObject, NULL, data, destroy, count);
  *object = index_add(&objects, fresh->self = fresh);
  return hipSuccess;
}

hipError_t api_UserObjectRetain(hipUserObject_t object, unsigned count) {
  REQUIRE_VALID(index_find(&objects, object) && count > 0 && count <= __INT_MAX__);
  object->references += count;
  return hipSuccess;
}

hipError_t api_UserObjectRelease(hipUserObject_t object, unsigned count) {
  REQUIRE_VALID(index_find(&objects, object) && count > 0 && count <= object->references);
  release(object, count);
  return hipSuccess;
}

#define FOR_HOLDS(hold, graph) for (struct hold *hold = graph->holds; hold < graph->holds + graph->hold_count; hold++)

static void add_hold(struct ihipGraph *graph, struct hold fresh) {
  FOR_HOLDS(hold, graph) {
    if (hold->object != fresh.object) continue;
    hold->count += fresh.count;
    return;
  }
  graph->holds = resized(graph->holds, graph->hold_count + 1, sizeof fresh);
  graph->holds[graph->hold_count++] = fresh;
}

hipError_t api_GraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count, unsigned flags) {
  REQUIRE_VALID(is_graph(graph) && flags <= hipGraphUserObjectMove);
  TRY(api_UserObjectRetain(object, count));
  add_hold(graph, (struct hold){object, count});
  return flags == hipGraphUserObjectMove ? api_UserObjectRelease(object, count) : hipSuccess;
}

hipError_t api_GraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count) {
  REQUIRE_VALID(is_graph(graph) && count > 0);
  FOR_HOLDS(hold, graph) {
    if (hold->object != object || hold->count < count) continue;
    if ((hold->count -= count) == 0) *hold = graph->holds[--graph->hold_count];
    return api_UserObjectRelease(object, count);
  }
  return hipErrorInvalidValue;
}

void holds_copy(struct ihipGraph *to, const struct ihipGraph *from) {
  to->holds = duplicate(from->holds, (to->hold_count = from->hold_count) * sizeof *to->holds);
  FOR_HOLDS(hold, to) hold->object->references += hold->count;
}

void holds_release(struct ihipGraph *graph) {
  FOR_HOLDS(hold, graph) release(hold->object, hold->count);
  free(graph->holds);
}

hipError_t holds_begin_launch(const struct ihipGraph *graph, struct stream *stream) {
  FOR_HOLDS(hold, graph) {
    if (!hold->object->has_initial) continue;
    TRY(stream_wait(stream));
    *(volatile unsigned *)hold->object->data = hold->object->initial;
  }
  return hipSuccess;
}

static void release_one(void *object) { release(object, 1); }

hipError_t holds_end_launch(const struct ihipGraph *graph, struct stream *stream) {
  FOR_HOLDS(hold, graph) {
    hold->object->references++;
    TRY(host_call_run((struct host_call){.function = release_one, .data = hold->object}, stream));
  }
  return hipSuccess;
}

void holds_add_condition(struct ihipGraph *graph, volatile unsigned *word, const unsigned *initial, hipHostFn_t destroy) {
  hipUserObject_t object = NEW(struct hipUserObject, NULL, (void *)word, destroy, 1, true, initial, initial ? *initial : 0);
  add_hold(graph, (struct hold){index_add(&objects, object->self = object), 1});
}

bool holds_condition(const struct ihipGraph *graph, volatile unsigned *word) {
  FOR_HOLDS(hold, graph) {
    if (hold->object->is_condition && hold->object->data == word) return true;
  }
  return false;
}
