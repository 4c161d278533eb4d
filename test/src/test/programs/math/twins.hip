// The HIP twins of the math libraries, whose constants differ from CUDA's.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#include "dense.h"

void blas() {
  hipblasHandle_t h;
  OK(hipblasCreate(&h));
  const float one = 1, zero = 0;
  Stored<__half> A(drawn<float>(4, 3), 4), B(drawn<float>(4, 2), 5);
  Stored<float> C(drawn<float>(3, 2), 3);
  OK(hipblasGemmEx(h, HIPBLAS_OP_T, HIPBLAS_OP_N, 3, 2, 4, &one, A, HIPBLAS_R_16F, 4, B, HIPBLAS_R_16F, 5, &zero, C, HIPBLAS_R_32F, 3,
                   HIPBLAS_R_32F, HIPBLAS_GEMM_DEFAULT));
  OK(hipblasGemmEx(h, HIPBLAS_OP_T, HIPBLAS_OP_N, 3, 2, 4, &one, A, HIP_R_16F, 4, B, HIP_R_16F, 5, &one, C, HIP_R_32F, 3,
                   HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
  EXPECT(C.holds(A.was.op(1) * B.was * 2));

  float *upper = managed<float>({2, 77, 1, 4}), *row = managed<float>({2, 9}), sums[2];
  OK(hipblasStrsmBatched(h, HIPBLAS_SIDE_RIGHT, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_OP_N, HIPBLAS_DIAG_NON_UNIT, 1, 2, &one,
                         managed<float *>({upper}), 2, managed<float *>({row}), 1, 1));
  EXPECT(fetched(row, 2) == std::vector<float>({1, 2}));
  OK(hipblasSasumStridedBatched(h, 2, upper, 1, 2, 2, sums));
  EXPECT(sums[0] == 79 && sums[1] == 5);

  hipComplex *z = managed<hipComplex>({{1, 2}}), i = {0, 1};
  const hipblasComplex two = 2;
  OK(hipblasCscal(h, 1, &i, z, 1));
  OK(hipblasCscal(h, 1, &two, (hipblasComplex *)z, 1));
  EXPECT(fetched(z, 1)[0].x == -4 && z->y == 2);
  EXPECT(hipblasSgemv(h, HIPBLAS_OP_N, 2, 2, &one, upper, 1, row, 1, &one, row, 1) == HIPBLAS_STATUS_INVALID_VALUE);
  OK(hipblasDestroy(h));
}

int main() {
  blas();
  return verdict();
}
