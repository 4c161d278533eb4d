/* Making buffers, and what all memory objects share. */
#include "memory.h"

enum {
  ACCESS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
  HOST_ACCESS = HOST_MAY_NOT_READ | HOST_MAY_NOT_WRITE,
  FROM_HOST = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR,
  PLACEMENT = FROM_HOST | CL_MEM_ALLOC_HOST_PTR
};

static cl_device_id home_of(cl_context context) { return context->home ?: context->devices.each[0]; }

void storage_free(cl_context context, void *storage) {
  if (storage) (context->shares_through_host ? hipHostFree : hipFree)(storage);
}

cl_int storage_new(cl_context context, struct extent extent, struct box from, void **storage) {
  ON_DEVICE(home_of(context));
  size_t size = extent.width * extent.height * extent.depth;
  hipError_t status = context->shares_through_host ? hipHostMalloc(storage, size, hipHostMallocPortable) : hipMalloc(storage, size);
  REQUIRE(from_hip(context, status) == CL_SUCCESS, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  if (from.start) status = box_copy(box_without_gaps(*storage, extent), from, extent, NULL) ?: hipStreamSynchronize(NULL);
  if (status == hipSuccess) return CL_SUCCESS;
  storage_free(context, *storage);
  *storage = NULL;
  return from_hip(context, status);
}

cl_int memory_check_flags(cl_mem_flags flags) {
  REQUIRE_VALID((flags & ~(cl_mem_flags)(ACCESS | HOST_ACCESS | PLACEMENT)) == 0);
  REQUIRE_VALID(__builtin_popcount(flags & ACCESS) <= 1 && __builtin_popcount(flags & HOST_ACCESS) <= 1);
  REQUIRE_VALID(!(flags & CL_MEM_USE_HOST_PTR) || (flags & PLACEMENT) == CL_MEM_USE_HOST_PTR);
  return CL_SUCCESS;
}

cl_int memory_check_new(const cl_mem_properties *properties, cl_mem_flags *flags, const void *host, cl_mem parent) {
  REQUIRE(!properties || !*properties, CL_INVALID_PROPERTY);
  TRY(memory_check_flags(*flags));
  REQUIRE_VALID(!parent || !(*flags & PLACEMENT));
  REQUIRE(!host == !(*flags & FROM_HOST), CL_INVALID_HOST_PTR);
  if (!parent) return CL_SUCCESS;
  cl_mem_flags access = parent->flags & ACCESS, host_access = parent->flags & HOST_ACCESS;
  if (!(*flags & ACCESS)) *flags |= access;
  if (!(*flags & HOST_ACCESS)) *flags |= host_access;
  REQUIRE_VALID(access <= CL_MEM_READ_WRITE || *flags & access);
  REQUIRE_VALID(!host_access || *flags & (host_access | CL_MEM_HOST_NO_ACCESS));
  *flags |= parent->flags & PLACEMENT;
  return CL_SUCCESS;
}

static void destroy(void *handle) {
  cl_mem memory = handle;
  mappings_discard(memory);
  storage_free(memory->base.context, memory->description);
  if (memory->parent) release(memory->parent);
  else storage_free(memory->base.context, memory->device.start);
  free(memory->properties.words);
}

cl_int memory_new(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, struct extent extent, struct box host,
                  cl_mem parent, size_t offset, cl_mem *made) {
  void *storage = parent ? parent->device.start + offset : NULL;
  if (!parent) TRY(storage_new(context, extent, host, &storage));
  cl_mem memory = *made = object_new(sizeof *memory, MEMORY, context, destroy);
  memory->type = CL_MEM_OBJECT_BUFFER;
  memory->flags = flags;
  memory->properties = properties_copy(properties);
  memory->size = extent.width * extent.height * extent.depth;
  memory->parent = parent ? retain(parent) : NULL;
  memory->offset = offset;
  memory->device = box_without_gaps(storage, extent);
  if (flags & CL_MEM_USE_HOST_PTR) memory->host = parent ? box_without_gaps(parent->host.start + offset, extent) : host;
  return CL_SUCCESS;
}

static cl_int create(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host, cl_mem *made) {
  TRY(check(context, CONTEXT) ?: memory_check_new(properties, &flags, host, NULL));
  REQUIRE(size > 0 && size <= largest_allocation(home_of(context)), CL_INVALID_BUFFER_SIZE);
  struct extent extent = {size, 1, 1};
  return memory_new(context, properties, flags, extent, box_without_gaps(host, extent), NULL, 0, made);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host,
                                    cl_int *status) {
  CREATE(cl_mem, create(context, properties, flags, size, host, &made));
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
  return clCreateBufferWithProperties(context, NULL, flags, size, host, status);
}

static cl_int create_part(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const cl_buffer_region *part, cl_mem *made) {
  TRY(check(buffer, MEMORY));
  REQUIRE(!is_image(buffer) && !buffer->parent, CL_INVALID_MEM_OBJECT);
  TRY(memory_check_new(NULL, &flags, NULL, buffer));
  REQUIRE_VALID(type == CL_BUFFER_CREATE_TYPE_REGION && part && part->origin <= buffer->size && part->size <= buffer->size - part->origin);
  REQUIRE(part->size > 0, CL_INVALID_BUFFER_SIZE);
  REQUIRE(part->origin % BUFFER_ALIGNMENT == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  return memory_new(buffer->base.context, NULL, flags, (struct extent){part->size, 1, 1}, (struct box){0}, buffer, part->origin, made);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *part, cl_int *status) {
  CREATE(cl_mem, create_part(buffer, flags, type, part, &made));
}

COUNTED(MemObject, cl_mem, MEMORY)

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK *function)(cl_mem, void *), void *data) {
  return object_on_destruction(memory, MEMORY, function, data);
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info name, QUERY) {
  TRY(check(memory, MEMORY));
  switch (name) {
  case CL_MEM_TYPE: return GIVE(cl_mem_object_type, memory->type);
  case CL_MEM_FLAGS: return GIVE(cl_mem_flags, memory->flags);
  case CL_MEM_SIZE: return GIVE(size_t, memory->size);
  case CL_MEM_HOST_PTR: return GIVE(void *, memory->flags & CL_MEM_USE_HOST_PTR ? memory->host.start : NULL);
  case CL_MEM_MAP_COUNT: return GIVE(cl_uint, mappings_count(memory));
  case CL_MEM_REFERENCE_COUNT: return GIVE(cl_uint, memory->base.references);
  case CL_MEM_CONTEXT: return GIVE(cl_context, memory->base.context);
  case CL_MEM_ASSOCIATED_MEMOBJECT: return GIVE(cl_mem, memory->parent);
  case CL_MEM_OFFSET: return GIVE(size_t, memory->offset);
  case CL_MEM_USES_SVM_POINTER: return GIVE(cl_bool, CL_FALSE);
  case CL_MEM_PROPERTIES: return GIVE_BYTES(memory->properties.words, memory->properties.size);
  default: return CL_INVALID_VALUE;
  }
}

/* Every device of a context reaches an object where it lies. */
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_mem_migration_flags flags, WAITS) {
  TRY(check(queue, QUEUE));
  REQUIRE_VALID(count > 0 && objects && flags <= (CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
  for (cl_uint i = 0; i < count; i++) TRY(check_on(queue, objects[i], MEMORY));
  return enqueue(ORDER(CL_COMMAND_MIGRATE_MEM_OBJECTS, false), (struct work){0});
}
