/* The functions of hipBLAS. */
#define __GPUCC_BLAS(name) hipblas##name
#define __IN_HIP 1
#define __Stride hipblasStride
#define __Half hipblasHalf

__GPUCC_BEGIN_C
#define __GPUCC_ROW(name, parameters, arguments) hipblasStatus_t hipblas##name parameters;
#include "blas_handles.def"
#undef __GPUCC_ROW
const char *hipblasStatusToString(hipblasStatus_t status);

#define __GPUCC_UNSUPPORTED(name) hipblasStatus_t name __GPUCC_ANY_ARGUMENTS;
#include "hipblas_unsupported.def"
#undef __GPUCC_UNSUPPORTED

#define __WANTED 1
#define __DataType hipblasDatatype_t
#ifdef HIPBLAS_V2
#define __ComputeType hipblasComputeType_t
#define __FloatComplex hipComplex
#define __DoubleComplex hipDoubleComplex
#else
#define __ComputeType hipblasDatatype_t
#define __FloatComplex hipblasComplex
#define __DoubleComplex hipblasDoubleComplex
#endif
#include "blas_routines.h"

#define __WANTED __IS_ANY || __IS_COMPLEX
#define __AS_V2
#define __DataType hipDataType
#define __ComputeType hipblasComputeType_t
#define __FloatComplex hipComplex
#define __DoubleComplex hipDoubleComplex
#include "blas_routines.h"
__GPUCC_END_C

#if defined __cplusplus && !defined HIPBLAS_V2
extern "C++" {
#ifdef ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#define __WANTED __IS_ANY
#else
#define __WANTED __IS_ANY || __IS_COMPLEX
#endif
#define __AS_OVERLOADS
#define __DataType hipDataType
#define __ComputeType hipblasComputeType_t
#define __FloatComplex hipComplex
#define __DoubleComplex hipDoubleComplex
#include "blas_routines.h"
}
#endif

#undef __GPUCC_BLAS
#undef __IN_HIP
#undef __Stride
#undef __Half
