/* Questions about an address. */
#include "allocations.h"

hipError_t api_MemGetAddressRange(hipDeviceptr_t *start, size_t *size, hipDeviceptr_t address) {
  TRY(usable());
  struct allocation allocation = allocation_on_device(address);
  REQUIRE(allocation.start, hipErrorNotFound);
  if (start) *start = allocation.start;
  if (size) *size = allocation.size;
  return hipSuccess;
}

hipError_t api_PointerGetAttributes(hipPointerAttributes *attributes, const void *pointer) {
  TRY(usable());
  REQUIRE_VALID(attributes);
  struct allocation allocation = allocation_on_device(pointer);
  void *address = (void *)pointer;
  *attributes = (hipPointerAttributes){.type = allocation.type,
                                       .device = allocation.start ? allocation.device : hipInvalidDeviceId,
                                       .devicePointer = allocation.start ? address : NULL,
                                       .hostPointer = allocation.type == hipMemoryTypeDevice ? NULL : address,
                                       .isManaged = allocation.type == hipMemoryTypeManaged,
                                       .allocationFlags = allocation.flags};
  return allocation.origin == REGISTERED ? backend.hipHostGetDevicePointer(&attributes->devicePointer, address, 0) : hipSuccess;
}

hipError_t api_MemPtrGetInfo(void *pointer, size_t *size) { return size ? api_MemGetAddressRange(NULL, size, pointer) : hipErrorInvalidValue; }

/* For an address in no allocation, each answer is 0. */
static hipError_t answer(void *value, unsigned attribute, void *pointer, bool for_driver) {
  hipPointerAttributes known;
  TRY(api_PointerGetAttributes(&known, pointer));
  struct allocation a = allocation_on_device(pointer);
  switch (attribute) {
  case CU_POINTER_ATTRIBUTE_CONTEXT: return a.start ? api_DevicePrimaryCtxRetain(value, a.device) : GIVE((void **)value, NULL);
  case CU_POINTER_ATTRIBUTE_MEMORY_TYPE: return GIVE((unsigned *)value, for_driver && known.isManaged ? CU_MEMORYTYPE_DEVICE : a.type);
  case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: return GIVE((void **)value, known.devicePointer);
  case CU_POINTER_ATTRIBUTE_HOST_POINTER: return GIVE((void **)value, a.start ? known.hostPointer : NULL);
  case CU_POINTER_ATTRIBUTE_SYNC_MEMOPS:
  case CU_POINTER_ATTRIBUTE_MAPPED: return GIVE((unsigned *)value, a.start != NULL);
  case CU_POINTER_ATTRIBUTE_BUFFER_ID:
  case CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID: return GIVE((uint64_t *)value, a.serial);
  case CU_POINTER_ATTRIBUTE_IS_MANAGED: return GIVE((unsigned *)value, known.isManaged);
  case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return GIVE((int *)value, known.device);
  case CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE: return GIVE((unsigned *)value, a.type == hipMemoryTypeDevice && a.origin == ALLOCATED);
  case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
  case CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR: return GIVE((void **)value, a.start);
  case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
  case CU_POINTER_ATTRIBUTE_MAPPING_SIZE: return GIVE((size_t *)value, a.size);
  case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE: return GIVE((void **)value, a.origin == MAPPED ? NULL : a.owner);
  case CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE:
  case CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE: return GIVE((unsigned *)value, 0);
  default: return hipErrorNotSupported;
  }
}

hipError_t pointer_attribute(void *value, unsigned attribute, void *pointer, bool for_driver) {
  TRY(usable());
  return allocation_on_device(pointer).start ? answer(value, attribute, pointer, for_driver) : hipErrorInvalidValue;
}

hipError_t pointer_attributes(unsigned count, const unsigned *attributes, void **values, void *pointer, bool for_driver) {
  REQUIRE_VALID(attributes && values);
  for (unsigned i = 0; i < count; i++) TRY(answer(values[i], attributes[i], pointer, for_driver));
  return hipSuccess;
}

hipError_t api_PointerGetAttribute(void *value, hipPointer_attribute attribute, hipDeviceptr_t pointer) {
  return pointer_attribute(value, attribute, pointer, false);
}

hipError_t api_DrvPointerGetAttributes(unsigned count, hipPointer_attribute *attributes, void **values, hipDeviceptr_t pointer) {
  return pointer_attributes(count, attributes, values, pointer, false);
}

/* The one attribute that can be set is about GPUDirect, which has no part here. */
hipError_t api_PointerSetAttribute(const void *value, hipPointer_attribute attribute, hipDeviceptr_t pointer) {
  REQUIRE_VALID(value && attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS);
  return pointer_attribute(&(unsigned){0}, attribute, pointer, false);
}
