/* The descriptors, and the exported functions. */
#pragma GCC visibility push(default)
#include <cublasLt.h>
#include <hipblaslt/hipblaslt.h>
#pragma GCC visibility pop

#include "matmul.h"

/* No field has any effect, since there is one algorithm. */
struct preference {
  uint32_t search_mode, reductions, alignment[AUX];
  float waves;
  uint64_t workspace, implementations;
};

struct attribute {
  short number[2], offset, size; /* by in_hip */
};

#define __GPUCC_BOTH(name, cuda, hip, field) {{cuda, hip}, offsetof(struct KIND, field), sizeof(struct KIND){0}.field},
#define __GPUCC_CUDA(name, cuda, field) __GPUCC_BOTH(name, cuda, -1, field)
static const struct attribute layout_attributes[] = {
#define KIND layout
#define __GPUCC_KIND 'L'
#include <gpucc/libraries/lt_attributes.def>
#undef KIND
    {}}, matmul_attributes[] = {
#define KIND matmul
#define __GPUCC_KIND 'M'
#include <gpucc/libraries/lt_attributes.def>
#undef KIND
    {}}, preference_attributes[] = {
#define KIND preference
#define __GPUCC_KIND 'P'
#include <gpucc/libraries/lt_attributes.def>
    {}};

static hipError_t find(const struct attribute **attribute, bool in_hip, int which) {
  while ((*attribute)->size && (*attribute)->number[in_hip] != which) ++*attribute;
  return (*attribute)->size && which >= 0 ? hipSuccess : hipErrorNotSupported;
}

/* hipBLASLt also takes a buffer that is too large. */
static hipError_t set(const struct attribute *attribute, bool in_hip, void *descriptor, int which, const void *value, size_t bytes) {
  TRY(find(&attribute, in_hip, which));
  REQUIRE_VALID(descriptor && value && (in_hip ? bytes >= attribute->size : bytes == attribute->size));
  memcpy((char *)descriptor + attribute->offset, value, attribute->size);
  return hipSuccess;
}

static hipError_t get(const struct attribute *attribute, bool in_hip, void *descriptor, int which, void *value, size_t bytes, size_t *written) {
  TRY(find(&attribute, in_hip, which));
  REQUIRE_VALID(descriptor && (bytes ? value && bytes >= attribute->size : written != NULL));
  if (bytes) memcpy(value, (char *)descriptor + attribute->offset, attribute->size);
  if (written) *written = attribute->size;
  return hipSuccess;
}

#define DESCRIPTOR(Kind, kind, parameters, ...)                                                                          \
  _Static_assert(sizeof(struct kind) <= sizeof(cublasLt##Kind##Opaque_t), "");                                           \
  static hipError_t lt_##Kind##Init(bool in_hip, void *it UNWRAP parameters) {                                           \
    return GIVE((struct kind *)it, ((struct kind){__VA_ARGS__}));                                                        \
  }                                                                                                                      \
  static hipError_t lt_##Kind##Create(bool in_hip, void *it UNWRAP parameters) {                                         \
    return GIVE((void **)it, NEW(struct kind, __VA_ARGS__));                                                             \
  }                                                                                                                      \
  static hipError_t lt_##Kind##Destroy(bool in_hip, void *it) { return free(it), hipSuccess; }                           \
  static hipError_t lt_##Kind##SetAttribute(bool in_hip, void *it, int which, const void *value, size_t bytes) {         \
    return set(kind##_attributes, in_hip, it, which, value, bytes);                                                      \
  }                                                                                                                      \
  static hipError_t lt_##Kind##GetAttribute(bool in_hip, void *it, int which, void *value, size_t bytes, size_t *written) { \
    return get(kind##_attributes, in_hip, it, which, value, bytes, written);                                             \
  }
#define UNWRAP(...) __VA_ARGS__
#define PLAIN (in_hip ? HIPBLAS_OP_N : CUBLAS_OP_N)

DESCRIPTOR(MatrixLayout, layout, (, int type, int64_t rows, int64_t columns, int64_t step), type, .members = 1, .rows = rows, columns, step)
DESCRIPTOR(MatmulDesc, matmul, (, int compute, int scale), compute, scale, .operation = {PLAIN, PLAIN, PLAIN}, CUBLAS_FILL_MODE_FULL,
           CUBLASLT_EPILOGUE_DEFAULT, -1, -1)
DESCRIPTOR(MatmulPreference, preference, (), .reductions = CUBLASLT_REDUCTION_SCHEME_MASK, {256, 256, 256, 256}, .implementations = -1)

/* A handle of cuBLAS is also one of cuBLASLt. */
static hipError_t lt_Create(bool in_hip, void *handle) { return blas_handle_create(handle, in_hip); }
static hipError_t lt_Destroy(bool in_hip, void *handle) { return blas_handle_destroy(handle); }
static hipError_t lt_GetProperty(bool in_hip, int property, int *value) { return version_part(CUBLAS_VERSION, 100, property, value); }
size_t cublasLtGetVersion(void) { return CUBLAS_VERSION; }

hipblasStatus_t hipblasLtGetVersion(hipblasLtHandle_t handle, int *version) {
  return blas_status(GIVE(version, HIPBLASLT_VERSION_MAJOR * 100000 + HIPBLASLT_VERSION_MINOR * 100 + HIPBLASLT_VERSION_PATCH), true);
}

static hipError_t describe(struct product *product, bool in_hip, void *handle, void *matmul, void *a, void *b, void *c, void *d) {
  struct blas_handle *state;
  return blas_handle_find(handle, &state) ?: product_describe(product, in_hip, matmul, (const struct layout *[]){a, b, c ?: d, d});
}

static hipError_t lt_MatmulAlgoCheck(bool in_hip, void *handle, void *matmul, void *a, void *b, void *c, void *d, void *result) {
  TRY(describe(&(struct product){0}, in_hip, handle, matmul, a, b, c, d));
  return in_hip ? GIVE((hipblasLtMatmulHeuristicResult_t *)result, (hipblasLtMatmulHeuristicResult_t){.wavesCount = 1})
                : GIVE((cublasLtMatmulHeuristicResult_t *)result, (cublasLtMatmulHeuristicResult_t){.wavesCount = 1});
}

static hipError_t lt_MatmulAlgoGetHeuristic(bool in_hip, void *handle, void *matmul, void *a, void *b, void *c, void *d, int wanted,
                                            void *results, int *found) {
  REQUIRE_VALID(wanted > 0 && found);
  hipError_t status = lt_MatmulAlgoCheck(in_hip, handle, matmul, a, b, c, d, results);
  *found = status == hipSuccess;
  return status;
}

static hipError_t lt_Matmul(bool in_hip, void *handle, void *matmul, const void *alpha, const void *a, void *of_a, const void *b, void *of_b,
                            const void *beta, const void *c, void *of_c, void *d, void *of_d, void *workspace, size_t bytes, hipStream_t stream) {
  struct product product = {{in_hip ? "hipblasLtMatmul" : "cublasLtMatmul", product_on_gpu, product_on_emulator},
                            .matrices = {(char *)a, (char *)b, (char *)c, d}, .workspace = workspace, workspace ? bytes : 0};
  return describe(&product, in_hip, handle, matmul, of_a, of_b, of_c, of_d) ?: product_submit(&product, alpha, beta, stream);
}

#define __GPUCC_ROW(name, parameters, arguments) \
  __GPUCC_BLAS(Status_t) __GPUCC_BLAS(Lt##name) parameters { return blas_status(lt_##name(IN_HIP, UNWRAP arguments), IN_HIP); }

#define IN_HIP false
#define __GPUCC_BLAS(name) cublas##name
#define __GPUCC_DATA_TYPE cudaDataType
#include <gpucc/libraries/cublaslt.def>
#include <gpucc/libraries/lt.def>
#undef IN_HIP
#undef __GPUCC_BLAS
#undef __GPUCC_DATA_TYPE

#define IN_HIP true
#define __GPUCC_BLAS(name) hipblas##name
#define __GPUCC_DATA_TYPE hipDataType
#include <gpucc/libraries/lt.def>
