/* Checks a product, and brings it into column order. */
#define HIPBLAS_V2
#pragma GCC visibility push(default)
#include <hipblas/hipblas.h>
#pragma GCC visibility pop
#include <limits.h>

#include "matmul.h"

#define SUPPORTED(condition) REQUIRE(condition, hipErrorNotSupported)
#define SWAP(a, b) ({ __auto_type was = a; a = b; b = was; })

enum { COLUMN_ORDER, ROW_ORDER, FULL_IN_CUDA = 2 };

static bool is_fp8(hipDataType type) { return element_size(type) == 1 && type != HIP_R_8I; }

static bool is_known_epilogue(int epilogue) {
  static const int known[] = {1, RELU, BIAS, RELU | BIAS, GELU, GELU | BIAS, BGRADA, BGRADB},
                   with_aux[] = {RELU, RELU | BIAS, GELU, GELU | BIAS, DRELU, DRELU | BGRAD, DGELU, DGELU | BGRAD};
  for (size_t i = 0; i < COUNT(known); i++) {
    if (epilogue == known[i] || epilogue == (HAS_AUX | with_aux[i])) return true;
  }
  return false;
}

static hipError_t settle_types(struct product *p, bool in_hip) {
  struct matmul *matmul = &p->matmul;
  hipDataType a = p->layouts[A].type, b = p->layouts[B].type, c = p->layouts[C].type, d = p->layouts[D].type;
  hipDataType compute = matmul->compute_type = compute_type_of(matmul->compute_type, in_hip), scale = matmul->scale_type;
  bool is_quantised = a == HIP_R_8I && d == HIP_R_8I && compute == HIP_R_32I;
  if (is_fp8(a) || is_fp8(b)) {
    SUPPORTED(is_fp8(a) && is_fp8(b) && compute == HIP_R_32F && working_type(d, false) == HIP_R_32F && (c == d || is_fp8(d)));
  } else {
    SUPPORTED(a == b && c == d && (is_quantised || is_known_product(a, d, compute)));
  }
  SUPPORTED(scale == (is_complex(d) ? working_type(compute, true) : compute) || (is_quantised && scale == HIP_R_32F));
  SUPPORTED(matmul->epilogue == 1 || !is_complex(d));
  if (matmul->bias_type == -1) matmul->bias_type = is_quantised ? scale : is_fp8(a) && !in_hip && c != HIP_R_16F ? HIP_R_16BF : d;
  if (matmul->aux_type == -1) matmul->aux_type = is_fp8(d) ? c : d;
  SUPPORTED(element_size(matmul->bias_type) && element_size(matmul->aux_type));
  return hipSuccess;
}

/* A matrix in row order is its transpose in column order. If that is so of D, then D' = op(B)' op(A)'. */
static hipError_t order_by_columns(struct product *p) {
  struct matmul *matmul = &p->matmul;
  bool turns = p->layouts[D].order == ROW_ORDER;
  SUPPORTED(p->layouts[C].order == p->layouts[D].order);
  SUPPORTED(!turns || (!(matmul->epilogue & ~(1 | RELU | GELU)) && matmul->pointer_mode <= ON_DEVICE));
  for (int i = A; i <= D; i++) {
    bool by_rows = p->layouts[i].order == ROW_ORDER;
    if (by_rows) SWAP(p->layouts[i].rows, p->layouts[i].columns);
    if (i > B || by_rows == turns) continue;
    SUPPORTED(matmul->operation[i] != OP_C || !is_complex(p->layouts[i].type));
    matmul->operation[i] = matmul->operation[i] == OP_N ? OP_T : OP_N;
  }
  if (!turns) return hipSuccess;
  SWAP(p->layouts[A], p->layouts[B]);
  SWAP(p->matrices[A], p->matrices[B]);
  SWAP(matmul->operation[A], matmul->operation[B]);
  SWAP(matmul->scale[A], matmul->scale[B]);
  return hipSuccess;
}

static bool has_shape(const struct layout *layout, int operation, int rows, int columns) {
  if (operation != OP_N) SWAP(rows, columns);
  return layout->rows == rows && layout->columns == columns && layout->step >= rows;
}

hipError_t product_describe(struct product *p, bool in_hip, const struct matmul *given, const struct layout *const layouts[AUX]) {
  REQUIRE_VALID(given && layouts[A] && layouts[B] && layouts[D]);
  struct matmul *matmul = &p->matmul;
  *matmul = *given;
  for (int i = A; i <= D; i++) {
    struct layout layout = p->layouts[i] = *layouts[i];
    if (i < D) REQUIRE_VALID(matmul->operation[i] = operation_of(matmul->operation[i], in_hip));
    REQUIRE_VALID(layout.rows >= 0 && layout.columns >= 0 && layout.members > 0);
    REQUIRE_VALID(layout.members == layouts[D]->members || (i < D && layout.members == 1));
    SUPPORTED(element_size(layout.type) && (unsigned)layout.order <= ROW_ORDER && !layout.plane_offset && !layout.batch_mode);
    SUPPORTED((layout.rows | layout.columns | llabs(layout.step)) <= INT_MAX && !matmul->scale_mode[i]);
    if (layout.members == 1) p->layouts[i].stride = 0;
  }
  REQUIRE_VALID(is_known_epilogue(matmul->epilogue) && (unsigned)matmul->pointer_mode <= VECTOR_AND_HOST);
  SUPPORTED(matmul->operation[C] == OP_N && matmul->fill_mode == FULL_IN_CUDA && !matmul->scale_mode[AUX]);
  TRY(settle_types(p, in_hip) ?: order_by_columns(p));
  p->m = p->layouts[D].rows;
  p->n = p->layouts[D].columns;
  p->k = matmul->operation[A] == OP_N ? p->layouts[A].columns : p->layouts[A].rows;
  REQUIRE_VALID(has_shape(&p->layouts[A], matmul->operation[A], p->m, p->k) && has_shape(&p->layouts[B], matmul->operation[B], p->k, p->n));
  REQUIRE_VALID(has_shape(&p->layouts[C], OP_N, p->m, p->n) && has_shape(&p->layouts[D], OP_N, p->m, p->n));
  return hipSuccess;
}

static bool is_plain(const struct product *p) {
  const struct matmul *matmul = &p->matmul;
  const struct layout *c = &p->layouts[C], *d = &p->layouts[D];
  bool ignores_c = !p->factors[1] && element_at(matmul->scale_type, &p->kept[1], 0) == 0;
  bool is_in_place = p->matrices[C] == p->matrices[D] && c->step == d->step && c->stride == d->stride;
  return matmul->epilogue == 1 && matmul->pointer_mode <= ON_DEVICE && (ignores_c || is_in_place) && !matmul->largest &&
         !(matmul->scale[A] || matmul->scale[B] || matmul->scale[C] || matmul->scale[D]) &&
         is_known_product(p->layouts[A].type, d->type, matmul->compute_type);
}

/* hipBLAS serves more GPUs and more types than hipBLASLt. */
static hipError_t submit_to_blas(const struct product *p, hipStream_t stream) {
  const struct layout *l = p->layouts;
  void *handle;
  TRY(blas_handle_create(&handle, false));
  hipblasSetStream(handle, stream);
  hipblasSetPointerMode(handle, p->matmul.pointer_mode);
  int status = hipblasGemmStridedBatchedEx(
      handle, p->matmul.operation[A], p->matmul.operation[B], p->m, p->n, p->k, factor_of(p, 0), p->matrices[A], l[A].type, l[A].step,
      l[A].stride, p->matrices[B], l[B].type, l[B].step, l[B].stride, factor_of(p, 1), p->matrices[D], l[D].type, l[D].step, l[D].stride,
      l[D].members, hipblas_compute_type(p->matmul.compute_type), HIPBLAS_GEMM_DEFAULT);
  blas_handle_destroy(handle);
  return error_of_hipblas(status);
}

hipError_t product_submit(struct product *p, const void *alpha, const void *beta, hipStream_t stream) {
  const struct matmul *matmul = &p->matmul;
  int mode = matmul->pointer_mode;
  REQUIRE_VALID(alpha && (beta || mode == VECTOR_AND_ZERO));
  REQUIRE_VALID(matmul->bias || !(matmul->epilogue & (BIAS | BGRAD | BGRADA | BGRADB)));
  REQUIRE_VALID(!(matmul->epilogue & HAS_AUX) || (matmul->aux && matmul->aux_step >= p->m));
  REQUIRE_VALID(!(matmul->epilogue & HAS_AUX) || !(matmul->epilogue & (RELU | DRELU)) || (matmul->aux_step | matmul->aux_stride) % 8 == 0);
  if (mode == ON_HOST) memcpy(&p->kept[0], alpha, element_size(matmul->scale_type));
  else p->factors[0] = alpha;
  if (mode == ON_HOST || mode == VECTOR_AND_HOST) memcpy(&p->kept[1], beta, element_size(matmul->scale_type));
  else if (mode != VECTOR_AND_ZERO) p->factors[1] = beta;
  if (p->m == 0 || p->n == 0) return hipSuccess;
  return is_plain(p) ? submit_to_blas(p, stream) : routine_submit(&p->routine, sizeof *p, stream, false);
}
