/* The last error of each thread, and the errors' names. */
#include "services.h"

static _Thread_local hipError_t last;

hipError_t record(hipError_t status) {
  if (status != hipSuccess && status != hipErrorNotReady) last = status;
  return status;
}

hipError_t swap_last_error(hipError_t status) {
  hipError_t before = last;
  last = status;
  return before;
}

hipError_t hipPeekAtLastError(void) {
  hipError_t fault = sticky_error(current_device());
  return fault != hipSuccess ? fault : last;
}

hipError_t hipGetLastError(void) {
  hipError_t status = hipPeekAtLastError();
  last = hipSuccess;
  return status;
}

cudaError_t cudaPeekAtLastError(void) { return (cudaError_t)hipPeekAtLastError(); }
cudaError_t cudaGetLastError(void) { return (cudaError_t)hipGetLastError(); }

static const struct description {
  int value;
  const char *cuda, *hip, *text;
} descriptions[] = {
#define __GPUCC_ROW(cuda, hip, value, text) {value, #cuda, #hip, text},
#include <gpucc/api/errors.def>
#undef __GPUCC_ROW
};

static struct description describe(int error) {
  for (size_t i = 0; i < COUNT(descriptions); i++) {
    if (descriptions[i].value == error) return descriptions[i];
  }
  const char *unknown = "unrecognized error code";
  return (struct description){error, unknown, unknown, unknown};
}

const char *cudaGetErrorName(cudaError_t error) { return describe(error).cuda; }
const char *hipGetErrorName(hipError_t error) { return describe(error).hip; }
const char *cudaGetErrorString(cudaError_t error) { return describe(error).text; }
const char *hipGetErrorString(hipError_t error) { return describe(error).text; }
