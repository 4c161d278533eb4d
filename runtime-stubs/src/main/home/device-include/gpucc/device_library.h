// The device functions that every kernel may use. Each group is read only if the program mentions
// one of its names, and only the functions that are called are compiled.
#pragma once

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;

#include <gpucc/block.h>
#include <gpucc/scopes.h>
#include <gpucc/std/implied.h>

#pragma gpucc on_demand <gpucc/atomics.h> atomic* safeAtomicAdd unsafeAtomicAdd __threadfence*
#pragma gpucc on_demand <gpucc/warp.h> __shfl* __ballot* __any* __all* __uni_sync __activemask __syncwarp __match_* \
  __reduce_* __lane*
#pragma gpucc on_demand <gpucc/block_votes.h> __syncthreads_*
#pragma gpucc on_demand <gpucc/integer_intrinsics.h> __popc* __nv_bswap* __clz* __ffs* __brev* __fns __byte_perm __funnelshift_* \
  __mul* __umul* __sad __usad __hadd __rhadd __uhadd __urhadd __dp4a __dp2a* __bitextract* __bitinsert*
#ifdef __CUDACC__
#pragma gpucc on_demand <gpucc/simd_intrinsics.h> __vabs* __vadd* __vavg* __vcmp* __vhadd* __vi* __vmax* __vmin* \
  __vneg* __vsad* __vset* __vsub*
#pragma gpucc on_demand <gpucc/cuda_aliases.h> dadd dsub dmul double2int double2uint double2ll double2ull int2double uint2double \
  ll2double ull2double float2double fdivide cudaRound* syncthreads_* __iAtomic* __uAtomic* __fAtomic* __dAtomic* __llAtomic* \
  __illAtomic* __ullAtomic* __usAtomic* __pm*
#else
#pragma gpucc on_demand <gpucc/hip_intrinsics.h> __fns32 __fns64 __lastbit_u32_u64 __mbcnt_* __clock __clock64 __named_sync __smid \
  __hip_ds_* __hip_move_dpp* safeAtomicM* unsafeAtomicM* powi powif amd_mixed_dot
#endif
#pragma gpucc on_demand <gpucc/cast_intrinsics.h> __saturatef __float_as_* __int_as_* __uint_as_* __double_as_* \
  __longlong_as_* __double2hiint __double2loint __hiloint2double
#pragma gpucc on_demand <gpucc/rounding_intrinsics.h> __fadd_* __fsub_* __fmul_* __fdiv_* __frcp_* __fsqrt_* \
  __dadd_* __dsub_* __dmul_* __ddiv_* __drcp_* __dsqrt_* __fma* __frsqrt_rn __float2int* __float2uint* __float2ll* \
  __float2ull* __double2int* __double2uint* __double2ll* __double2ull* __double2float* __int2float_* __int2double_* \
  __uint2float_* __uint2double_* __ll2float_* __ll2double_* __ull2float_* __ull2double_*
#pragma gpucc on_demand <gpucc/memory_intrinsics.h> __ld* __stw* __stc* __isShared __isClusterShared __isLocal __isGlobal __isConstant \
  __isGridConstant __cvta_* __nv_associate_access_property __nvvm_get_smem_pointer
#pragma gpucc on_demand <gpucc/texture/fetches.h> tex1D* tex2D* tex3D* texCubemap*
#pragma gpucc on_demand <gpucc/texture/surfaces.h> surf1D* surf2D* surf3D* surfCubemap*
#pragma gpucc on_demand <gpucc/ptx_support.h> asm __asm __asm__ __barrier_sync*
#pragma gpucc on_demand <gpucc/graph_conditions.h> cudaGraphSetConditional cudaGraphConditionalHandle \
  cudaGetCurrentGraphExec cudaGraphLaunch cudaGraphKernelNode*
#pragma gpucc on_demand <gpucc/texture_references.h> cudaBindTexture* cudaBindSurfaceToArray hipBindTexture*

#ifdef __CUDACC_RDC__
#include <gpucc/child_launches.h>
#elif defined __CUDACC__
// Shared headers check errors in device functions that only relocatable code calls.
__device__ cudaError_t cudaGetLastError();
__device__ cudaError_t cudaPeekAtLastError();
__device__ const char *cudaGetErrorName(cudaError_t);
__device__ const char *cudaGetErrorString(cudaError_t);
#endif
