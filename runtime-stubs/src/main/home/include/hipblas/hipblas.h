/* hipBLAS, as ROCm 6 has it. In C++, its routines also take the types of ROCm 7. */
#ifndef HIPBLAS_H
#define HIPBLAS_H
#pragma GCC system_header

#include <stdint.h>

#include "../hip/hip_complex.h"
#include "../hip/hip_runtime_api.h"

#define hipblasVersionMajor 2
#define hipblasVersionMinor 2
#define hipblasVersionPatch 0

typedef void *hipblasHandle_t;
typedef int8_t hipblasInt8;
typedef int64_t hipblasStride;

#if defined __cplusplus && defined HIPBLAS_USE_HIP_HALF
#include "../hip/hip_fp16.h"
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif

#if defined __cplusplus && (defined HIPBLAS_USE_HIP_BFLOAT16 || defined HIPBLAS_BFLOAT16_CLASS)
#include "../hip/hip_bfloat16.h"
typedef hip_bfloat16 hipblasBfloat16;
#else
typedef struct hipblasBfloat16 {
  uint16_t data;
} hipblasBfloat16;
#endif

#ifdef ROCM_MATHLIBS_API_USE_HIP_COMPLEX
typedef hipFloatComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
#elif defined __cplusplus
#define __GPUCC_COMPLEX_CLASS(Name, Real)             \
  struct Name {                                       \
    Name() = default;                                 \
    Name(Real re, Real im = 0) : x(re), y(im) {}      \
    Real real() const { return x; }                   \
    Real imag() const { return y; }                   \
    void real(Real re) { x = re; }                    \
    void imag(Real im) { y = im; }                    \
                                                      \
   private:                                           \
    Real x, y;                                        \
  };
__GPUCC_COMPLEX_CLASS(hipblasComplex, float)
__GPUCC_COMPLEX_CLASS(hipblasDoubleComplex, double)
#undef __GPUCC_COMPLEX_CLASS
#else
typedef struct hipblasComplex {
  float x, y;
} hipblasComplex;
typedef struct hipblasDoubleComplex {
  double x, y;
} hipblasDoubleComplex;
#endif

typedef enum {
#define __GPUCC_ROW(name, cuda, hip, text) HIPBLAS_STATUS_##name = hip,
#include "../gpucc/libraries/blas_statuses.def"
#undef __GPUCC_ROW
  HIPBLAS_STATUS_HANDLE_IS_NULLPTR,
  HIPBLAS_STATUS_INVALID_ENUM,
  HIPBLAS_STATUS_UNKNOWN
} hipblasStatus_t;

typedef enum { HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C } hipblasOperation_t;
typedef enum { HIPBLAS_FILL_MODE_UPPER = 121, HIPBLAS_FILL_MODE_LOWER, HIPBLAS_FILL_MODE_FULL } hipblasFillMode_t;
typedef enum { HIPBLAS_DIAG_NON_UNIT = 131, HIPBLAS_DIAG_UNIT } hipblasDiagType_t;
typedef enum { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT, HIPBLAS_SIDE_BOTH } hipblasSideMode_t;
typedef enum { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE } hipblasPointerMode_t;
typedef enum { HIPBLAS_ATOMICS_NOT_ALLOWED, HIPBLAS_ATOMICS_ALLOWED } hipblasAtomicsMode_t;
typedef enum { HIPBLAS_GEMM_DEFAULT = 160 } hipblasGemmAlgo_t;

typedef enum {
  HIPBLAS_DEFAULT_MATH,
  HIPBLAS_XF32_XDL_MATH,
  HIPBLAS_PEDANTIC_MATH,
  HIPBLAS_TF32_TENSOR_OP_MATH,
  HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
  HIPBLAS_TENSOR_OP_MATH
} hipblasMath_t;

typedef enum {
  HIPBLAS_COMPUTE_16F,
  HIPBLAS_COMPUTE_16F_PEDANTIC,
  HIPBLAS_COMPUTE_32F,
  HIPBLAS_COMPUTE_32F_PEDANTIC,
  HIPBLAS_COMPUTE_32F_FAST_16F,
  HIPBLAS_COMPUTE_32F_FAST_16BF,
  HIPBLAS_COMPUTE_32F_FAST_TF32,
  HIPBLAS_COMPUTE_64F,
  HIPBLAS_COMPUTE_64F_PEDANTIC,
  HIPBLAS_COMPUTE_32I,
  HIPBLAS_COMPUTE_32I_PEDANTIC
} hipblasComputeType_t;

typedef enum {
  HIPBLAS_GEMM_FLAGS_NONE,
  HIPBLAS_GEMM_FLAGS_USE_CU_EFFICIENCY = 2,
  HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL = 4,
  HIPBLAS_GEMM_FLAGS_CHECK_SOLUTION_INDEX = 8,
  HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL_RNZ = 16
} hipblasGemmFlags_t;

#ifdef HIPBLAS_V2
typedef hipDataType hipblasDatatype_t;
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_16F HIP_C_16F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_8U HIP_R_8U
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_32U HIP_R_32U
#define HIPBLAS_C_8I HIP_C_8I
#define HIPBLAS_C_8U HIP_C_8U
#define HIPBLAS_C_32I HIP_C_32I
#define HIPBLAS_C_32U HIP_C_32U
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_C_16B HIP_C_16BF
#define HIPBLAS_DATATYPE_INVALID ((hipDataType)31)
#else
typedef enum {
  HIPBLAS_R_16F = 150,
  HIPBLAS_R_32F,
  HIPBLAS_R_64F,
  HIPBLAS_C_16F,
  HIPBLAS_C_32F,
  HIPBLAS_C_64F,
  HIPBLAS_R_8I = 160,
  HIPBLAS_R_8U,
  HIPBLAS_R_32I,
  HIPBLAS_R_32U,
  HIPBLAS_C_8I,
  HIPBLAS_C_8U,
  HIPBLAS_C_32I,
  HIPBLAS_C_32U,
  HIPBLAS_R_16B,
  HIPBLAS_C_16B,
  HIPBLAS_DATATYPE_INVALID = 255
} hipblasDatatype_t;
#endif

#ifndef __GPUCC_DEVICE__
#include "../gpucc/libraries/hipblas_host.h"
#endif

#endif
