/* The exported functions. On a GPU, descriptors are hipSPARSE's own, and only the handle is ours. */
#pragma GCC visibility push(default)
#include <cusparse.h>
#include <hipsparse/hipsparse.h>
#pragma GCC visibility pop

#include "../api/capture.h"
#include "../api/services.h"
#include "../math/rocm_library.h"
#include "operations.h"

static const hipError_t errors[] = {
    [HIPSPARSE_STATUS_SUCCESS] = hipSuccess,                     [HIPSPARSE_STATUS_NOT_INITIALIZED] = hipErrorNotInitialized,
    [HIPSPARSE_STATUS_ALLOC_FAILED] = hipErrorOutOfMemory,       [HIPSPARSE_STATUS_INVALID_VALUE] = hipErrorInvalidValue,
    [HIPSPARSE_STATUS_ARCH_MISMATCH] = hipErrorNoBinaryForGpu,   [HIPSPARSE_STATUS_ZERO_PIVOT] = ZERO_PIVOT,
    [HIPSPARSE_STATUS_NOT_SUPPORTED] = hipErrorNotSupported};

static hipError_t error_of_hipsparse(int status) { return status == 0 ? hipSuccess : ((unsigned)status < COUNT(errors) ? errors[status] : 0) ?: hipErrorUnknown; }

static int sparse_status(hipError_t error) {
  for (size_t status = 0; status < COUNT(errors); status++) {
    if (errors[status] == error) return status;
  }
  return HIPSPARSE_STATUS_EXECUTION_FAILED;
}

static struct rocm_library hipsparse = {"hipsparse", "hipsparse", 1, 4, error_of_hipsparse, PTHREAD_MUTEX_INITIALIZER};
static struct index handles = EMPTY_INDEX;

static hipError_t open_library(void) {
  enter();
  REQUIRE(backend_status() == hipSuccess, hipErrorNotInitialized);
  return backend.is_emulator ? hipSuccess : rocm_library_open(&hipsparse);
}

static hipError_t is_handle(void *handle) { return index_find(&handles, handle) ? hipSuccess : hipErrorNotInitialized; }

static hipError_t create_handle(void *place) {
  REQUIRE_VALID(place);
  TRY(open_library());
  struct handle *handle = zeroed(sizeof *handle);
  handle->self = handle;
  *(void **)place = index_add(&handles, handle);
  return hipSuccess;
}

static hipError_t destroy_handle(void *handle) {
  TRY(is_handle(handle));
  index_remove(&handles, handle);
  free(handle);
  return hipSuccess;
}

/* A graph could not keep ROCm's descriptors as they are now. */
static hipError_t forward(const char *name, const struct handle *handle, bool works, int64_t words[MOST_WORDS]) {
  struct stream *stream;
  TRY(stream_for_work(handle->stream, &stream));
  if (works && stream->capture) complain("on a GPU, a graph cannot capture cuSPARSE or hipSPARSE");
  if (works) TRY(capture_forbid_stream_wait(stream));
  ON_DEVICE(stream->device);
  LOCKED(&hipsparse.lock);
  note_work();
  TRY(rocm_handle_of(&hipsparse, stream, &words[0]) ?: ROCM_CALL(&hipsparse, SetPointerMode, words[0], handle->scalars_on_device));
  return rocm_call_words(&hipsparse, name, words);
}

#include "descriptors.h"

/* Each argument as a word. */
#define WORDS(...) WORDS_(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
#define WORDS_(a, b, c, d, e, f, g, h, i, j, k, l, m_, n_, o, p, q, r, s, t, ...)                                                  \
  WORD(a), WORD(b), WORD(c), WORD(d), WORD(e), WORD(f), WORD(g), WORD(h), WORD(i), WORD(j), WORD(k), WORD(l), WORD(m_), WORD(n_), \
      WORD(o), WORD(p), WORD(q), WORD(r), WORD(s), WORD(t)

#define CALL ((struct call){__func__, (struct handle *)handle})
#define WITH_HANDLE(...) (__GPUCC_SPARSE(Handle_t) handle, __VA_ARGS__)
#define HANDLED(works, name, parameters, arguments, body)                                                                  \
  __GPUCC_SPARSE(Status_t) __GPUCC_SPARSE(name) WITH_HANDLE parameters {                                                   \
    return sparse_status(is_handle(handle) ?: backend.is_emulator ? (body)                                                 \
        : forward(#name, (struct handle *)handle, works, (int64_t[MOST_WORDS]){0, WORDS arguments}));                      \
  }
#define __GPUCC_WORKS(...) HANDLED(true, __VA_ARGS__)
#define __GPUCC_PREPARES(...) HANDLED(false, __VA_ARGS__)
#define FORWARDED(name, parameters, arguments, body)                                                                       \
  __GPUCC_SPARSE(Status_t) __GPUCC_SPARSE(name) parameters {                                                               \
    return sparse_status(open_library() ?: backend.is_emulator ? (body)                                                    \
        : rocm_call_words(&hipsparse, #name, (int64_t[MOST_WORDS]){WORDS arguments}));                                     \
  }
#define OWN(name, parameters, arguments, body) \
  __GPUCC_SPARSE(Status_t) __GPUCC_SPARSE(name) parameters { return sparse_status(body); }
#define __GPUCC_PROPERTY(name, Type, field)                                                                                \
  Type __GPUCC_SPARSE(name)(__GPUCC_SPARSE(MatDescr_t) it) {                                                               \
    return !it ? 0 : backend.is_emulator ? SPARSE(it).field : ((int (*)(void *))rocm_function(&hipsparse, #name))(it);     \
  }

/* There are hundreds, and optimising them would gain nothing. */
#pragma GCC optimize("O0")

#define __GPUCC_SPARSE(name) cusparse##name
#define __GPUCC_DATA_TYPE cudaDataType
#define VERSION CUSPARSE_VERSION
#define PREFIX "CUSPARSE"
#include "exports.h"

#define __GPUCC_DECLARES_HIP
#define __GPUCC_SPARSE(name) hipsparse##name
#define __GPUCC_DATA_TYPE hipDataType
#define VERSION (hipsparseVersionMajor * 100000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch)
#define PREFIX "HIPSPARSE"
#include "exports.h"
