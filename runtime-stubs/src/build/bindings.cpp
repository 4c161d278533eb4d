// bindings DIRECTORY: writes gpucc.runtime.abi, the Java side of the emulator's functions.
#include "bindings.h"

#include <hip/hip_runtime_api.h>

#include <cstring>

#include "../main/c/device/watch.h"

#define __GPUCC_API(name) hip##name

template <> constexpr const char *record_of<hipDeviceProp_t> = "DeviceProperties";
template <> constexpr const char *record_of<hipMemAccessDesc> = "Access";
template <> constexpr const char *record_of<watch> = "Watch";

static void write_errors(const Bindings &bindings) {
  std::string rows;
#define __GPUCC_ROW(hip, value) \
  if (hip != hipSuccess) rows += "  " + Bindings::capitals(#hip + std::strlen("hipError")) + "(" #value "),\n";
#include <gpucc/api/hip_errors.def>
  bindings.write("HipError", "public enum HipError {\n" + rows + "  ;\n  public final int code;\n  HipError(int code) { this.code = code; }\n}\n");
}

// Everything but dynamic parallelism.
static int architecture_flags() {
  hipDeviceProp_t properties;
  int flags = -1;
  std::memcpy(&properties.arch, &flags, sizeof flags);
  properties.arch.hasDynamicParallelism = 0;
  std::memcpy(&flags, &properties.arch, sizeof flags);
  return flags;
}

int main(int, char **arguments) {
  Bindings bindings(arguments[1], "gpucc.runtime.abi");
#include "../main/c/device/emulator_functions.h"

#define PROPERTY(name) FIELD(hipDeviceProp_t, name)
  PROPERTY(name) PROPERTY(gcnArchName) PROPERTY(major) PROPERTY(minor) PROPERTY(arch) PROPERTY(warpSize)
  PROPERTY(totalGlobalMem) PROPERTY(totalConstMem) PROPERTY(memPitch) PROPERTY(l2CacheSize) PROPERTY(memoryBusWidth)
  PROPERTY(sharedMemPerBlock) PROPERTY(sharedMemPerBlockOptin) PROPERTY(maxSharedMemoryPerMultiProcessor)
  PROPERTY(regsPerBlock) PROPERTY(regsPerMultiprocessor) PROPERTY(multiProcessorCount)
  PROPERTY(maxThreadsPerBlock) PROPERTY(maxThreadsPerMultiProcessor) PROPERTY(maxThreadsDim) PROPERTY(maxGridSize)
  PROPERTY(clockRate) PROPERTY(memoryClockRate) PROPERTY(clockInstructionRate)
  PROPERTY(canMapHostMemory) PROPERTY(hostRegisterSupported)
  PROPERTY(concurrentKernels) PROPERTY(deviceOverlap) PROPERTY(asyncEngineCount) PROPERTY(streamPrioritiesSupported)
  PROPERTY(cooperativeLaunch) PROPERTY(memoryPoolsSupported) PROPERTY(pciBusID)
  bindings.field<hipMemAccessDesc, int>("device", offsetof(hipMemAccessDesc, location.id));
  FIELD(watch, start) FIELD(watch, end) FIELD(watch, touched)

  CONSTANT(HIP_VERSION) CONSTANT(hipStreamNonBlocking)
  CONSTANT(hipDeviceAttributeClockInstructionRate) CONSTANT(hipDeviceAttributeWallClockRate)
  CONSTANT(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK) CONSTANT(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)
  CONSTANT(HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES) CONSTANT(HIP_FUNC_ATTRIBUTE_NUM_REGS)
  CONSTANT(hipDeviceAttributeVirtualMemoryManagementSupported) CONSTANT(hipDeviceAttributeCanUseStreamWaitValue)
  CONSTANT(hipDeviceAttributeFineGrainSupport) CONSTANT(hipDeviceAttributePhysicalMultiProcessorCount)
  CONSTANT(hipStreamWaitValueGte) CONSTANT(hipStreamWaitValueEq) CONSTANT(hipStreamWaitValueAnd)
  bindings.constant("ARCHITECTURE_FLAGS", architecture_flags());

  bindings.write();
  write_errors(bindings);
}
