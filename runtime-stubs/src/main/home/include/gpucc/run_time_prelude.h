/* Read before a program that is compiled at run time. NVRTC and hipRTC have no standard headers, so
   programs define int64_t, std::numeric_limits and the like themselves, and this file must not. */
#pragma once

#include "base.h"
#include "scopes.h"

// These tell the analyser.
enum { __gpucc_has_no_host };
#ifdef __GPUCC_DEFAULTS_TO_DEVICE__
enum { __gpucc_defaults_to_device };
#endif

#define __GPUCC_WITHOUT_MATH_MACROS
#ifdef __CUDACC__
// Libraries tell NVRTC by what it lacks.
#undef __GNUC__
#undef __NVCC__
#undef __linux__
#undef __unix__
#undef __x86_64__
#define __NV_BUILTIN_INITIALIZER_LIST 1
#define __NV_BUILTIN_MOVE_FORWARD 1
#define __CUDA_RUNTIME_H__

#include "../vector_types.h"
#define CUDART_VERSION 12040
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
#pragma gpucc on_demand <cuda_runtime_api.h> cuda* CUstream_st tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* surfCubemap*
#ifdef __CUDACC_RDC__
#include "../cuda_runtime_api.h"
#endif
#include "language.h"
#elif !defined(__GPUCC_NO_BUILTIN_HEADER__)
#include "../hip/hip_runtime.h"
#endif
#undef __GPUCC_WITHOUT_MATH_MACROS
