/* What cuFFT and hipFFT declare alike. The includer defines the macros that this file undefines. */
typedef float __GPUCC_FFT(Real);
typedef double __GPUCC_FFT(DoubleReal);
typedef float2 __GPUCC_FFT(Complex);
typedef double2 __GPUCC_FFT(DoubleComplex);

typedef enum __GPUCC_FFT(Result_t) {
  __GPUCC_WORD(_SUCCESS),
  __GPUCC_WORD(_INVALID_PLAN),
  __GPUCC_WORD(_ALLOC_FAILED),
  __GPUCC_WORD(_INVALID_TYPE),
  __GPUCC_WORD(_INVALID_VALUE),
  __GPUCC_WORD(_INTERNAL_ERROR),
  __GPUCC_WORD(_EXEC_FAILED),
  __GPUCC_WORD(_SETUP_FAILED),
  __GPUCC_WORD(_INVALID_SIZE),
  __GPUCC_WORD(_UNALIGNED_DATA),
  __GPUCC_WORD(_INCOMPLETE_PARAMETER_LIST),
  __GPUCC_WORD(_INVALID_DEVICE),
  __GPUCC_WORD(_PARSE_ERROR),
  __GPUCC_WORD(_NO_WORKSPACE),
  __GPUCC_WORD(_NOT_IMPLEMENTED),
  __GPUCC_WORD(_LICENSE_ERROR),
  __GPUCC_WORD(_NOT_SUPPORTED),
  __GPUCC_WORD(_MISSING_DEPENDENCY),
  __GPUCC_WORD(_NVRTC_FAILURE),
  __GPUCC_WORD(_NVJITLINK_FAILURE),
  __GPUCC_WORD(_NVSHMEM_FAILURE)
} __GPUCC_FFT(Result);

typedef enum __GPUCC_FFT(Type_t) {
  __GPUCC_WORD(_C2C) = 0x29,
  __GPUCC_WORD(_R2C),
  __GPUCC_WORD(_C2R) = 0x2c,
  __GPUCC_WORD(_Z2Z) = 0x69,
  __GPUCC_WORD(_D2Z),
  __GPUCC_WORD(_Z2D) = 0x6c
} __GPUCC_FFT(Type);

#ifndef __GPUCC_DEVICE__
__GPUCC_BEGIN_C
#define __GPUCC_ROW(name, parameters, arguments) __GPUCC_FFT(Result) __GPUCC_FFT(name) parameters;
#define __GPUCC_UNSUPPORTED(name) __GPUCC_FFT(Result) name __GPUCC_ANY_ARGUMENTS;
#include "fft.def"
#include __GPUCC_LIST
#undef __GPUCC_ROW
#undef __GPUCC_UNSUPPORTED
__GPUCC_END_C
#endif

#undef __GPUCC_FFT
#undef __GPUCC_WORD
#undef __GPUCC_DATA_TYPE
#undef __GPUCC_PROPERTY
#undef __GPUCC_LIST
