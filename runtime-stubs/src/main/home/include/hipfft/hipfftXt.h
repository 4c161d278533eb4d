#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_
#pragma GCC system_header

#include "hipfft.h"

typedef struct hipLibXtDesc_t hipLibXtDesc;

#define __GPUCC_FFT(name) hipfft##name
#define __GPUCC_WORD(name) HIPFFT##name
#define __GPUCC_LAST_FORMATS HIPFFT_FORMAT_UNDEFINED
#include "../gpucc/libraries/fft_extensions.h"

#endif
