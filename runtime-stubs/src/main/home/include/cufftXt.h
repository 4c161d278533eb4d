#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_
#pragma GCC system_header

#include "cufft.h"

typedef struct cudaLibXtDesc_t cudaLibXtDesc;
typedef enum cufftXtWorkAreaPolicy_t {
  CUFFT_WORKAREA_MINIMAL,
  CUFFT_WORKAREA_USER,
  CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;
typedef enum cufftXtQueryType_t { CUFFT_QUERY_1D_FACTORS, CUFFT_QUERY_UNDEFINED } cufftXtQueryType;

#define __GPUCC_FFT(name) cufft##name
#define __GPUCC_WORD(name) CUFFT##name
#define __GPUCC_LAST_FORMATS CUFFT_XT_FORMAT_DISTRIBUTED_INPUT, CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT, CUFFT_FORMAT_UNDEFINED
#include "gpucc/libraries/fft_extensions.h"

#endif
