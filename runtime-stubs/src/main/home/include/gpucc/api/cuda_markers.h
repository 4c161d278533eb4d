/* The macros by which CUDA's headers mark declarations, and by which programs tell that they were included. */
#define __DRIVER_TYPES_H__
#define __DEVICE_TYPES_H__
#define __HOST_CONFIG_H__
#define __HOST_DEFINES_H__
#define __SURFACE_TYPES_H__
#define __TEXTURE_TYPES_H__
#define __LIBRARY_TYPES_H__
#define __CHANNEL_DESCRIPTOR_H__
#define __CUDA_DEVICE_RUNTIME_API_H__
#define __DRIVER_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_HPP__
#define CU_UUID_HAS_BEEN_DEFINED

#define CUDARTAPI
#define CUDARTAPI_CDECL
#define CUDART_CB
#define __device_builtin__
#define __device_builtin_texture_type__
#define __device_builtin_surface_type__
#define __cudart_builtin__
#define __import__
#define __export__
#define __cdecl
#define __specialization_static
#define __nv_pure__
#define __inline_hint__
#define __maxnreg__(count)
#define __local_maxnreg__(count)
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END
#define __NV_SILENCE_HOST_DEPRECATION_BEGIN
#define __NV_SILENCE_HOST_DEPRECATION_END
#define CUDART_DEVICE __device__
#define __no_return__ __attribute__((noreturn))
#define __thread__ __thread
#define __annotate__(name) __attribute__((name))
#define __location__(name) __##name##__
#define __CUDA_ARCH_HAS_FEATURE__(name) __CUDA_ARCH_FEAT_##name
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(number) 0
#define __CUDA_HAS_ARCH_SPECIFIC(number) 0

/* AMD's GPUs have no clusters and no tiles, so each of these is an error that names it. */
#define __GPUCC_REFUSED(name) _Pragma(__GPUCC_QUOTED(GCC error name))
#define __cluster_dims__(...) __GPUCC_REFUSED("gpucc does not support __cluster_dims__")
#define __block_size__(...) __GPUCC_REFUSED("gpucc does not support __block_size__")
#define __tile__ __GPUCC_REFUSED("gpucc does not support __tile__")
#define __tile_global__ __tile__
#define __tile_builtin__ __tile__
