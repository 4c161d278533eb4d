/* hipFFT. */
#ifndef HIPFFT_H_
#define HIPFFT_H_
#pragma GCC system_header

#include "../hip/hip_complex.h"

#define hipfftVersionMajor 1
#define hipfftVersionMinor 0
#define hipfftVersionPatch 15
#define HIPFFT_FORWARD -1
#define HIPFFT_BACKWARD 1

typedef struct hipfftHandle_t *hipfftHandle;
typedef enum hipfftLibraryPropertyType_t {
  HIPFFT_MAJOR_VERSION,
  HIPFFT_MINOR_VERSION,
  HIPFFT_PATCH_LEVEL
} hipfftLibraryPropertyType;

#define __GPUCC_FFT(name) hipfft##name
#define __GPUCC_WORD(name) HIPFFT##name
#define __GPUCC_DATA_TYPE hipDataType
#define __GPUCC_PROPERTY hipfftLibraryPropertyType
#define __GPUCC_LIST "hipfft_unsupported.def"
#include "../gpucc/libraries/fft_types.h"

#endif
