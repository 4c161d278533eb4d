/* The last error of each thread. */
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
