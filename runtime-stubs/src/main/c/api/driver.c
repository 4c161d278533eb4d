/* CUDA's driver API on top of the runtime's. A device has one context, whose handle is its number plus one. */
#include "runtime.h"

enum { MAX_PUSHED = 64 };

static _Thread_local CUcontext pushed[MAX_PUSHED];
static _Thread_local int depth;

static hipError_t context_of(CUcontext *context, int ordinal) {
  hipDevice_t device;
  hipError_t status = context ? hipDeviceGet(&device, ordinal) : hipErrorInvalidValue;
  if (status == hipSuccess) *context = (CUcontext)(intptr_t)(ordinal + 1);
  return status;
}

static hipError_t current_context(CUcontext *context) {
  int device;
  hipError_t status = hipGetDevice(&device);
  return status == hipSuccess ? context_of(context, device) : status;
}

static hipError_t select_context(CUcontext context) { return context ? hipSetDevice((intptr_t)context - 1) : hipSuccess; }

static hipError_t push_context(CUcontext context) {
  hipError_t status = context && depth < MAX_PUSHED ? current_context(&pushed[depth]) : hipErrorInvalidValue;
  if (status == hipSuccess) status = select_context(context);
  if (status == hipSuccess) depth++;
  return status;
}

static hipError_t pop_context(CUcontext *popped) {
  hipError_t status = popped ? current_context(popped) : hipSuccess;
  return status == hipSuccess && depth > 0 ? select_context(pushed[--depth]) : status;
}

static hipError_t create_context(CUcontext *context, int device) {
  hipError_t status = context_of(context, device);
  return status == hipSuccess ? push_context(*context) : status;
}

/* What was allocated in it stays, as the runtime API shares the context. */
static hipError_t destroy_context(CUcontext context) {
  CUcontext current;
  hipError_t status = context ? current_context(&current) : hipErrorInvalidValue;
  return status == hipSuccess && current == context ? pop_context(NULL) : status;
}

static hipError_t name_error(CUresult error, const char **name) {
  switch (error) {
#define __GPUCC_ROW(symbol, value) \
  case symbol:                     \
    *name = #symbol;               \
    return hipSuccess;
#include <gpucc/api/driver_errors.def>
#undef __GPUCC_ROW
  }
  *name = NULL;
  return hipErrorInvalidValue;
}

static hipError_t describe_error(CUresult error, const char **text) {
  *text = hipGetErrorString((hipError_t)error);
  return hipSuccess;
}

/* A failure here is not the runtime API's last error. */
#define BODY(stream, action)                       \
  {                                                \
    hipError_t before = swap_last_error(hipSuccess); \
    default_stream = stream;                       \
    CUresult result = (CUresult)(action);          \
    default_stream = NULL;                         \
    swap_last_error(before);                       \
    return result;                                 \
  }
#define __GPUCC_ROW(name, parameters, action) \
  CUresult cu##name parameters BODY(NULL, action) EXPORT CUresult cu##name##_spt parameters BODY(hipStreamPerThread, action)
#include <gpucc/api/driver.def>
