// cuBLAS's mixed types, batches, pointer modes, streams, graphs and refusals.
#include <cublas_v2.h>

#include "dense.h"

static cublasHandle_t h;
const int m = 5, n = 4, k = 7;
const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;

template <class In, class Out, class Scalar, class Compute> void product(cudaDataType in, cudaDataType out, Compute compute) {
  Stored<In> A(drawn<In>(k, 2 * m), k), B(drawn<In>(k, n), k + 1);
  Stored<Out> C(drawn<Out>(m, 2 * n), m);
  const Scalar alpha = Element<Scalar>::from(2), beta = Element<Scalar>::from(-1);
  Dense all = A.was.op(1) * B.was * 2, once = C.was.map([&](int i, int j) { return all(i + j / n * m, j % n) - C.was(i, j); });
  OK(cublasGemmStridedBatchedEx(h, T, N, m, n, k, &alpha, A, in, k, k * m, B, in, k + 1, 0, &beta, C, out, m, m * n, 2, compute, CUBLAS_GEMM_DEFAULT));
  EXPECT(C.holds(once));
  OK(cublasGemmBatchedEx(h, T, N, m, n, k, &alpha, managed<const void *>({A + k * m, A}), in, k, managed<const void *>({B, B}), in, k + 1,
                         &beta, managed<void *>({C + m * n, C}), out, m, 2, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  EXPECT(C.holds(C.was));
}

// 2049 is halfway between two halves, and 70000 is beyond them all.
void rounding() {
  const __half one = 1, zero = 0, *a = managed<__half>({2048, 2050, 35000, 0x1p-24f, 1, 1, 35000, 0x1p-24f}), *b = managed<__half>({1, 1});
  __half *c = managed(std::vector<__half>(4, NAN));
  OK(cublasHgemm(h, N, N, 4, 1, 2, &one, a, 4, b, 2, &zero, c, 4));
  auto sums = fetched(c, 4);
  EXPECT(std::vector<float>(sums.begin(), sums.end()) == std::vector<float>({2048, 2052, INFINITY, 0x1p-23f}));
}

void vectorsOfHalves() {
  Stored<__half> x = strided<__half>(drawn<float>(k), -2), y = strided<__half>(drawn<float>(k), 1), A(drawn<float>(m, k), m);
  __half dot;
  const float three = 3, zero = 0;
  OK(cublasDotEx(h, k, x, CUDA_R_16F, -2, y, CUDA_R_16F, 1, &dot, CUDA_R_16F, CUDA_R_32F));
  EXPECT(Z(float(dot)) == (x.was.op(1) * y.was)(0));
  Stored<float> z = strided<float>(drawn<float>(m), 2);
  OK(cublasHSSgemvStridedBatched(h, N, m, k, &three, A, m, 0, y, 1, 0, &zero, z, 2, 0, 1));
  EXPECT(z.holds(A.was * y.was * 3));
  OK(cublasAxpyEx(h, k, &three, CUDA_R_32F, x, CUDA_R_16F, -2, y, CUDA_R_16F, 1, CUDA_R_32F));
  OK(cublasScalEx(h, k, &three, CUDA_R_32F, y, CUDA_R_16F, 1, CUDA_R_32F));
  EXPECT(y.holds((x.was * 3 + y.was) * 3));
  int index;
  OK(cublasIamaxEx(h, 3, managed<double>({1, -5, 2}), CUDA_R_64F, 1, &index));
  EXPECT(index == 2);
}

void modifiedRotation() {
  double d1 = 1, d2 = 1, x1 = 3, y1 = 4, rotation[5], *x = managed<double>({3}), *y = managed<double>({4});
  OK(cublasDrotmg(h, &d1, &d2, &x1, &y1, rotation));
  OK(cublasDrotm(h, 1, x, 1, y, 1, rotation));
  EXPECT(fabs(fetched(y, 1)[0]) < 1e-12 && fabs(*x * sqrt(d1) - 5) < 1e-12);
}

__global__ void negate(float *value) { *value = -*value; }

// A graph keeps a scalar of the host as it was, and reads one of the device when it runs.
void streamsAndGraphs() {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  float *x = managed<float>({1, 2}), *dot = managed<float>({0}), factor = 2;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cublasSetStream(h, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasSscal(h, 2, &factor, x, 1));
  factor = 100;
  OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasSdot(h, 1, x, 1, x + 1, 1, dot));
  negate<<<1, 1, 0, stream>>>(dot);
  OK(cublasSscal(h, 1, dot, x, 1));
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(fetched(x, 2) == std::vector<float>({1, 2}));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphDestroy(graph));
  for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(executable, stream));
  EXPECT(fetched(x, 2) == std::vector<float>({-32 * 256, 8}));
  OK(cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST));
  OK(cublasSetStream(h, 0));
  OK(cudaStreamDestroy(stream));
}

void copiesAndRefusals() {
  float host[6] = {1, 2, 3, 4, 5, 6}, one = 1, *x = managed(std::vector<float>(6));
  OK(cublasSetMatrix(2, 2, sizeof(float), host, 3, x, 2));
  OK(cublasGetVector(2, sizeof(float), x + 1, 2, host, 1));
  EXPECT(host[0] == 2 && host[1] == 5 && host[2] == 3);
  EXPECT(cublasSgemm(h, N, N, 2, 2, 2, &one, x, 1, x, 2, &one, x, 2) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSgemm(h, N, N, -1, 2, 2, &one, x, 2, x, 2, &one, x, 2) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSgemv(h, cublasOperation_t(3), 2, 2, &one, x, 2, x, 1, &one, x, 1) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSgemv(h, N, 2, 2, &one, x, 2, x, 0, &one, x, 1) == CUBLAS_STATUS_INVALID_VALUE);
  EXPECT(cublasSgemmEx(h, N, N, 1, 1, 1, &one, x, CUDA_R_16F, 1, x, CUDA_R_32F, 1, &one, x, CUDA_R_32F, 1) == CUBLAS_STATUS_NOT_SUPPORTED);
  EXPECT(cublasSscal(nullptr, 1, &one, x, 1) == CUBLAS_STATUS_NOT_INITIALIZED);
  EXPECT(cublasStpttr(h, CUBLAS_FILL_MODE_LOWER, 1, x, x, 1) == CUBLAS_STATUS_NOT_SUPPORTED);
  OK(cublasSaxpy(h, -1, &one, nullptr, 1, nullptr, 1));
  OK(cublasSdot(h, 0, nullptr, 1, nullptr, 1, &one));
  EXPECT(one == 0);
}

int main() {
  OK(cublasCreate(&h));
  product<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
  product<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUDA_R_32F);
  product<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  product<int8_t, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
  product<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
  product<cuDoubleComplex, cuDoubleComplex, cuDoubleComplex>(CUDA_C_64F, CUDA_C_64F, CUBLAS_COMPUTE_64F);
  rounding(), vectorsOfHalves(), modifiedRotation(), streamsAndGraphs(), copiesAndRefusals();
  OK(cublasDestroy(h));
  return verdict();
}
