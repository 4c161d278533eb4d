/* The functions of cuBLAS. */
#define __GPUCC_BLAS(name) cublas##name
#define __IN_HIP 0
#define __Stride long long
#ifdef __cplusplus
#define __Half __half
#endif

__GPUCC_BEGIN_C
#define __GPUCC_ROW(name, parameters, arguments) cublasStatus_t cublas##name parameters, cublas##name##_v2 parameters;
#include "blas_handles.def"
#include "cublas_handles.def"
#undef __GPUCC_ROW
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define __GPUCC_UNSUPPORTED(name) cublasStatus_t name __GPUCC_ANY_ARGUMENTS;
#include "cublas_unsupported.def"
#undef __GPUCC_UNSUPPORTED

#ifdef __cplusplus
#define __WANTED 1
#else
#define __WANTED !__IS_HALF
#endif
#define __DataType cudaDataType
#define __ComputeType cublasComputeType_t
#define __FloatComplex cuComplex
#define __DoubleComplex cuDoubleComplex
#include "blas_routines.h"

#define __WANTED __IS_SINGLE && __IS_NUMBER
#define __AS_V2
#define __FloatComplex cuComplex
#define __DoubleComplex cuDoubleComplex
#include "blas_routines.h"
__GPUCC_END_C

#ifdef __cplusplus
/* Before CUDA 11, a type of data named the type of the computation. */
extern "C++" {
#define __WANTED __IS_ANY
#define __AS_OVERLOADS
#define __DataType cudaDataType
#define __ComputeType cudaDataType
#include "blas_routines.h"
}
#endif

#undef __GPUCC_BLAS
#undef __IN_HIP
#undef __Stride
#undef __Half

#include "cublas_products.h"

/* These only name another way to multiply complex numbers. */
#define cublasCgemm3m cublasCgemm
#define cublasZgemm3m cublasZgemm
#define cublasCgemm3mEx cublasCgemmEx
#define cublasCgemm3mBatched cublasCgemmBatched
#define cublasCgemm3mStridedBatched cublasCgemmStridedBatched
#define cublasCsyrk3mEx cublasCsyrkEx
#define cublasCherk3mEx cublasCherkEx
#define cublasCsyrk3mEx_64 cublasCsyrkEx_64
#define cublasCherk3mEx_64 cublasCherkEx_64
#define cublasCgemm3m_64 cublasCgemm_64
#define cublasZgemm3m_64 cublasZgemm_64
#define cublasCgemm3mEx_64 cublasCgemmEx_64
#define cublasCgemm3mBatched_64 cublasCgemmBatched_64
#define cublasCgemm3mStridedBatched_64 cublasCgemmStridedBatched_64
