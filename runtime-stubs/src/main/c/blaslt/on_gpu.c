/* A product as a call of ROCm's hipBLASLt, whose descriptors are made for that call. */
#include <hipblaslt/hipblaslt.h>

#include "matmul.h"

static struct rocm_library hipblaslt = {"hipblaslt", "hipblasLt", 0, 1, error_of_hipblas, PTHREAD_MUTEX_INITIALIZER};

struct descriptors {
  int64_t layouts[AUX], matmul, preference;
};

#define SET(Kind, descriptor, attribute, value) \
  TRY(ROCM_CALL(&hipblaslt, Kind##SetAttribute, descriptor, HIPBLASLT_##attribute, WORD(&(value)), sizeof(value)))
#define SET_MATMUL(attribute, value) SET(MatmulDesc, made->matmul, MATMUL_DESC_##attribute, value)

static hipError_t make(const struct product *p, struct descriptors *made) {
  const struct matmul *matmul = &p->matmul;
  for (int i = A; i <= D; i++) {
    const struct layout *layout = &p->layouts[i];
    TRY(ROCM_CALL(&hipblaslt, MatrixLayoutCreate, WORD(&made->layouts[i]), layout->type, layout->rows, layout->columns, layout->step));
    SET(MatrixLayout, made->layouts[i], MATRIX_LAYOUT_BATCH_COUNT, p->layouts[D].members);
    SET(MatrixLayout, made->layouts[i], MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, layout->stride);
  }
  TRY(ROCM_CALL(&hipblaslt, MatmulDescCreate, WORD(&made->matmul), hipblas_compute_type(matmul->compute_type), matmul->scale_type));
  SET_MATMUL(TRANSA, matmul->operation[A]);
  SET_MATMUL(TRANSB, matmul->operation[B]);
  SET_MATMUL(EPILOGUE, matmul->epilogue);
  if (matmul->pointer_mode != ON_HOST) SET_MATMUL(POINTER_MODE, (int){VECTOR_AND_HOST});
  if (matmul->bias) SET_MATMUL(BIAS_POINTER, matmul->bias);
  if (matmul->bias) SET_MATMUL(BIAS_DATA_TYPE, matmul->bias_type);
  if (matmul->epilogue & HAS_AUX) {
    SET_MATMUL(EPILOGUE_AUX_POINTER, matmul->aux);
    SET_MATMUL(EPILOGUE_AUX_LD, matmul->aux_step);
    SET_MATMUL(EPILOGUE_AUX_BATCH_STRIDE, matmul->aux_stride);
    if (matmul->aux_type != p->layouts[D].type) SET_MATMUL(EPILOGUE_AUX_DATA_TYPE, matmul->aux_type);
    if (matmul->scale[AUX]) SET_MATMUL(EPILOGUE_AUX_SCALE_POINTER, matmul->scale[AUX]);
  }
  for (int i = A; i <= D; i++) {
    if (matmul->scale[i]) SET_MATMUL(A_SCALE_POINTER + i, matmul->scale[i]);
  }
  if (matmul->largest) SET_MATMUL(AMAX_D_POINTER, matmul->largest);
  TRY(ROCM_CALL(&hipblaslt, MatmulPreferenceCreate, WORD(&made->preference)));
  SET(MatmulPreference, made->preference, MATMUL_PREF_MAX_WORKSPACE_BYTES, p->workspace_bytes);
  return hipSuccess;
}

static hipError_t multiply(const struct product *p, const struct descriptors *made, struct stream *stream) {
  const int64_t *l = made->layouts;
  hipblasLtMatmulHeuristicResult_t best;
  int64_t handle;
  int found = 0;
  TRY(rocm_handle_of(&hipblaslt, stream, &handle));
  TRY(ROCM_CALL(&hipblaslt, MatmulAlgoGetHeuristic, handle, made->matmul, l[A], l[B], l[C], l[D], made->preference, 1, WORD(&best), WORD(&found)));
  REQUIRE(found, hipErrorNotSupported);
  return ROCM_CALL(&hipblaslt, Matmul, handle, made->matmul, WORD(factor_of(p, 0)), WORD(p->matrices[A]), l[A], WORD(p->matrices[B]), l[B],
                   WORD(factor_of(p, 1)), WORD(p->matrices[C] ?: p->matrices[D]), l[C], WORD(p->matrices[D]), l[D], WORD(&best.algo),
                   WORD(p->workspace), p->workspace_bytes, WORD(stream->handle));
}

/* What ROCm 6's hipBLASLt lacks is refused here, since it might ignore it. It reads scalars on the host in every pointer mode. */
static bool has_twin(const struct product *p) {
  const struct matmul *matmul = &p->matmul;
  bool has_mask = matmul->epilogue & HAS_AUX && matmul->epilogue & (RELU | DRELU);
  bool is_batch = p->layouts[D].members > 1;
  return !has_mask && !matmul->largest_aux && matmul->pointer_mode != ON_DEVICE && matmul->pointer_mode != DEVICE_VECTORS &&
         !(is_batch && (matmul->bias_stride || matmul->alpha_stride)) && !is_complex(p->layouts[D].type);
}

hipError_t product_on_gpu(struct routine *routine, struct stream *stream) {
  const struct product *p = (struct product *)routine;
  struct descriptors made = {0};
  REQUIRE(has_twin(p), hipErrorNotSupported);
  LOCKED(&hipblaslt.lock);
  hipError_t status = make(p, &made) ?: multiply(p, &made, stream);
  for (int i = A; i <= D; i++) {
    if (made.layouts[i]) ROCM_CALL(&hipblaslt, MatrixLayoutDestroy, made.layouts[i]);
  }
  if (made.matmul) ROCM_CALL(&hipblaslt, MatmulDescDestroy, made.matmul);
  if (made.preference) ROCM_CALL(&hipblaslt, MatmulPreferenceDestroy, made.preference);
  return status;
}
