// Makes the mistake that its argument names, and prints the error of the next wait.
#include <cublas_v2.h>
#include <cusparse.h>

#include <string>

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

int main(int, char **arguments) {
  std::string mistake = arguments[1];
  float *x, one = 1, onHost[4] = {};
  int *indices;
  cublasHandle_t blas;
  cudaMalloc(&x, 4 * sizeof(float));
  cudaMallocManaged(&indices, sizeof(int));
  cudaMemset(x, 0, 4 * sizeof(float));
  if (cublasStatus_t status = cublasCreate(&blas)) return puts(cublasGetStatusName(status)), 0;
  if (mistake == "long") cublasSscal(blas, 5, &one, x, 1);
  if (mistake == "host") cublasSaxpy(blas, 4, &one, onHost, 1, x, 1);
  if (mistake == "race") {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaDeviceSynchronize();
    fill<<<1, 4, 0, stream>>>(x);
    cublasSscal(blas, 4, &one, x, 1);
  }
  if (mistake == "index") {
    cusparseHandle_t sparse;
    cusparseSpVecDescr_t from;
    cusparseDnVecDescr_t to;
    *indices = 4;
    cusparseCreate(&sparse);
    cusparseCreateSpVec(&from, 4, 1, indices, x, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
    cusparseCreateDnVec(&to, 4, x, CUDA_R_32F);
    cusparseScatter(sparse, from, to);
  }
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
