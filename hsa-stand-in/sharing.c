/* Virtual memory, and memory of other processes. */
#include "stand_in.h"

_Static_assert(sizeof(struct shared_pages) <= sizeof(hsa_amd_ipc_memory_t), "a handle must name the pages");

static hsa_status_t status_of(hipError_t error) { return error == hipSuccess ? OK : INVALID; }
static hipMemGenericAllocationHandle_t memory_of(hsa_amd_vmem_alloc_handle_t handle) { return (void *)handle.handle; }

hsa_status_t hsa_amd_ipc_memory_create(void *start, size_t size, hsa_amd_ipc_memory_t *handle) {
  struct shared_pages pages;
  if (emulator_share(start, size, &pages) != hipSuccess) return INVALID;
  memcpy(handle, &pages, sizeof pages);
  return OK;
}

hsa_status_t hsa_amd_ipc_memory_attach(const hsa_amd_ipc_memory_t *handle, size_t size, uint32_t count, const hsa_agent_t *agents, void **start) {
  struct shared_pages pages;
  memcpy(&pages, handle, sizeof pages);
  pages.size = whole_pages(pages.size);
  return status_of(emulator_attach(pages, start));
}

hsa_status_t hsa_amd_ipc_memory_detach(void *start) { return status_of(emulated_hipIpcCloseMemHandle(start)); }

hsa_status_t hsa_amd_vmem_address_reserve(void **start, size_t size, uint64_t wanted, uint64_t flags) {
  return status_of(emulated_hipMemAddressReserve(start, size, 0, (void *)wanted, 0));
}

hsa_status_t hsa_amd_vmem_address_free(void *start, size_t size) { return status_of(emulated_hipMemAddressFree(start, size)); }

hsa_status_t hsa_amd_vmem_handle_create(hsa_amd_memory_pool_t pool, size_t size, hsa_amd_memory_type_t type, uint64_t flags,
                                        hsa_amd_vmem_alloc_handle_t *handle) {
  return status_of(emulated_hipMemCreate((void *)&handle->handle, size, NULL, 0));
}

hsa_status_t hsa_amd_vmem_handle_release(hsa_amd_vmem_alloc_handle_t handle) { return status_of(emulated_hipMemRelease(memory_of(handle))); }

hsa_status_t hsa_amd_vmem_map(void *start, size_t size, size_t offset, hsa_amd_vmem_alloc_handle_t handle, uint64_t flags) {
  return offset == 0 ? status_of(emulated_hipMemMap(start, size, 0, memory_of(handle), 0)) : INVALID;
}

hsa_status_t hsa_amd_vmem_unmap(void *start, size_t size) { return status_of(emulated_hipMemUnmap(start, size)); }

/* HSA's permissions have HIP's numbers. */
hsa_status_t hsa_amd_vmem_set_access(void *start, size_t size, const hsa_amd_memory_access_desc_t *access, size_t count) {
  return status_of(emulated_hipMemSetAccess(start, size, &(hipMemAccessDesc){.flags = (hipMemAccessFlags)access->permissions}, 1));
}

hsa_status_t hsa_amd_vmem_export_shareable_handle(int *file, hsa_amd_vmem_alloc_handle_t handle, uint64_t flags) {
  return status_of(emulated_hipMemExportToShareableHandle(file, memory_of(handle), hipMemHandleTypePosixFileDescriptor, 0));
}

hsa_status_t hsa_amd_vmem_import_shareable_handle(int file, hsa_amd_vmem_alloc_handle_t *handle) {
  return status_of(emulated_hipMemImportFromShareableHandle((void *)&handle->handle, (void *)(intptr_t)file, hipMemHandleTypePosixFileDescriptor));
}
