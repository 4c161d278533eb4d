/* The device properties in ROCm 5's layout, for objects that another compiler built with its headers.
   ROCm 6 renamed the function when it changed the structure. */
#include "runtime.h"

#include <string.h>

#define FIELDS(KEPT, DROPPED)                                                                                       \
  KEPT(name) KEPT(totalGlobalMem) KEPT(sharedMemPerBlock) KEPT(regsPerBlock) KEPT(warpSize) KEPT(maxThreadsPerBlock) \
  KEPT(maxThreadsDim) KEPT(maxGridSize) KEPT(clockRate) KEPT(memoryClockRate) KEPT(memoryBusWidth)                  \
  KEPT(totalConstMem) KEPT(major) KEPT(minor) KEPT(multiProcessorCount) KEPT(l2CacheSize)                           \
  KEPT(maxThreadsPerMultiProcessor) KEPT(computeMode) KEPT(clockInstructionRate) KEPT(arch) KEPT(concurrentKernels) \
  KEPT(pciDomainID) KEPT(pciBusID) KEPT(pciDeviceID) KEPT(maxSharedMemoryPerMultiProcessor) KEPT(isMultiGpuBoard)   \
  KEPT(canMapHostMemory) DROPPED(gcnArch) KEPT(gcnArchName) KEPT(integrated) KEPT(cooperativeLaunch)                \
  KEPT(cooperativeMultiDeviceLaunch) KEPT(maxTexture1DLinear) KEPT(maxTexture1D) KEPT(maxTexture2D)                 \
  KEPT(maxTexture3D) KEPT(hdpMemFlushCntl) KEPT(hdpRegFlushCntl) KEPT(memPitch) KEPT(textureAlignment)              \
  KEPT(texturePitchAlignment) KEPT(kernelExecTimeoutEnabled) KEPT(ECCEnabled) KEPT(tccDriver)                       \
  KEPT(cooperativeMultiDeviceUnmatchedFunc) KEPT(cooperativeMultiDeviceUnmatchedGridDim)                            \
  KEPT(cooperativeMultiDeviceUnmatchedBlockDim) KEPT(cooperativeMultiDeviceUnmatchedSharedMem) KEPT(isLargeBar)     \
  KEPT(asicRevision) KEPT(managedMemory) KEPT(directManagedMemAccessFromHost) KEPT(concurrentManagedAccess)         \
  KEPT(pageableMemoryAccess) KEPT(pageableMemoryAccessUsesHostPageTables)

#define DECLARE(field) __typeof__(((hipDeviceProp_t *)0)->field) field;
#define DECLARE_INT(field) int field;
struct old_properties {
  FIELDS(DECLARE, DECLARE_INT)
};

#undef hipGetDeviceProperties
EXPORT hipError_t hipGetDeviceProperties(struct old_properties *old, int device) {
  hipDeviceProp_t current;
  hipError_t status = old ? hipGetDevicePropertiesR0600(&current, device) : record(hipErrorInvalidValue);
  if (status != hipSuccess) return status;
#define COPY(field) memcpy(&old->field, &current.field, sizeof old->field);
#define CLEAR(field) old->field = 0;
  FIELDS(COPY, CLEAR)
  return hipSuccess;
}
