/* What cuBLASLt and hipBLASLt declare alike. The includer defines __GPUCC_BLAS(name), __GPUCC_LT(NAME), __GPUCC_DATA_TYPE and the
   macros of lt_attributes.def, and this file undefines them. */
typedef struct {
  uint64_t data[8];
} __GPUCC_BLAS(LtMatrixLayoutOpaque_t), *__GPUCC_BLAS(LtMatrixLayout_t);
typedef struct {
  uint64_t data[32];
} __GPUCC_BLAS(LtMatmulDescOpaque_t), *__GPUCC_BLAS(LtMatmulDesc_t);
typedef struct {
  uint64_t data[8];
} __GPUCC_BLAS(LtMatmulPreferenceOpaque_t), *__GPUCC_BLAS(LtMatmulPreference_t);
typedef struct {
  uint64_t data[8];
} __GPUCC_BLAS(LtMatrixTransformDescOpaque_t), *__GPUCC_BLAS(LtMatrixTransformDesc_t);

typedef struct {
  __GPUCC_BLAS(LtMatmulAlgo_t) algo;
  size_t workspaceSize;
  __GPUCC_BLAS(Status_t) state;
  float wavesCount;
  int reserved[4];
} __GPUCC_BLAS(LtMatmulHeuristicResult_t);

typedef enum {
#define __GPUCC_KIND 'L'
#include "lt_attributes.def"
} __GPUCC_BLAS(LtMatrixLayoutAttribute_t);

typedef enum {
#define __GPUCC_KIND 'M'
#include "lt_attributes.def"
  __GPUCC_REFUSED_ATTRIBUTES
} __GPUCC_BLAS(LtMatmulDescAttributes_t);

typedef enum {
#define __GPUCC_KIND 'P'
#include "lt_attributes.def"
} __GPUCC_BLAS(LtMatmulPreferenceAttributes_t);

typedef enum {
  __GPUCC_LT(MATRIX_TRANSFORM_DESC_SCALE_TYPE),
  __GPUCC_LT(MATRIX_TRANSFORM_DESC_POINTER_MODE),
  __GPUCC_LT(MATRIX_TRANSFORM_DESC_TRANSA), __GPUCC_LT(MATRIX_TRANSFORM_DESC_TRANSB)
} __GPUCC_BLAS(LtMatrixTransformDescAttributes_t);

typedef enum {
  __GPUCC_LT(EPILOGUE_DEFAULT) = 1,
  __GPUCC_LT(EPILOGUE_RELU),
  __GPUCC_LT(EPILOGUE_BIAS) = 4,
  __GPUCC_LT(EPILOGUE_RELU_BIAS) = 6,
  __GPUCC_LT(EPILOGUE_GELU) = 32,
  __GPUCC_LT(EPILOGUE_GELU_BIAS) = 36,
  __GPUCC_LT(EPILOGUE_RELU_AUX) = 130,
  __GPUCC_LT(EPILOGUE_RELU_AUX_BIAS) = 134,
  __GPUCC_LT(EPILOGUE_DRELU) = 136,
  __GPUCC_LT(EPILOGUE_DRELU_BGRAD) = 152,
  __GPUCC_LT(EPILOGUE_GELU_AUX) = 160,
  __GPUCC_LT(EPILOGUE_GELU_AUX_BIAS) = 164,
  __GPUCC_LT(EPILOGUE_DGELU) = 192,
  __GPUCC_LT(EPILOGUE_DGELU_BGRAD) = 208,
  __GPUCC_LT(EPILOGUE_BGRADA) = 256,
  __GPUCC_LT(EPILOGUE_BGRADB) = 512
} __GPUCC_BLAS(LtEpilogue_t);

typedef enum {
  __GPUCC_LT(POINTER_MODE_HOST),
  __GPUCC_LT(POINTER_MODE_DEVICE),
  __GPUCC_LT(POINTER_MODE_DEVICE_VECTOR),
  __GPUCC_LT(POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO), __GPUCC_LT(POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
} __GPUCC_BLAS(LtPointerMode_t);

typedef enum {
  __GPUCC_LT(ORDER_COL), __GPUCC_LT(ORDER_ROW), __GPUCC_LT(ORDER_COL32), __GPUCC_LT(ORDER_COL4_4R2_8C), __GPUCC_LT(ORDER_COL32_2R_4R4)
} __GPUCC_BLAS(LtOrder_t);

typedef enum {
  __GPUCC_LT(MATMUL_MATRIX_SCALE_SCALAR_32F),
  __GPUCC_LT(MATMUL_MATRIX_SCALE_VEC16_UE4M3),
  __GPUCC_LT(MATMUL_MATRIX_SCALE_VEC32_UE8M0),
  __GPUCC_LT(MATMUL_MATRIX_SCALE_OUTER_VEC_32F),
  __GPUCC_LT(MATMUL_MATRIX_SCALE_VEC128_32F),
  __GPUCC_LT(MATMUL_MATRIX_SCALE_BLK128x128_32F), __GPUCC_LT(MATMUL_MATRIX_SCALE_END)
} __GPUCC_BLAS(LtMatmulMatrixScale_t);

#ifndef __GPUCC_DEVICE__
__GPUCC_BEGIN_C
#define __GPUCC_ROW(name, parameters, arguments) __GPUCC_BLAS(Status_t) __GPUCC_BLAS(Lt##name) parameters;
#define __GPUCC_UNSUPPORTED(name) __GPUCC_BLAS(Status_t) name __GPUCC_ANY_ARGUMENTS;
#include "lt.def"
#ifdef __GPUCC_DECLARES_HIP
#include "hipblaslt_unsupported.def"
__GPUCC_ROW(GetVersion, (hipblasLtHandle_t handle, int *version), )
#else
#include "cublaslt.def"
#include "cublaslt_unsupported.def"
size_t cublasLtGetVersion(void);
#define cublasLtGetCudartVersion cublasGetCudartVersion
#define cublasLtGetStatusName cublasGetStatusName
#define cublasLtGetStatusString cublasGetStatusString
#endif
#undef __GPUCC_ROW
#undef __GPUCC_UNSUPPORTED
__GPUCC_END_C
#endif

#undef __GPUCC_DECLARES_HIP
#undef __GPUCC_BLAS
#undef __GPUCC_LT
#undef __GPUCC_DATA_TYPE
#undef __GPUCC_BOTH
#undef __GPUCC_CUDA
#undef __GPUCC_REFUSED_ATTRIBUTES
