/* hipBLASLt. */
#ifndef _HIPBLASLT_H_
#define _HIPBLASLT_H_
#pragma GCC system_header

#include "../hipblas/hipblas.h"

#define HIPBLASLT_VERSION_MAJOR 0
#define HIPBLASLT_VERSION_MINOR 8
#define HIPBLASLT_VERSION_PATCH 0

typedef void *hipblasLtHandle_t;
typedef float hipblasLtFloat;
typedef int8_t hipblasLtInt8;
typedef int32_t hipblasLtInt32;
#ifdef __FLT16_MAX__
typedef _Float16 hipblasLtHalf;
#endif
#ifdef __cplusplus
#include "../hip/hip_bfloat16.h"
typedef hip_bfloat16 hipblasLtBfloat16;
#endif

typedef struct {
  uint8_t data[16];
  size_t max_workspace_bytes;
} hipblasLtMatmulAlgo_t;

#define __GPUCC_DECLARES_HIP
#define __GPUCC_BLAS(name) hipblas##name
#define __GPUCC_LT(name) HIPBLASLT_##name
#define __GPUCC_DATA_TYPE hipDataType
#define __GPUCC_BOTH(name, cuda, hip, field) HIPBLASLT_##name = hip,
#define __GPUCC_CUDA(name, cuda, field)
#define __GPUCC_REFUSED_ATTRIBUTES HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_A_EXT = 100, HIPBLASLT_MATMUL_DESC_COMPUTE_INPUT_TYPE_B_EXT
#include "../gpucc/libraries/lt_types.h"

#endif
