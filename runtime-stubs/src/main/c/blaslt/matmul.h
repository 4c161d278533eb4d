/* The product of cuBLASLt and hipBLASLt: D = epilogue(alpha op(A) op(B) + beta C). */
#ifndef GPUCC_MATMUL_H
#define GPUCC_MATMUL_H

#include "../blas/blas.h"

/* A descriptor holds what the program set, in the values of the program's API. */
struct layout {
  int32_t type, order, members, batch_mode;
  int64_t rows, columns, step, stride, plane_offset;
};

enum { A, B, C, D, AUX };

struct matmul {
  int32_t compute_type, scale_type, pointer_mode, operation[D], fill_mode, epilogue, bias_type, aux_type, unit_count, scale_mode[AUX + 1];
  int8_t accumulates_fast;
  char *bias, *aux;
  float *scale[AUX + 1], *largest, *largest_aux;
  int64_t bias_stride, aux_step, aux_stride, alpha_stride;
};

/* The parts of an epilogue. */
enum { RELU = 2, BIAS = 4, DRELU = 8, BGRAD = 16, GELU = 32, DGELU = 64, HAS_AUX = 128, BGRADA = 256, BGRADB = 512 };

enum { ON_HOST, ON_DEVICE, DEVICE_VECTORS, VECTOR_AND_ZERO, VECTOR_AND_HOST };

/* A checked call. Its matrices are in column order, and its choices and types have HIP's values. */
struct product {
  struct routine routine;
  struct matmul matmul;
  struct layout layouts[AUX];
  char *matrices[AUX];
  int m, n, k;
  /* Alpha and beta are either on the device or kept here. */
  const char *factors[2];
  number kept[2];
  void *workspace;
  size_t workspace_bytes;
};

hipError_t product_describe(struct product *product, bool in_hip, const struct matmul *matmul, const struct layout *const layouts[AUX]);
hipError_t product_submit(struct product *product, const void *alpha, const void *beta, hipStream_t stream);

static inline const void *factor_of(const struct product *product, int which) { return product->factors[which] ?: (char *)&product->kept[which]; }

hipError_t product_on_gpu(struct routine *routine, struct stream *stream);
hipError_t product_on_emulator(struct routine *routine, run_t run);

#endif
