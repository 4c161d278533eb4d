/* The vector types but those of unsigned, which dim3 always needs. CUDA or HIP defines the macro. */
#pragma once

__GPUCC_VECTORS(char, __GPUCC_VECTOR_CHAR)
__GPUCC_VECTORS(uchar, unsigned char)
__GPUCC_VECTORS(short, short)
__GPUCC_VECTORS(ushort, unsigned short)
__GPUCC_VECTORS(int, int)
__GPUCC_VECTORS(long, long)
__GPUCC_VECTORS(ulong, unsigned long)
__GPUCC_VECTORS(longlong, long long)
__GPUCC_VECTORS(ulonglong, unsigned long long)
__GPUCC_VECTORS(float, float)
__GPUCC_VECTORS(double, double)

#ifdef __GPUCC_ALIGNED_VECTORS
__GPUCC_ALIGNED_VECTORS(long, long)
__GPUCC_ALIGNED_VECTORS(ulong, unsigned long)
__GPUCC_ALIGNED_VECTORS(longlong, long long)
__GPUCC_ALIGNED_VECTORS(ulonglong, unsigned long long)
__GPUCC_ALIGNED_VECTORS(double, double)
#endif

#ifdef __GPUCC_VECTOR_OPERATORS
#include "hip_vector_operators.h"
#endif
