#include "objects.h"

struct farewell {
  void(CL_CALLBACK *function)(void *handle, void *data);
  void *data;
  struct farewell *earlier;
};

static struct index living = EMPTY_INDEX;

void *object_new(size_t size, enum kind kind, cl_context context, void (*destroy)(void *)) {
  struct object *object = zeroed(size);
  *object = (struct object){&dispatch, object, kind, 1, destroy, context ? retain(context) : NULL};
  index_add(&living, &object->self);
  return object;
}

cl_int check(const void *handle, enum kind kind) {
  return handle && index_find(&living, handle) && ((const struct object *)handle)->kind == kind ? CL_SUCCESS : kind;
}

void *retain(void *object) {
  ((struct object *)object)->references++;
  return object;
}

bool release_unless_last(void *handle) {
  struct object *object = handle;
  unsigned count = object->references;
  while (count > 1 && !atomic_compare_exchange_weak(&object->references, &count, count - 1)) {}
  return count > 1;
}

void release(void *handle) {
  struct object *object = handle;
  if (!object || --object->references > 0) return;
  index_remove(&living, &object->self);
  if (object->destroy) object->destroy(object);
  for (struct farewell *farewell; (farewell = object->farewells); free(farewell)) {
    object->farewells = farewell->earlier;
    farewell->function(object, farewell->data);
  }
  release(object->context);
  free(object);
}

cl_int object_on_destruction(void *handle, enum kind kind, void *function, void *data) {
  TRY(check(handle, kind));
  REQUIRE_VALID(function);
  struct farewell *farewell = NEW(struct farewell, function, data);
  farewell->earlier = atomic_exchange(&((struct object *)handle)->farewells, farewell);
  return CL_SUCCESS;
}

cl_int give_bytes(const void *bytes, size_t size, QUERY) {
  REQUIRE_VALID(!answer || room >= size);
  if (answer && size) memcpy(answer, bytes, size);
  if (answer_size) *answer_size = size;
  return CL_SUCCESS;
}

struct properties properties_copy(const void *list) {
  const cl_properties *words = list;
  if (!words) return (struct properties){0};
  size_t count = 0;
  while (words[count]) count += 2;
  size_t size = (count + 1) * sizeof *words;
  return (struct properties){duplicate(words, size), size};
}

bool properties_repeat_a_name(const void *list) {
  for (const cl_properties *one = list; one && *one; one += 2) {
    for (const cl_properties *other = list; other < one; other += 2) {
      if (*one == *other) return true;
    }
  }
  return false;
}
