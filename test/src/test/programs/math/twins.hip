// The HIP twins of the math libraries, whose constants differ from CUDA's.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <hipblaslt/hipblaslt.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand_kernel.h>
#include <hipsparse/hipsparse.h>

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

void matmul() {
  hipblasLtHandle_t h;
  hipblasLtMatmulDesc_t matmul;
  hipblasLtMatrixLayout_t square;
  const hipblasOperation_t transpose = HIPBLAS_OP_T;
  const hipblasLtEpilogue_t epilogue = HIPBLASLT_EPILOGUE_RELU_BIAS;
  float *a = managed<float>({1, 2, 3, 4}), *d = managed<float>({0, 0, 0, 0}), *bias = managed<float>({-6, 1}), one = 1, zero = 0;
  OK(hipblasLtCreate(&h));
  OK(hipblasLtMatrixLayoutCreate(&square, HIP_R_32F, 2, 2, 2));
  OK(hipblasLtMatmulDescCreate(&matmul, HIPBLAS_COMPUTE_32F, HIP_R_32F));
  OK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_TRANSA, &transpose, sizeof transpose));
  OK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
  OK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias));
  OK(hipblasLtMatmul(h, matmul, &one, a, square, a, square, &zero, d, square, d, square, nullptr, nullptr, 0, 0));
  EXPECT(fetched(d, 4) == std::vector<float>({0, 12, 5, 26}));
}

void fourier() {
  hipfftHandle plan;
  hipfftComplex *spectrum = managed(std::vector<hipfftComplex>(3));
  OK(hipfftPlan1d(&plan, 4, HIPFFT_R2C, 1));
  OK(hipfftExecR2C(plan, managed<float>({1, 2, 3, 4}), spectrum));
  EXPECT(fetched((float *)spectrum, 6) == std::vector<float>({10, 0, -2, 2, -2, 0}));
  OK(hipfftDestroy(plan));
}

// Thread i has the subsequence from which the host API takes its number i.
__global__ void firstOfEach(float *to) {
  hiprandState state;
  hiprand_init(5, threadIdx.x, 0, &state);
  to[threadIdx.x] = hiprand_uniform(&state);
}

// The mean and the variance of a Poisson distribution are the same.
bool isPoisson(const std::vector<unsigned> &counts, double mean) {
  double sum = 0, squares = 0, n = counts.size();
  for (unsigned count : counts) sum += count - mean, squares += pow(count - mean, 2);
  return fabs(sum) < 4 * sqrt(n * mean) && fabs(squares / n / mean - 1) < 4 * sqrt(3 / n);
}

__global__ void events(double mean, unsigned *to) {
  hiprandStatePhilox4_32_10_t state;
  hiprand_init(5, threadIdx.x, 0, &state);
  for (int i = 0; i < 16; i++) to[16 * threadIdx.x + i] = hiprand_poisson(&state, mean);
}

void randomNumbers() {
  hiprandGenerator_t generator;
  float *numbers = managed(std::vector<float>(14));
  unsigned *counts = managed(std::vector<unsigned>(4096));
  firstOfEach<<<1, 7>>>(numbers);
  OK(hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT));
  OK(hiprandSetPseudoRandomGeneratorSeed(generator, 5));
  OK(hiprandGenerateUniform(generator, numbers + 7, 7));
  EXPECT(fetched(numbers, 7) == fetched(numbers + 7, 7));
  for (double mean : {2., 100., 5000.}) {
    OK(hiprandGeneratePoisson(generator, counts, 4096, mean));
    EXPECT(isPoisson(fetched(counts, 4096), mean));
    events<<<1, 256>>>(mean, counts);
    EXPECT(isPoisson(fetched(counts, 4096), mean));
  }
  OK(hiprandDestroyGenerator(generator));
}

void sparse() {
  hipsparseHandle_t h;
  hipsparseSpMatDescr_t a;
  hipsparseDnVecDescr_t x, y;
  float *result = managed<float>({1, 1}), one = 1;
  size_t bytes;
  OK(hipsparseCreate(&h));
  OK(hipsparseCreateCsr(&a, 2, 2, 3, managed<int>({0, 2, 3}), managed<int>({0, 1, 1}), managed<float>({1, 2, 3}), HIPSPARSE_INDEX_32I,
                        HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F));
  OK(hipsparseCreateDnVec(&x, 2, managed<float>({10, 100}), HIP_R_32F) || hipsparseCreateDnVec(&y, 2, result, HIP_R_32F));
  OK(hipsparseSpMV_bufferSize(h, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, &bytes));
  OK(hipsparseSpMV(h, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT,
                   managed(std::vector<char>(bytes))));
  EXPECT(fetched(result, 2) == std::vector<float>({211, 301}));
  OK(hipsparseDestroy(h));
}

int main() {
  blas(), matmul(), fourier(), randomNumbers(), sparse();
  return verdict();
}
