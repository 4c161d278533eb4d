/* Mapping. A region is copied to the host when it is mapped, and back when it is unmapped if it may have changed. */
#include "memory.h"

struct mapping {
  struct region device, host;
  bool writes;
  LIST_ENTRY(mapping) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static cl_mem root_of(cl_mem memory) { return memory->parent ? root_of(memory->parent) : memory; }

cl_uint mappings_count(cl_mem memory) {
  LOCKED(&lock);
  cl_uint count = 0;
  struct mapping *mapping;
  LIST_FOREACH(mapping, &root_of(memory)->mappings, link) count += mapping->device.memory == memory;
  return count;
}

static void forget_mappings(cl_mem memory) {
  LOCKED(&lock);
  for (struct mapping *mapping = LIST_FIRST(&root_of(memory)->mappings), *next; mapping; mapping = next) {
    next = LIST_NEXT(mapping, link);
    if (mapping->device.memory != memory) continue;
    LIST_REMOVE(mapping, link);
    free(mapping);
  }
}

void mappings_discard(cl_mem memory) {
  forget_mappings(memory);
  if (memory->parent || memory->flags & CL_MEM_USE_HOST_PTR || !memory->host.start) return;
  if (memory->flags & CL_MEM_ALLOC_HOST_PTR) hipHostFree(memory->host.start);
  else free(memory->host.start);
}

/* Programs ask for CL_MEM_ALLOC_HOST_PTR in order to get pinned memory. */
static cl_int make_host_copy(cl_mem root) {
  void *start;
  bool is_made = root->flags & CL_MEM_ALLOC_HOST_PTR ? hipHostMalloc(&start, root->size, hipHostMallocPortable) == hipSuccess
                                                     : posix_memalign(&start, BUFFER_ALIGNMENT, root->size) == 0;
  REQUIRE(is_made, CL_MAP_FAILURE);
  root->host = (struct box){start, root->device.row_pitch, root->device.slice_pitch};
  return CL_SUCCESS;
}

static struct region on_host(struct region device) {
  cl_mem root = root_of(device.memory);
  struct box box = root->host, tight = root->device;
  size_t offset = device.box.start - tight.start;
  box.start += offset / tight.slice_pitch * box.slice_pitch + offset % tight.slice_pitch / tight.row_pitch * box.row_pitch + offset % tight.row_pitch;
  if (root != device.memory) box = (struct box){box.start, device.box.row_pitch, device.box.slice_pitch};
  return (struct region){NULL, box, device.extent};
}

static cl_int add(struct region region, bool writes, struct region *host) {
  LOCKED(&lock);
  cl_mem root = root_of(region.memory);
  struct mapping *mapping;
  LIST_FOREACH(mapping, &root->mappings, link) REQUIRE(!mapping->writes || !regions_overlap(mapping->device, region), CL_INVALID_OPERATION);
  if (!root->host.start) TRY(make_host_copy(root));
  mapping = NEW(struct mapping, region, *host = on_host(region), writes);
  LIST_INSERT_HEAD(&root->mappings, mapping, link);
  return CL_SUCCESS;
}

static bool take(cl_mem memory, const void *start, struct mapping *taken) {
  LOCKED(&lock);
  struct mapping *mapping;
  LIST_FOREACH(mapping, &root_of(memory)->mappings, link) {
    if (mapping->device.memory != memory || mapping->host.box.start != start) continue;
    LIST_REMOVE(mapping, link);
    *taken = *mapping;
    free(mapping);
    return true;
  }
  return false;
}

static cl_int map(struct order order, struct region region, cl_map_flags flags, struct box *box) {
  cl_mem memory = region.memory;
  REQUIRE_VALID(region.extent.width > 0 && flags <= CL_MAP_WRITE_INVALIDATE_REGION);
  REQUIRE(!(flags & CL_MAP_READ && memory->flags & HOST_MAY_NOT_READ), CL_INVALID_OPERATION);
  REQUIRE(!(flags > CL_MAP_READ && memory->flags & HOST_MAY_NOT_WRITE), CL_INVALID_OPERATION);
  struct region host;
  TRY(order_check(order) ?: add(region, flags != CL_MAP_READ, &host));
  struct work work = copy_work(host, region);
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION) work.start = NULL;
  cl_int status = enqueue(order, work);
  if (status == CL_SUCCESS) *box = host.box;
  else take(memory, host.box.start, &(struct mapping){0});
  return status;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset, size_t size, WAITS, cl_int *status) {
  struct region region;
  struct box host;
  CREATE(void *, region_of_buffer(queue, buffer, offset, size, &region)
                     ?: map(ORDER(CL_COMMAND_MAP_BUFFER, blocks), region, flags, &host) ?: (made = host.start, CL_SUCCESS));
}

static cl_int map_image(struct order order, struct region region, cl_map_flags flags, size_t *row_pitch, size_t *slice_pitch, void **start) {
  bool is_sliced = has_slices(region.memory->type);
  struct box host;
  REQUIRE_VALID(row_pitch && (slice_pitch || !is_sliced));
  TRY(map(order, region, flags, &host));
  *start = host.start;
  *row_pitch = host.row_pitch;
  if (slice_pitch) *slice_pitch = is_sliced ? host.slice_pitch : 0;
  return CL_SUCCESS;
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags, const size_t *origin, const size_t *size,
                        size_t *row_pitch, size_t *slice_pitch, WAITS, cl_int *status) {
  struct region region;
  CREATE(void *, region_of_image(queue, image, origin, size, &region)
                     ?: map_image(ORDER(CL_COMMAND_MAP_IMAGE, blocks), region, flags, row_pitch, slice_pitch, &made));
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *start, WAITS) {
  struct order order = ORDER(CL_COMMAND_UNMAP_MEM_OBJECT, false);
  struct mapping mapping;
  TRY(check_on(queue, memory, MEMORY) ?: order_check(order));
  REQUIRE_VALID(take(memory, start, &mapping));
  struct work work = copy_work(mapping.device, mapping.host);
  if (!mapping.writes) work.start = NULL;
  return enqueue(order, work);
}
