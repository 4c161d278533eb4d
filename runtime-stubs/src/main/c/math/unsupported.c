/* The math libraries' functions that only say that they are not supported, each with its library's status for that. */
#include "../support/support.h"

#define __GPUCC_UNSUPPORTED(symbol) REFUSAL(symbol, STATUS)

#define STATUS 15
#include <gpucc/libraries/cublas_unsupported.def>
#undef STATUS

#define STATUS 7
#include <gpucc/libraries/hipblas_unsupported.def>
#undef STATUS
