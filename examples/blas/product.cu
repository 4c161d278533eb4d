// A kernel fills a matrix, and cuBLAS multiplies it by its transpose.
#include <cublas_v2.h>

#include <cstdio>

__global__ void count(float *a) { a[threadIdx.x] = threadIdx.x + 1; }

int main() {
  float *a, *c, product[4];
  const float one = 1, zero = 0;
  cublasHandle_t handle;
  if (cudaMalloc(&a, 6 * sizeof(float)) || cudaMalloc(&c, sizeof product) || cublasCreate(&handle)) return 1;
  count<<<1, 6>>>(a);
  if (cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 2, 3, &one, a, 2, a, 2, &zero, c, 2)) return 1;
  if (cudaMemcpy(product, c, sizeof product, cudaMemcpyDeviceToHost)) return 1;
  printf("%g %g\n%g %g\n", product[0], product[2], product[1], product[3]);
  return cublasDestroy(handle);
}
