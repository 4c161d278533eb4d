/* cuFFT. */
#ifndef _CUFFT_H_
#define _CUFFT_H_
#pragma GCC system_header

#include "cuComplex.h"
#include "cuda_runtime_api.h"

#define CUFFTAPI
#define CUFFT_VER_MAJOR 11
#define CUFFT_VER_MINOR 2
#define CUFFT_VER_PATCH 0
#define CUFFT_VER_BUILD 0
#define CUFFT_VERSION 11200
#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1
#define CUFFT_PLAN_NULL -1
#define MAX_CUFFT_ERROR 0x15
#define CUFFT_COMPATIBILITY_DEFAULT CUFFT_COMPATIBILITY_FFTW_PADDING

typedef int cufftHandle;
typedef enum cufftCompatibility_t { CUFFT_COMPATIBILITY_FFTW_PADDING = 1 } cufftCompatibility;
typedef enum cufftProperty_t {
  NVFFT_PLAN_PROPERTY_INT64_PATIENT_JIT = 1,
  NVFFT_PLAN_PROPERTY_INT64_MAX_NUM_HOST_THREADS
} cufftProperty;

#define __GPUCC_FFT(name) cufft##name
#define __GPUCC_WORD(name) CUFFT##name
#define __GPUCC_DATA_TYPE cudaDataType
#define __GPUCC_PROPERTY libraryPropertyType
#define __GPUCC_LIST "cufft_unsupported.def"
#include "gpucc/libraries/fft_types.h"

#endif
