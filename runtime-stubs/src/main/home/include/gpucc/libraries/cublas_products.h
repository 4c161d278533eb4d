/* The products that only cuBLAS has, as calls of those that hipBLAS has too. The first inclusion makes one for each width. */
#ifndef __Int
#define __Int int
#define __WIDE(name) name
#include "cublas_products.h"
#define __Int int64_t
#define __WIDE(name) name##_64
#include "cublas_products.h"
#else

#define __GPUCC_MIXED_PRODUCT(name, Scalar)                                                                                      \
  static __inline__ cublasStatus_t __WIDE(name)(                                                                                 \
      cublasHandle_t __h, cublasOperation_t __opA, cublasOperation_t __opB, __Int __m, __Int __n, __Int __k,                     \
      const Scalar *__alpha, const void *__a, cudaDataType __aType, __Int __lda, const void *__b, cudaDataType __bType,          \
      __Int __ldb, const Scalar *__beta, void *__c, cudaDataType __cType, __Int __ldc) {                                         \
    return __WIDE(cublasGemmEx)(__h, __opA, __opB, __m, __n, __k, __alpha, __a, __aType, __lda, __b, __bType, __ldb, __beta, __c, \
                                __cType, __ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);                                        \
  }
__GPUCC_MIXED_PRODUCT(cublasSgemmEx, float)
__GPUCC_MIXED_PRODUCT(cublasCgemmEx, cuComplex)
#undef __GPUCC_MIXED_PRODUCT

#define __GPUCC_GROUPS(name, T)                                                                                                   \
  static __inline__ cublasStatus_t __WIDE(name##GroupedBatched)(                                                                  \
      cublasHandle_t __h, const cublasOperation_t *__opA, const cublasOperation_t *__opB, const __Int *__m, const __Int *__n,     \
      const __Int *__k, const T *__alpha, const T *const *__a, const __Int *__lda, const T *const *__b, const __Int *__ldb,       \
      const T *__beta, T *const *__c, const __Int *__ldc, __Int __groups, const __Int *__size) {                                  \
    cublasStatus_t __status = __groups < 0 ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;                                 \
    __Int __g, __at = 0;                                                                                                          \
    for (__g = 0; __g < __groups && !__status; __at += __size[__g++]) {                                                           \
      __status = __WIDE(name##Batched)(__h, __opA[__g], __opB[__g], __m[__g], __n[__g], __k[__g], __alpha + __g, __a + __at,      \
                                       __lda[__g], __b + __at, __ldb[__g], __beta + __g, __c + __at, __ldc[__g], __size[__g]);    \
    }                                                                                                                             \
    return __status;                                                                                                              \
  }
__GPUCC_GROUPS(cublasSgemm, float)
__GPUCC_GROUPS(cublasDgemm, double)
#undef __GPUCC_GROUPS

#ifdef __cplusplus
/* A vector is a matrix of one row, whose leading dimension is its step. A negative step is therefore refused. */
#define __GPUCC_ROW_TIMES_MATRIX __h, CUBLAS_OP_N, __op ? CUBLAS_OP_N : CUBLAS_OP_T, 1, __op ? __n : __m, __op ? __m : __n, __alpha
#define __GPUCC_SMALL_GEMV(name, In, in, Out, out)                                                                                  \
  inline cublasStatus_t __WIDE(name##Batched)(                                                                                      \
      cublasHandle_t __h, cublasOperation_t __op, __Int __m, __Int __n, const float *__alpha, const In *const *__a, __Int __lda,    \
      const In *const *__x, __Int __incx, const float *__beta, Out *const *__y, __Int __incy, __Int __count) {                      \
    return __WIDE(cublasGemmBatchedEx)(__GPUCC_ROW_TIMES_MATRIX, (const void *const *)__x, in, __incx, (const void *const *)__a,    \
                                       in, __lda, __beta, (void *const *)__y, out, __incy, __count, CUBLAS_COMPUTE_32F,             \
                                       CUBLAS_GEMM_DEFAULT);                                                                        \
  }                                                                                                                                 \
  inline cublasStatus_t __WIDE(name##StridedBatched)(                                                                               \
      cublasHandle_t __h, cublasOperation_t __op, __Int __m, __Int __n, const float *__alpha, const In *__a, __Int __lda,           \
      long long __strideA, const In *__x, __Int __incx, long long __strideX, const float *__beta, Out *__y, __Int __incy,           \
      long long __strideY, __Int __count) {                                                                                         \
    return __WIDE(cublasGemmStridedBatchedEx)(__GPUCC_ROW_TIMES_MATRIX, __x, in, __incx, __strideX, __a, in, __lda, __strideA,      \
                                              __beta, __y, out, __incy, __strideY, __count, CUBLAS_COMPUTE_32F,                     \
                                              CUBLAS_GEMM_DEFAULT);                                                                 \
  }
__GPUCC_SMALL_GEMV(cublasHSHgemv, __half, CUDA_R_16F, __half, CUDA_R_16F)
__GPUCC_SMALL_GEMV(cublasHSSgemv, __half, CUDA_R_16F, float, CUDA_R_32F)
__GPUCC_SMALL_GEMV(cublasTSTgemv, __nv_bfloat16, CUDA_R_16BF, __nv_bfloat16, CUDA_R_16BF)
__GPUCC_SMALL_GEMV(cublasTSSgemv, __nv_bfloat16, CUDA_R_16BF, float, CUDA_R_32F)
#undef __GPUCC_SMALL_GEMV
#undef __GPUCC_ROW_TIMES_MATRIX
#endif

#undef __Int
#undef __WIDE
#endif
