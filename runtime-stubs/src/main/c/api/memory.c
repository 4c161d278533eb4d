/* Allocating, registering, sharing and freeing memory. */
#include "allocations.h"
#include "capture.h"

enum { PITCH_ALIGNMENT = 256 };

/* The start of every allocation. It must not happen behind the back of a capture. */
static hipError_t begin(void **pointer) {
  TRY(usable());
  REQUIRE_VALID(pointer);
  *pointer = NULL;
  return capture_forbid_unsafe_call();
}

static hipError_t keep(hipError_t status, void **pointer, size_t size, hipMemoryType type, enum origin origin, unsigned flags) {
  if (status == hipSuccess) allocation_add((struct allocation){*pointer, size, type, origin, current_device(), flags});
  return status;
}

hipError_t api_ExtMallocWithFlags(void **pointer, size_t size, unsigned flags) {
  TRY(begin(pointer));
  if (size == 0) return hipSuccess;
  return keep(backend.hipExtMallocWithFlags(pointer, size, flags), pointer, size, hipMemoryTypeDevice, ALLOCATED, flags);
}

hipError_t api_Malloc(void **pointer, size_t size) { return api_ExtMallocWithFlags(pointer, size, hipDeviceMallocDefault); }

/* CUDA's manual refuses a size of 0, but its runtime gives a null pointer, and programs rely on that. */
hipError_t api_MallocManaged(void **pointer, size_t size, unsigned flags) {
  TRY(begin(pointer));
  REQUIRE_VALID(flags == hipMemAttachGlobal || flags == hipMemAttachHost);
  if (size == 0) return hipSuccess;
  return keep(backend.hipMallocManaged(pointer, size, flags), pointer, size, hipMemoryTypeManaged, ALLOCATED, flags);
}

/* CUDA's pinned memory is always coherent, and ROCm's only if asked. ROCm's hipHostAlloc is of no
   use: it gives device memory for the default flags. */
hipError_t api_HostMalloc(void **pointer, size_t size, unsigned flags) {
  TRY(begin(pointer));
  if (size == 0) return hipSuccess;
  unsigned coherence = flags & hipHostMallocNonCoherent ? 0 : hipHostMallocCoherent;
  return keep(backend.hipHostMalloc(pointer, size, flags | coherence), pointer, size, hipMemoryTypeHost, ALLOCATED, flags);
}

hipError_t api_HostAlloc(void **pointer, size_t size, unsigned flags) { return api_HostMalloc(pointer, size, flags); }
hipError_t api_MallocHost(void **pointer, size_t size) { return api_HostMalloc(pointer, size, hipHostAllocDefault); }
hipError_t api_MemAllocHost(void **pointer, size_t size) { return api_MallocHost(pointer, size); }

hipError_t api_MallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  REQUIRE_VALID(pitch);
  size_t size;
  *pitch = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
  REQUIRE(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &size), hipErrorOutOfMemory);
  return api_Malloc(pointer, size);
}

hipError_t api_MemAllocPitch(hipDeviceptr_t *pointer, size_t *pitch, size_t width, size_t height, unsigned element_bytes) {
  REQUIRE_VALID(width > 0 && height > 0 && (element_bytes == 4 || element_bytes == 8 || element_bytes == 16));
  return api_MallocPitch(pointer, pitch, width, height);
}

hipError_t api_Malloc3D(hipPitchedPtr *pointer, hipExtent extent) {
  REQUIRE_VALID(pointer);
  size_t rows;
  REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows), hipErrorOutOfMemory);
  pointer->xsize = extent.width;
  pointer->ysize = extent.height;
  return api_MallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

static hipError_t release(struct allocation allocation) {
  TRY(capture_forbid_unsafe_call());
  ON_DEVICE(allocation.device);
  TRY(device_wait());
  if (allocation.origin != OF_GRAPH) return allocation_free(allocation);
  graph_memory_set_live(allocation.start, false);
  return hipSuccess;
}

static hipError_t freeable(void *pointer, struct allocation *allocation) {
  *allocation = allocation_at(pointer);
  REQUIRE_VALID(allocation->start == pointer && allocation->origin != REGISTERED && allocation->origin != VARIABLE);
  REQUIRE_VALID(allocation->origin != MAPPED && (allocation->origin != IMPORTED || allocation->owner));
  return hipSuccess;
}

hipError_t api_Free(void *pointer) {
  TRY(usable());
  if (!pointer) return hipSuccess;
  struct allocation allocation;
  TRY(freeable(pointer, &allocation));
  return release(allocation);
}

hipError_t api_FreeHost(void *pointer) { return api_Free(pointer); }
hipError_t api_HostFree(void *pointer) { return api_Free(pointer); }

hipError_t api_FreeAsync(void *pointer, hipStream_t handle) {
  struct stream *stream;
  struct allocation allocation;
  TRY(stream_for_work(handle, &stream));
  if (!pointer) return hipSuccess;
  TRY(freeable(pointer, &allocation));
  if (allocation.origin == OF_GRAPH) return submit(stream, &(struct work){RELEASE, .memory = pointer});
  REQUIRE_VALID(!stream->capture);
  return allocation.origin == POOLED ? pool_free(allocation, stream->handle) : release(allocation);
}

hipError_t api_HostRegister(void *pointer, size_t size, unsigned flags) {
  TRY(usable());
  REQUIRE_VALID(pointer && size > 0);
  TRY(capture_forbid_unsafe_call());
  REQUIRE(!allocation_overlapping(pointer, size).start, hipErrorHostMemoryAlreadyRegistered);
  return keep(backend.hipHostRegister(pointer, size, flags), &pointer, size, hipMemoryTypeHost, REGISTERED, flags);
}

hipError_t api_HostUnregister(void *pointer) {
  TRY(usable());
  REQUIRE_VALID(pointer);
  struct allocation allocation = allocation_at(pointer);
  REQUIRE(allocation.start == pointer && allocation.origin == REGISTERED, hipErrorHostMemoryNotRegistered);
  return release(allocation);
}

hipError_t api_HostGetDevicePointer(void **device, void *host, unsigned flags) {
  TRY(usable());
  hipMemoryType type = allocation_at(host).type;
  REQUIRE_VALID(device && flags == 0 && (type == hipMemoryTypeHost || type == hipMemoryTypeManaged));
  return backend.hipHostGetDevicePointer(device, host, flags);
}

hipError_t api_HostGetFlags(unsigned *flags, void *host) {
  TRY(usable());
  struct allocation allocation = allocation_at(host);
  REQUIRE_VALID(flags && allocation.type == hipMemoryTypeHost);
  *flags = allocation.flags;
  return hipSuccess;
}

hipError_t api_MemGetInfo(size_t *available, size_t *total) {
  TRY(usable());
  size_t unwanted[2];
  return backend.hipMemGetInfo(available ?: &unwanted[0], total ?: &unwanted[1]);
}

hipError_t api_IpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer) {
  TRY(usable());
  struct allocation allocation = allocation_at(pointer);
  REQUIRE_VALID(handle && allocation.type == hipMemoryTypeDevice && allocation.origin == ALLOCATED);
  return memory_export(allocation, handle);
}

hipError_t memory_export(struct allocation allocation, hipIpcMemHandle_t *handle) {
  ON_DEVICE(allocation.device);
  *handle = (hipIpcMemHandle_t){0};
  return backend.hipIpcGetMemHandle(handle, allocation.start);
}

hipError_t memory_import(hipIpcMemHandle_t handle, void *pool, void **pointer) {
  void *start;
  size_t size;
  TRY(begin(pointer));
  TRY(backend.hipIpcOpenMemHandle(pointer, handle, hipIpcMemLazyEnablePeerAccess));
  TRY(backend.hipMemGetAddressRange(&start, &size, *pointer));
  allocation_add((struct allocation){start, size, hipMemoryTypeDevice, IMPORTED, current_device(), .owner = pool});
  return hipSuccess;
}

hipError_t api_IpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags) {
  REQUIRE_VALID(flags <= hipIpcMemLazyEnablePeerAccess);
  return memory_import(handle, NULL, pointer);
}

hipError_t api_IpcCloseMemHandle(void *pointer) {
  TRY(usable());
  struct allocation allocation = allocation_at(pointer);
  REQUIRE_VALID(allocation.origin == IMPORTED && allocation.start == pointer);
  return release(allocation);
}
