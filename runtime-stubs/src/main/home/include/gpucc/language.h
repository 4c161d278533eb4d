/* What a CUDA or HIP source file may use without including anything more. */
#if (defined(__GPUCC_DEVICE__) || defined(__GPUCC_HOST__)) && !defined(__GPUCC_LANGUAGE_H)
#define __GPUCC_LANGUAGE_H

/* nvcc and hipcc include these behind the program's back, and programs rely on it. */
#include <assert.h>
#ifndef __GPUCC_RUN_TIME__
#include <limits.h>
#endif
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef __GPUCC_RUN_TIME__
#include <sys/types.h>
#endif
#include <time.h>

extern "C++" {

#if defined(__CUDACC__)
static const int __gpucc_warp_size = 32;
#elif defined(__AMDGCN_WAVEFRONT_SIZE)
static const int __gpucc_warp_size = __AMDGCN_WAVEFRONT_SIZE;
#else
static const int __gpucc_warp_size = 64;
#endif

#include "warp_size.h"
#include "min_max.h"

#ifdef __GPUCC_DEVICE__
#include <gpucc/device_library.h>
#else
#include "host_view.h"
#include "texture_references.h"
#endif
}

#endif
