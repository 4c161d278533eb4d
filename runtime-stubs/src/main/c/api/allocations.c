#include "allocations.h"

#include <search.h>

struct known {
  struct allocation allocation;
  int nodes;
  bool live;
  void *note;
  LIST_ENTRY(known) link;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *by_address;
static LIST_HEAD(, known) entries;

/* Ranges that overlap are equal. */
static int compare_ranges(const void *first, const void *second) {
  const struct allocation *a = first, *b = second;
  if (a->start < b->start) return (size_t)(b->start - a->start) < a->size ? 0 : -1;
  return (size_t)(a->start - b->start) < b->size ? 0 : 1;
}

static struct known *find(const void *start, size_t size) {
  struct known **node = tfind(&(struct allocation){(char *)start, size}, &by_address, compare_ranges);
  return node ? *node : NULL;
}

void allocation_add(struct allocation allocation) {
  LOCKED(&lock);
  if (allocation.size == 0 || find(allocation.start, allocation.size)) return;
  static uint64_t serials;
  allocation.serial = ++serials;
  struct known *entry = NEW(struct known, allocation);
  if (!tsearch(entry, &by_address, compare_ranges)) abort();
  LIST_INSERT_HEAD(&entries, entry, link);
}

struct allocation allocation_overlapping(const void *start, size_t size) {
  LOCKED(&lock);
  struct known *entry = find(start, size);
  return entry ? entry->allocation : (struct allocation){.type = hipMemoryTypeUnregistered};
}

struct allocation allocation_at(const void *address) { return allocation_overlapping(address, 1); }

struct allocation allocation_on_device(const void *address) {
  struct allocation found = allocation_at(address);
  void *start;
  size_t size;
  if (found.start || !address || backend.hipMemGetAddressRange(&start, &size, (void *)address) != hipSuccess) return found;
  /* Registered memory may have a second address, for which ROCm gives no start. */
  if (!start) start = (void *)address;
  return (struct allocation){start, size, hipMemoryTypeDevice, VARIABLE, current_device()};
}

void allocation_forget(const void *start) {
  LOCKED(&lock);
  struct known *entry = find(start, 1);
  if (!entry) return;
  tdelete(entry, &by_address, compare_ranges);
  LIST_REMOVE(entry, link);
  free(entry->note);
  free(entry);
}

bool allocation_holds(struct allocation allocation, const void *start, size_t size) {
  size_t offset = (const char *)start - allocation.start;
  if (offset > allocation.size) return false;
  for (struct allocation next = allocation; size > allocation.size - offset; allocation.size += next.size) {
    if (allocation.origin != MAPPED || (next = allocation_at(next.start + next.size)).origin != MAPPED) return false;
  }
  return true;
}

size_t allocation_piece(const void *start, size_t size) {
  struct allocation allocation = allocation_at(start);
  size_t rest = allocation.start + allocation.size - (const char *)start;
  return allocation.origin == MAPPED && rest < size ? rest : size;
}

void *allocation_note(const void *start, size_t size) {
  LOCKED(&lock);
  struct known *entry = find(start, 1);
  return entry->note ?: (entry->note = zeroed(size));
}

hipError_t allocation_free(struct allocation allocation) {
  allocation_forget(allocation.start);
  if (allocation.origin == POOLED) pool_count_free(allocation);
  if (allocation.origin == IMPORTED) return backend.hipIpcCloseMemHandle(allocation.start);
  if (allocation.origin == REGISTERED) return backend.hipHostUnregister(allocation.start);
  return allocation.type == hipMemoryTypeHost ? backend.hipHostFree(allocation.start) : backend.hipFree(allocation.start);
}

/* As in CUDA, what came from a pool outlives a reset. */
static size_t collect_for_reset(struct allocation **doomed) {
  LOCKED(&lock);
  size_t count = 0;
  struct known *entry;
  LIST_FOREACH(entry, &entries, link) {
    struct allocation each = entry->allocation;
    if (each.device != current_device() || (each.origin != ALLOCATED && each.origin != REGISTERED)) continue;
    *doomed = resized(*doomed, count + 1, sizeof each);
    (*doomed)[count++] = each;
  }
  return count;
}

void allocations_reset(void) {
  struct allocation *doomed = NULL;
  for (size_t left = collect_for_reset(&doomed); left > 0;) allocation_free(doomed[--left]);
  free(doomed);
}

static struct graph_bytes {
  _Atomic uint64_t now, most;
} graph_bytes[MAX_DEVICES];

hipError_t graph_memory_allocate(size_t size, int device, void **start) {
  ON_DEVICE(device);
  TRY(backend.hipExtMallocWithFlags(start, size, hipDeviceMallocDefault));
  allocation_add((struct allocation){*start, size, hipMemoryTypeDevice, OF_GRAPH, device});
  uint64_t now = graph_bytes[device].now += size;
  if (now > graph_bytes[device].most) graph_bytes[device].most = now;
  return hipSuccess;
}

static bool is_peak(hipGraphMemAttributeType attribute) {
  return attribute == hipGraphMemAttrUsedMemHigh || attribute == hipGraphMemAttrReservedMemHigh;
}

/* Nothing is held back for later, so what is reserved is what is used. */
hipError_t api_DeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value) {
  TRY(device_check(device));
  REQUIRE_VALID(attribute <= hipGraphMemAttrReservedMemHigh);
  return GIVE((uint64_t *)value, is_peak(attribute) ? graph_bytes[device].most : graph_bytes[device].now);
}

hipError_t api_DeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value) {
  TRY(device_check(device));
  REQUIRE_VALID(is_peak(attribute) && value && *(uint64_t *)value == 0);
  graph_bytes[device].most = graph_bytes[device].now;
  return hipSuccess;
}

hipError_t api_DeviceGraphMemTrim(int device) { return device_check(device); }

static void change_graph_memory(void *start, int nodes, const bool *live) {
  pthread_mutex_lock(&lock);
  struct known *entry = find(start, 1);
  entry->nodes += nodes;
  if (live) entry->live = *live;
  struct known now = *entry;
  pthread_mutex_unlock(&lock);
  if (now.nodes > 0 || now.live) return;
  ON_DEVICE(now.allocation.device);
  device_wait();
  graph_bytes[now.allocation.device].now -= now.allocation.size;
  allocation_free(now.allocation);
}

void graph_memory_count_nodes(void *start, int change) { change_graph_memory(start, change, NULL); }
void graph_memory_set_live(void *start, bool live) { change_graph_memory(start, 0, &live); }
