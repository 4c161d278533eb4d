/* The last error of each thread, with CUDA's rules on every backend, and the errors' names. */
#include "runtime.h"

static _Thread_local hipError_t last;

/* A fault in a kernel leaves the device unusable until it is reset. */
static _Atomic hipError_t sticky;

static bool is_kernel_fault(int status) {
  return status == hipErrorIllegalAddress || status == hipErrorAssert || status == hipErrorLaunchTimeOut ||
         (status >= cudaErrorIllegalInstruction && status <= hipErrorLaunchFailure);
}

hipError_t record(hipError_t status) {
  if (status != hipSuccess && status != hipErrorNotReady) last = status;
  if (is_kernel_fault(status)) sticky = status;
  return status;
}

hipError_t swap_last_error(hipError_t status) {
  hipError_t before = last;
  last = status;
  return before;
}

void forget_sticky_error(void) { last = sticky = hipSuccess; }

hipError_t hipPeekAtLastError(void) { return sticky != hipSuccess ? sticky : last; }
ALSO_CUDA(PeekAtLastError)

hipError_t hipGetLastError(void) {
  hipError_t status = hipPeekAtLastError();
  last = hipSuccess;
  return status;
}
ALSO_CUDA(GetLastError)

static const struct description {
  int value;
  const char *cuda, *hip, *text;
} descriptions[] = {
#define __GPUCC_ROW(cuda, hip, value, text) {value, #cuda, #hip, text},
#include <gpucc/api/errors.def>
#undef __GPUCC_ROW
};

static struct description describe(int error) {
  for (size_t i = 0; i < sizeof descriptions / sizeof *descriptions; i++) {
    if (descriptions[i].value == error) return descriptions[i];
  }
  const char *unknown = "unrecognized error code";
  return (struct description){error, unknown, unknown, unknown};
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error).cuda; }
const char *hipGetErrorName(hipError_t error) { return describe(error).hip; }
const char *hipGetErrorString(hipError_t error) { return describe(error).text; }
ALSO_CUDA(GetErrorString)
