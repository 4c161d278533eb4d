/* Handles, their settings, statuses, and the copies of vectors and matrices. */
#pragma GCC visibility push(default)
#include <cublas_v2.h>
#include <hipblas/hipblas.h>
#pragma GCC visibility pop

#include "cpu.h"

static struct index handles = EMPTY_INDEX;

int blas_status(hipError_t error, bool in_hip) {
#define EITHER(name) (in_hip ? (int)HIPBLAS_STATUS_##name : (int)CUBLAS_STATUS_##name)
  switch (error) {
  case hipSuccess: return EITHER(SUCCESS);
  case hipErrorNoDevice:
  case hipErrorDeinitialized:
  case hipErrorNotInitialized: return EITHER(NOT_INITIALIZED);
  case hipErrorOutOfMemory: return EITHER(ALLOC_FAILED);
  case hipErrorInvalidValue: return EITHER(INVALID_VALUE);
  case hipErrorNotSupported: return EITHER(NOT_SUPPORTED);
  case hipErrorNoBinaryForGpu: return EITHER(ARCH_MISMATCH);
  case hipErrorMapFailed: return EITHER(MAPPING_ERROR);
  default: return EITHER(EXECUTION_FAILED);
  }
}

hipError_t error_of_hipblas(int status) {
  switch (status) {
  case HIPBLAS_STATUS_SUCCESS: return hipSuccess;
  case HIPBLAS_STATUS_NOT_INITIALIZED: return hipErrorNotInitialized;
  case HIPBLAS_STATUS_ALLOC_FAILED: return hipErrorOutOfMemory;
  case HIPBLAS_STATUS_INVALID_ENUM:
  case HIPBLAS_STATUS_INVALID_VALUE: return hipErrorInvalidValue;
  case HIPBLAS_STATUS_NOT_SUPPORTED: return hipErrorNotSupported;
  case HIPBLAS_STATUS_ARCH_MISMATCH: return hipErrorNoBinaryForGpu;
  default: return hipErrorUnknown;
  }
}

const char *hipblasStatusToString(hipblasStatus_t status) {
#define __GPUCC_ROW(name, cuda, hip, text) if (status == hip) return "HIPBLAS_STATUS_" #name;
#include <gpucc/libraries/blas_statuses.def>
#undef __GPUCC_ROW
  return "HIPBLAS_STATUS_UNKNOWN";
}

const char *cublasGetStatusName(cublasStatus_t status) {
#define __GPUCC_ROW(name, cuda, hip, text) if (status == cuda) return "CUBLAS_STATUS_" #name;
#include <gpucc/libraries/blas_statuses.def>
#undef __GPUCC_ROW
  return "an unknown status";
}

const char *cublasGetStatusString(cublasStatus_t status) {
#define __GPUCC_ROW(name, cuda, hip, text) if (status == cuda) return text;
#include <gpucc/libraries/blas_statuses.def>
#undef __GPUCC_ROW
  return "an unknown status";
}

size_t cublasGetCudartVersion(void) { return CUDART_VERSION; }

hipError_t blas_handle_create(void **handle, bool allows_atomics) {
  REQUIRE_VALID(handle);
  REQUIRE(library_enter() == hipSuccess, hipErrorNotInitialized);
  TRY(backend.is_emulator ? fortran_open() : rocm_library_open(&hipblas));
  struct blas_handle *state = NEW(struct blas_handle, .atomics_mode = allows_atomics);
  state->self = state;
  return GIVE(handle, index_add(&handles, state));
}

hipError_t blas_handle_find(void *handle, struct blas_handle **found) {
  return (*found = index_find(&handles, handle)) ? hipSuccess : hipErrorNotInitialized;
}

#define FIND(handle)         \
  struct blas_handle *state; \
  TRY(blas_handle_find(handle, &state))

hipError_t blas_handle_destroy(void *handle) {
  FIND(handle);
  index_remove(&handles, state);
  free(state);
  return hipSuccess;
}

/* hipBLAS allows atomics at first, and cuBLAS does not. */
#define blas_Create(handle) blas_handle_create((void **)handle, in_hip)
#define blas_Destroy blas_handle_destroy

#define SETTING(Name, field, Type, is_valid)                  \
  static hipError_t blas_Set##Name(void *handle, Type value) { \
    FIND(handle);                                             \
    REQUIRE_VALID(is_valid);                                  \
    return state->field = value, hipSuccess;                  \
  }                                                           \
  static hipError_t blas_Get##Name(void *handle, void *value) { \
    FIND(handle);                                             \
    return GIVE((Type *)value, state->field);                 \
  }
SETTING(Stream, stream, hipStream_t, true)
SETTING(PointerMode, pointer_mode, int, value == 0 || value == 1)
SETTING(AtomicsMode, atomics_mode, int, value == 0 || value == 1)
/* These two are kept and have no effect. */
SETTING(MathMode, math_mode, int, value >= 0)
SETTING(SmCountTarget, unit_count, int, value >= 0)

/* ROCm's handles have workspaces of their own. */
static hipError_t blas_SetWorkspace(void *handle, void *workspace, size_t bytes) {
  FIND(handle);
  return hipSuccess;
}

static hipError_t blas_GetVersion(void *handle, int *version) { return GIVE(version, CUBLAS_VERSION); }

static hipError_t blas_GetProperty(libraryPropertyType property, int *value) { return version_part(CUBLAS_VERSION, 100, property, value); }

/* There is nothing to log. */
static hipError_t blas_LoggerConfigure(int is_on, int to_output, int to_error, const char *file) { return hipSuccess; }

static hipError_t copy_matrix(int64_t rows, int64_t columns, int64_t size, const void *from, int64_t from_step, void *to, int64_t to_step,
                              const hipStream_t *stream) {
  REQUIRE_VALID(rows >= 0 && columns >= 0 && size > 0 && from_step > 0 && to_step > 0);
  if (columns == 1) from_step = to_step = rows;
  hipError_t status = rows == 0 || columns == 0 ? hipSuccess
      : stream ? hipMemcpy2DAsync(to, to_step * size, from, from_step * size, rows * size, columns, hipMemcpyDefault, *stream)
               : hipMemcpy2D(to, to_step * size, from, from_step * size, rows * size, columns, hipMemcpyDefault);
  return status == hipSuccess ? hipSuccess : hipErrorMapFailed;
}

#define blas_SetMatrix(...) copy_matrix(__VA_ARGS__, NULL)
#define blas_SetMatrixAsync(rows, columns, size, from, from_step, to, to_step, stream) \
  copy_matrix(rows, columns, size, from, from_step, to, to_step, &stream)
#define blas_SetVector(...) blas_SetMatrix(1, __VA_ARGS__)
#define blas_SetVectorAsync(...) blas_SetMatrixAsync(1, __VA_ARGS__)
#define blas_GetMatrix blas_SetMatrix
#define blas_GetMatrixAsync blas_SetMatrixAsync
#define blas_GetVector blas_SetVector
#define blas_GetVectorAsync blas_SetVectorAsync
#define blas_SetMatrix_64 blas_SetMatrix
#define blas_SetMatrixAsync_64 blas_SetMatrixAsync
#define blas_SetVector_64 blas_SetVector
#define blas_SetVectorAsync_64 blas_SetVectorAsync
#define blas_GetMatrix_64 blas_SetMatrix
#define blas_GetMatrixAsync_64 blas_SetMatrixAsync
#define blas_GetVector_64 blas_SetVector
#define blas_GetVectorAsync_64 blas_SetVectorAsync

#define CALL(function, arguments) function arguments
#define ENTRY(symbol, is_hip, name, parameters, arguments)   \
  __GPUCC_BLAS(Status_t) symbol parameters {                 \
    const bool in_hip = is_hip;                              \
    return blas_status(CALL(blas_##name, arguments), in_hip); \
  }

#define __GPUCC_BLAS(name) hipblas##name
#define __GPUCC_ROW(name, parameters, arguments) ENTRY(hipblas##name, true, name, parameters, arguments)
#include <gpucc/libraries/blas_handles.def>
#undef __GPUCC_BLAS
#undef __GPUCC_ROW

#define __GPUCC_BLAS(name) cublas##name
#define __GPUCC_ROW(name, parameters, arguments)         \
  ENTRY(cublas##name, false, name, parameters, arguments) \
  cublasStatus_t cublas##name##_v2 parameters __attribute__((alias("cublas" #name)));
#include <gpucc/libraries/blas_handles.def>
#include <gpucc/libraries/cublas_handles.def>
