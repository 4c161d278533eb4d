/* Hints about where to keep managed memory. Not every ROCm can tell them again, so they are kept here too. */
#include "../support/shared_pages.h"
#include "allocations.h"
#include "capture.h"

/* Places count from hipInvalidDeviceId, so that 0 is none. */
struct page {
  uint64_t accessors;
  uint8_t read_mostly, preferred, prefetched;
};

static uint64_t bit_of(int device) { return 1ull << (device - hipCpuDeviceId) % 64; }

static struct page *page_of(const char *address) {
  struct allocation allocation = allocation_at(address);
  struct page *pages = allocation_note(address, (allocation.size / PAGE_BYTES + 2) * sizeof *pages);
  return pages + ((uintptr_t)address / PAGE_BYTES - (uintptr_t)allocation.start / PAGE_BYTES);
}

#define FOR_PAGES(start, size) for (struct page *page = page_of(start), *last = page_of((const char *)start + size - 1); page <= last; page++)

/* Hints about memory that is not managed have nothing to do. */
static hipError_t check_hint(const void *pointer, size_t size, int device, bool *applies) {
  struct allocation allocation = allocation_at(pointer);
  if (device != hipCpuDeviceId) TRY(device_check(device));
  REQUIRE_VALID(allocation.start && allocation_holds(allocation, pointer, size));
  *applies = allocation.type == hipMemoryTypeManaged && size > 0;
  return hipSuccess;
}

hipError_t api_MemPrefetchAsync(const void *pointer, size_t size, int device, hipStream_t handle) {
  struct stream *stream;
  bool applies;
  TRY(stream_for_work(handle, &stream));
  TRY(check_hint(pointer, size, device, &applies));
  if (applies) FOR_PAGES(pointer, size) page->prefetched = device - hipInvalidDeviceId;
  return applies && !stream->capture ? backend.hipMemPrefetchAsync(pointer, size, device, stream->handle) : hipSuccess;
}

hipError_t api_MemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int device) {
  bool applies, ignores_device = advice <= hipMemAdviseUnsetReadMostly || advice == hipMemAdviseUnsetPreferredLocation;
  if (ignores_device) device = current_device();
  TRY(usable());
  TRY(check_hint(pointer, size, device, &applies));
  if (!applies) return hipSuccess;
  TRY(backend.hipMemAdvise(pointer, size, advice, device));
  FOR_PAGES(pointer, size) {
    if (advice == hipMemAdviseSetReadMostly || advice == hipMemAdviseUnsetReadMostly) page->read_mostly = advice == hipMemAdviseSetReadMostly;
    if (advice == hipMemAdviseSetPreferredLocation) page->preferred = device - hipInvalidDeviceId;
    if (advice == hipMemAdviseUnsetPreferredLocation) page->preferred = 0;
    if (advice == hipMemAdviseSetAccessedBy) page->accessors |= bit_of(device);
    if (advice == hipMemAdviseUnsetAccessedBy) page->accessors &= ~bit_of(device);
  }
  return hipSuccess;
}

/* Every stream can use all managed memory at any time, so there is nothing to attach. */
hipError_t api_StreamAttachMemAsync(hipStream_t handle, void *pointer, size_t size, unsigned flags) {
  struct stream *stream;
  bool applies;
  TRY(stream_find(handle, &stream));
  REQUIRE_VALID(flags == hipMemAttachGlobal || flags == hipMemAttachHost || flags == hipMemAttachSingle);
  return check_hint(pointer, size, hipCpuDeviceId, &applies);
}

/* What holds for every page of a range. */
static struct page common_to(const void *pointer, size_t size) {
  struct page common = *page_of(pointer);
  FOR_PAGES(pointer, size) {
    common.accessors &= page->accessors;
    common.read_mostly &= page->read_mostly;
    if (common.preferred != page->preferred) common.preferred = 0;
    if (common.prefetched != page->prefetched) common.prefetched = 0;
  }
  return common;
}

static int location_type(int device) {
  return device >= 0 ? cudaMemLocationTypeDevice : device == hipCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeInvalid;
}

hipError_t api_MemRangeGetAttribute(void *value, size_t value_size, hipMemRangeAttribute attribute, const void *pointer, size_t size) {
  bool applies;
  TRY(usable() ?: check_hint(pointer, size, hipCpuDeviceId, &applies));
  REQUIRE_VALID(applies && value && value_size > 0 && (attribute == hipMemRangeAttributeAccessedBy ? value_size % 4 == 0 : value_size == 4));
  struct page page = common_to(pointer, size);
  int *out = value, preferred = page.preferred + hipInvalidDeviceId, prefetched = page.prefetched + hipInvalidDeviceId;
  switch ((int)attribute) {
  case cudaMemRangeAttributeReadMostly: return GIVE(out, page.read_mostly);
  case cudaMemRangeAttributePreferredLocation:
  case cudaMemRangeAttributePreferredLocationId: return GIVE(out, preferred);
  case cudaMemRangeAttributePreferredLocationType: return GIVE(out, location_type(preferred));
  case cudaMemRangeAttributeLastPrefetchLocation:
  case cudaMemRangeAttributeLastPrefetchLocationId: return GIVE(out, prefetched);
  case cudaMemRangeAttributeLastPrefetchLocationType: return GIVE(out, location_type(prefetched));
  case cudaMemRangeAttributeAccessedBy:
    for (size_t i = 0; i < value_size / 4; i++, page.accessors &= page.accessors - 1) {
      out[i] = page.accessors ? __builtin_ctzll(page.accessors) + hipCpuDeviceId : hipInvalidDeviceId;
    }
    return hipSuccess;
  default: return attribute == hipMemRangeAttributeCoherencyMode ? hipErrorNotSupported : hipErrorInvalidValue;
  }
}

hipError_t api_MemRangeGetAttributes(void **values, size_t *value_sizes, hipMemRangeAttribute *attributes, size_t count,
                                     const void *pointer, size_t size) {
  REQUIRE_VALID(values && value_sizes && attributes);
  for (size_t i = 0; i < count; i++) TRY(api_MemRangeGetAttribute(values[i], value_sizes[i], attributes[i], pointer, size));
  return hipSuccess;
}

/* Each location is for the ranges from its first one to the next location's. */
hipError_t cuda_MemPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count, cudaMemLocation *locations, size_t *firsts,
                                      size_t location_count, unsigned long long flags, cudaStream_t stream) {
  REQUIRE_VALID(pointers && sizes && locations && firsts && location_count > 0);
  for (size_t i = 0, at = 0; i < count; i++) {
    if (at + 1 < location_count && firsts[at + 1] == i) at++;
    int device = locations[at].type == cudaMemLocationTypeDevice ? locations[at].id : hipCpuDeviceId;
    TRY(api_MemPrefetchAsync(pointers[i], sizes[i], device, stream));
  }
  return hipSuccess;
}

/* Discarded memory may hold anything, and so also what it held. */
hipError_t cuda_MemDiscardBatchAsync(void **pointers, size_t *sizes, size_t count, unsigned long long flags, cudaStream_t stream) {
  REQUIRE_VALID(pointers && sizes);
  for (size_t i = 0; i < count; i++) TRY(api_StreamAttachMemAsync(stream, pointers[i], sizes[i], hipMemAttachGlobal));
  return hipSuccess;
}

hipError_t cuda_MemDiscardAndPrefetchBatchAsync(void **pointers, size_t *sizes, size_t count, cudaMemLocation *locations, size_t *firsts,
                                                size_t location_count, unsigned long long flags, cudaStream_t stream) {
  return cuda_MemPrefetchBatchAsync(pointers, sizes, count, locations, firsts, location_count, flags, stream);
}
