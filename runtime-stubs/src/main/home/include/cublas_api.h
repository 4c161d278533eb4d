/* cuBLAS. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_
#pragma GCC system_header

#include <stdint.h>

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"

#define CUBLASAPI
#define CUBLASWINAPI
#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 4
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;
typedef void (*cublasLogCallback)(const char *message);

typedef enum {
#define __GPUCC_ROW(name, cuda, hip, text) CUBLAS_STATUS_##name = cuda,
#include "gpucc/libraries/blas_statuses.def"
#undef __GPUCC_ROW
  CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_HERMITAN = CUBLAS_OP_C,
  CUBLAS_OP_CONJG
} cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum {
  CUBLAS_EMULATION_STRATEGY_DEFAULT,
  CUBLAS_EMULATION_STRATEGY_PERFORMANT,
  CUBLAS_EMULATION_STRATEGY_EAGER
} cublasEmulationStrategy_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_FP32_EMULATED_BF16X9_MATH,
  CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
  CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
  CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT
} cublasComputeType_t;

#define __GPUCC_EIGHT(a, b, c, d, e, f, g, h, end)                                                            \
  CUBLAS_GEMM_ALGO##a##end, CUBLAS_GEMM_ALGO##b##end, CUBLAS_GEMM_ALGO##c##end, CUBLAS_GEMM_ALGO##d##end,     \
      CUBLAS_GEMM_ALGO##e##end, CUBLAS_GEMM_ALGO##f##end, CUBLAS_GEMM_ALGO##g##end, CUBLAS_GEMM_ALGO##h##end
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  __GPUCC_EIGHT(0, 1, 2, 3, 4, 5, 6, 7, ),
  __GPUCC_EIGHT(8, 9, 10, 11, 12, 13, 14, 15, ),
  __GPUCC_EIGHT(16, 17, 18, 19, 20, 21, 22, 23, ),
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  __GPUCC_EIGHT(0, 1, 2, 3, 4, 5, 6, 7, _TENSOR_OP),
  __GPUCC_EIGHT(8, 9, 10, 11, 12, 13, 14, 15, _TENSOR_OP),
  CUBLAS_GEMM_AUTOTUNE = 999
} cublasGemmAlgo_t;
#undef __GPUCC_EIGHT

#ifndef __GPUCC_DEVICE__
#include "gpucc/libraries/cublas_host.h"
#endif

#endif
