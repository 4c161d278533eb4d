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

#ifdef __CUDACC__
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
