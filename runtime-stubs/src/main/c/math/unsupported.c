/* The math libraries' functions that only say that they are not supported, each with its library's status for that. */
#include "../support/support.h"

#define __GPUCC_UNSUPPORTED(symbol) REFUSAL(symbol, STATUS)

#define STATUS 15
#include <gpucc/libraries/cublas_unsupported.def>
#include <gpucc/libraries/cublaslt_unsupported.def>
#undef STATUS

#define STATUS 7
#include <gpucc/libraries/hipblas_unsupported.def>
#include <gpucc/libraries/hipblaslt_unsupported.def>
#undef STATUS

#define STATUS 16
#include <gpucc/libraries/cufft_unsupported.def>
#include <gpucc/libraries/hipfft_unsupported.def>
#undef STATUS

#define STATUS 103
#include <gpucc/libraries/curand_unsupported.def>
#undef STATUS

#define STATUS 1000
#include <gpucc/libraries/hiprand_unsupported.def>
#undef STATUS

#define STATUS 10
#include <gpucc/libraries/cusparse_unsupported.def>
#include <gpucc/libraries/hipsparse_unsupported.def>
