/* The functions that only say that they are not supported. No header declares them here, since they take any arguments. */
#include "../support/support.h"

enum { NOT_SUPPORTED = 801 };

unsigned record(unsigned status);

#define __GPUCC_UNSUPPORTED(symbol) REFUSAL(symbol, record(NOT_SUPPORTED))
#include <gpucc/api/cuda_graphics.def>
#include <gpucc/api/cuda_unsupported.def>
#include <gpucc/api/hip_unsupported.def>
#undef __GPUCC_UNSUPPORTED

#define __GPUCC_UNSUPPORTED(symbol) REFUSAL(symbol, NOT_SUPPORTED)
#include <gpucc/api/driver_unsupported.def>

/* In NVIDIA's library these symbols have the parameters of CUDA 10. */
__GPUCC_UNSUPPORTED(cuStreamGetCaptureInfo)
__GPUCC_UNSUPPORTED(cuGraphExecUpdate)

/* Programs that open the library themselves look these up by their first names. */
__GPUCC_UNSUPPORTED(cuTexRefSetAddress)
__GPUCC_UNSUPPORTED(cuTexRefSetAddress2D)
__GPUCC_UNSUPPORTED(cuTexRefGetAddress)
__GPUCC_UNSUPPORTED(cuGraphicsResourceGetMappedPointer)
__GPUCC_UNSUPPORTED(cuGraphicsResourceSetMapFlags)
