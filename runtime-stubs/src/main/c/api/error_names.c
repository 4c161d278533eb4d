/* The names and texts of errors. */
#include "runtime.h"

static const char UNKNOWN[] = "unrecognized error code";

#define __GPUCC_ROW(name, value) \
  case name: return #name;

const char *cudaGetErrorName(cudaError_t error) {
  switch (error) {
#include <gpucc/api/cuda_errors.def>
  }
  return UNKNOWN;
}

const char *hipGetErrorName(hipError_t error) {
  switch (error) {
#include <gpucc/api/hip_errors.def>
  }
  return UNKNOWN;
}

/* An error that gpucc never gives has its name for a text. */
static const char *text_of(cudaError_t error, const char *name) {
  switch (error) {
  case cudaSuccess: return "no error";
  case cudaErrorInvalidValue: return "invalid argument";
  case cudaErrorMemoryAllocation: return "out of memory";
  case cudaErrorInitializationError: return "initialization error";
  case cudaErrorCudartUnloading: return "driver shutting down";
  case cudaErrorProfilerDisabled: return "profiler disabled while using external profiling tool";
  case cudaErrorInvalidConfiguration: return "invalid configuration argument";
  case cudaErrorInvalidPitchValue: return "invalid pitch argument";
  case cudaErrorInvalidSymbol: return "invalid device symbol";
  case cudaErrorInvalidDevicePointer: return "invalid device pointer";
  case cudaErrorInvalidChannelDescriptor: return "invalid channel descriptor";
  case cudaErrorInvalidMemcpyDirection: return "invalid copy direction for memcpy";
  case cudaErrorInvalidFilterSetting: return "linear filtering needs a texture that gives floats";
  case cudaErrorInsufficientDriver: return "driver version is insufficient for runtime version";
  case cudaErrorMissingConfiguration: return "__global__ function call is not configured";
  case cudaErrorPriorLaunchFailure: return "unspecified launch failure in prior launch";
  case cudaErrorInvalidDeviceFunction: return "invalid device function";
  case cudaErrorNoDevice: return "no capable device is detected";
  case cudaErrorInvalidDevice: return "invalid device ordinal";
  case cudaErrorInvalidKernelImage: return "device kernel image is invalid";
  case cudaErrorDeviceUninitialized: return "invalid device context";
  case cudaErrorMapBufferObjectFailed: return "mapping of buffer object failed";
  case cudaErrorUnmapBufferObjectFailed: return "unmapping of buffer object failed";
  case cudaErrorAlreadyMapped: return "resource already mapped";
  case cudaErrorNoKernelImageForDevice: return "no kernel image is available for execution on the device";
  case cudaErrorAlreadyAcquired: return "resource already acquired";
  case cudaErrorNotMapped: return "resource not mapped";
  case cudaErrorECCUncorrectable: return "uncorrectable ECC error encountered";
  case cudaErrorUnsupportedLimit: return "limit is not supported on this architecture";
  case cudaErrorDeviceAlreadyInUse: return "exclusive-thread device already in use by a different thread";
  case cudaErrorPeerAccessUnsupported: return "peer access is not supported between these two devices";
  case cudaErrorInvalidPtx: return "invalid kernel file";
  case cudaErrorInvalidSource: return "device kernel image is invalid";
  case cudaErrorFileNotFound: return "file not found";
  case cudaErrorSharedObjectSymbolNotFound: return "shared object symbol not found";
  case cudaErrorSharedObjectInitFailed: return "shared object initialization failed";
  case cudaErrorOperatingSystem: return "OS call failed or operation not supported on this OS";
  case cudaErrorInvalidResourceHandle: return "invalid resource handle";
  case cudaErrorIllegalState: return "the operation cannot be performed in the present state";
  case cudaErrorSymbolNotFound: return "named symbol not found";
  case cudaErrorNotReady: return "device not ready";
  case cudaErrorIllegalAddress: return "an illegal memory access was encountered";
  case cudaErrorLaunchOutOfResources: return "too many resources requested for launch";
  case cudaErrorLaunchTimeout: return "the launch timed out and was terminated";
  case cudaErrorPeerAccessAlreadyEnabled: return "peer access is already enabled";
  case cudaErrorPeerAccessNotEnabled: return "peer access has not been enabled";
  case cudaErrorSetOnActiveProcess: return "cannot set while device is active in this process";
  case cudaErrorContextIsDestroyed: return "context is destroyed";
  case cudaErrorAssert: return "device-side assert triggered";
  case cudaErrorHostMemoryAlreadyRegistered: return "part or all of the requested memory range is already mapped";
  case cudaErrorHostMemoryNotRegistered: return "pointer does not correspond to a registered memory region";
  case cudaErrorIllegalInstruction: return "an illegal instruction was encountered";
  case cudaErrorMisalignedAddress: return "misaligned address";
  case cudaErrorLaunchFailure: return "unspecified launch failure";
  case cudaErrorCooperativeLaunchTooLarge: return "too many blocks in cooperative launch";
  case cudaErrorNotSupported: return "operation not supported";
  case cudaErrorStreamCaptureUnsupported: return "operation not permitted when stream is capturing";
  case cudaErrorStreamCaptureInvalidated: return "operation failed due to a previous error during capture";
  case cudaErrorStreamCaptureMerge: return "operation would merge two separate captures";
  case cudaErrorStreamCaptureUnmatched: return "the capture was not initiated in this stream";
  case cudaErrorStreamCaptureUnjoined: return "capturing stream has unjoined work";
  case cudaErrorStreamCaptureIsolation: return "captured work would depend on work outside its capture";
  case cudaErrorStreamCaptureImplicit: return "the legacy stream would depend on a capturing stream";
  case cudaErrorCapturedEvent: return "operation not permitted on an event of a capture";
  case cudaErrorStreamCaptureWrongThread: return "another thread began the capture";
  case cudaErrorGraphExecUpdateFailure: return "the graph differs too much for an update";
  case cudaErrorUnknown: return "unknown error";
  case cudaErrorNotPermitted: return "operation not permitted";
  case cudaErrorLaunchPendingCountExceeded: return "kernels have launched more children than may wait";
  default: return name;
  }
}

const char *cudaGetErrorString(cudaError_t error) { return text_of(error, cudaGetErrorName(error)); }
const char *hipGetErrorString(hipError_t error) { return text_of((cudaError_t)error, hipGetErrorName(error)); }

hipError_t api_DrvGetErrorName(hipError_t error, const char **name) {
  return GIVE(name, hipGetErrorName(error)) ?: *name == UNKNOWN ? hipErrorInvalidValue : hipSuccess;
}

hipError_t api_DrvGetErrorString(hipError_t error, const char **text) {
  return GIVE(text, hipGetErrorString(error)) ?: *text == UNKNOWN ? hipErrorInvalidValue : hipSuccess;
}
