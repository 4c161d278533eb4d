// Read before every OpenCL C file: types and macros. The functions are read when a file names them.
#ifndef __GPUCC_OPENCL_H
#define __GPUCC_OPENCL_H

#define __OPENCL_VERSION__ 300
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define CL_VERSION_2_0 200
#define CL_VERSION_3_0 300
#define __ENDIAN_LITTLE__ 1
#define __IMAGE_SUPPORT__ 1
#define cl_khr_fp64 1
#define cl_khr_fp16 1
#define cl_khr_byte_addressable_store 1
#define cl_khr_global_int32_base_atomics 1
#define cl_khr_global_int32_extended_atomics 1
#define cl_khr_local_int32_base_atomics 1
#define cl_khr_local_int32_extended_atomics 1
#define cl_khr_int64_base_atomics 1
#define cl_khr_int64_extended_atomics 1
#define cl_khr_subgroups 1
#define cl_khr_3d_image_writes 1
#define cl_amd_media_ops 1
#define cl_amd_media_ops2 1
#if __OPENCL_C_VERSION__ >= 200
#define __opencl_c_3d_image_writes 1
#define __opencl_c_atomic_order_acq_rel 1
#define __opencl_c_atomic_order_seq_cst 1
#define __opencl_c_atomic_scope_device 1
#define __opencl_c_atomic_scope_all_devices 1
#define __opencl_c_fp64 1
#define __opencl_c_generic_address_space 1
#define __opencl_c_images 1
#define __opencl_c_int64 1
#define __opencl_c_program_scope_global_variables 1
#define __opencl_c_read_write_images 1
#define __opencl_c_subgroups 1
#define __opencl_c_work_group_collective_functions 1
#endif

#define __kernel __attribute__((opencl_kernel))
#define kernel __attribute__((opencl_kernel))
#define __global __attribute__((opencl_global))
#define global __attribute__((opencl_global))
#define __local __attribute__((opencl_local))
#define local __attribute__((opencl_local))
#define __constant __attribute__((opencl_constant))
#define constant __attribute__((opencl_constant))
#define __private __attribute__((opencl_private))
#define private __attribute__((opencl_private))
#define __generic __attribute__((opencl_generic))
#define generic __attribute__((opencl_generic))
#define __read_only __attribute__((opencl_read_only))
#define read_only __attribute__((opencl_read_only))
#define __write_only __attribute__((opencl_write_only))
#define write_only __attribute__((opencl_write_only))
#define __read_write __attribute__((opencl_read_write))
#define read_write __attribute__((opencl_read_write))
#define __kernel_exec(size, type) __kernel __attribute__((work_group_size_hint(size, 1, 1)))
#define kernel_exec __kernel_exec

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef _Float16 half;
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long intptr_t;
typedef unsigned long uintptr_t;

#define __CL_VECTORS(T)                                \
  typedef T T##2 __attribute__((ext_vector_type(2))); \
  typedef T T##3 __attribute__((ext_vector_type(3))); \
  typedef T T##4 __attribute__((ext_vector_type(4))); \
  typedef T T##8 __attribute__((ext_vector_type(8))); \
  typedef T T##16 __attribute__((ext_vector_type(16)));
__CL_VECTORS(char)
__CL_VECTORS(uchar)
__CL_VECTORS(short)
__CL_VECTORS(ushort)
__CL_VECTORS(int)
__CL_VECTORS(uint)
__CL_VECTORS(long)
__CL_VECTORS(ulong)
__CL_VECTORS(half)
__CL_VECTORS(float)
__CL_VECTORS(double)

typedef __constant struct __opencl_image1d_t *image1d_t;
typedef __constant struct __opencl_image1d_array_t *image1d_array_t;
typedef __constant struct __opencl_image1d_buffer_t *image1d_buffer_t;
typedef __constant struct __opencl_image2d_t *image2d_t;
typedef __constant struct __opencl_image2d_array_t *image2d_array_t;
typedef __constant struct __opencl_image2d_depth_t *image2d_depth_t;
typedef __constant struct __opencl_image2d_array_depth_t *image2d_array_depth_t;
typedef __constant struct __opencl_image3d_t *image3d_t;
typedef enum __opencl_sampler_t : unsigned long {} sampler_t;
typedef int event_t;

typedef uint cl_mem_fence_flags;
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
#define CLK_IMAGE_MEM_FENCE 4

#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20
#define CLK_SNORM_INT8 0x10D0
#define CLK_SNORM_INT16 0x10D1
#define CLK_UNORM_INT8 0x10D2
#define CLK_UNORM_INT16 0x10D3
#define CLK_UNORM_SHORT_565 0x10D4
#define CLK_UNORM_SHORT_555 0x10D5
#define CLK_UNORM_INT_101010 0x10D6
#define CLK_SIGNED_INT8 0x10D7
#define CLK_SIGNED_INT16 0x10D8
#define CLK_SIGNED_INT32 0x10D9
#define CLK_UNSIGNED_INT8 0x10DA
#define CLK_UNSIGNED_INT16 0x10DB
#define CLK_UNSIGNED_INT32 0x10DC
#define CLK_HALF_FLOAT 0x10DD
#define CLK_FLOAT 0x10DE
#define CLK_R 0x10B0
#define CLK_A 0x10B1
#define CLK_RG 0x10B2
#define CLK_RA 0x10B3
#define CLK_RGB 0x10B4
#define CLK_RGBA 0x10B5
#define CLK_BGRA 0x10B6
#define CLK_ARGB 0x10B7
#define CLK_INTENSITY 0x10B8
#define CLK_LUMINANCE 0x10B9
#define CLK_Rx 0x10BA
#define CLK_RGx 0x10BB
#define CLK_RGBx 0x10BC
#define CLK_DEPTH 0x10BD
#define CLK_sRGB 0x10BF
#define CLK_sRGBx 0x10C0
#define CLK_sRGBA 0x10C1
#define CLK_sBGRA 0x10C2
#define CLK_ABGR 0x10C3

#define NULL 0L
#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 0xffffffff
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-0x7fffffffffffffffL - 1)
#define ULONG_MAX 0xffffffffffffffffUL

#include <float.h>
#define DBL_RADIX 2
#define HALF_DIG 3
#define HALF_MANT_DIG 11
#define HALF_RADIX 2
#define HALF_MAX_EXP 16
#define HALF_MIN_EXP (-13)
#define HALF_MAX_10_EXP 4
#define HALF_MIN_10_EXP (-4)
#define HALF_MAX 65504.0h
#define HALF_MIN 0x1p-14h
#define HALF_EPSILON 0x1p-10h
#define MAXFLOAT FLT_MAX
#define HUGE_VALF __builtin_huge_valf()
#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX
#define FP_FAST_FMA 1
#define FP_FAST_FMAF 1
#define M_E 2.718281828459045
#define M_E_F 2.718281828459045f
#define M_E_H 2.71828h
#define M_LOG2E 1.4426950408889634
#define M_LOG2E_F 1.4426950408889634f
#define M_LOG2E_H 1.44269h
#define M_LOG10E 0.4342944819032518
#define M_LOG10E_F 0.4342944819032518f
#define M_LOG10E_H 0.43429h
#define M_LN2 0.6931471805599453
#define M_LN2_F 0.6931471805599453f
#define M_LN2_H 0.69314h
#define M_LN10 2.302585092994046
#define M_LN10_F 2.302585092994046f
#define M_LN10_H 2.30258h
#define M_PI 3.141592653589793
#define M_PI_F 3.141592653589793f
#define M_PI_H 3.14159h
#define M_PI_2 1.5707963267948966
#define M_PI_2_F 1.5707963267948966f
#define M_PI_2_H 1.57079h
#define M_PI_4 0.7853981633974483
#define M_PI_4_F 0.7853981633974483f
#define M_PI_4_H 0.78539h
#define M_1_PI 0.3183098861837907
#define M_1_PI_F 0.3183098861837907f
#define M_1_PI_H 0.31830h
#define M_2_PI 0.6366197723675814
#define M_2_PI_F 0.6366197723675814f
#define M_2_PI_H 0.63661h
#define M_2_SQRTPI 1.1283791670955126
#define M_2_SQRTPI_F 1.1283791670955126f
#define M_2_SQRTPI_H 1.12837h
#define M_SQRT2 1.4142135623730951
#define M_SQRT2_F 1.4142135623730951f
#define M_SQRT2_H 1.41421h
#define M_SQRT1_2 0.7071067811865476
#define M_SQRT1_2_F 0.7071067811865476f
#define M_SQRT1_2_H 0.70710h

namespace __cl::api {}
using namespace __cl::api;

#pragma gpucc on_demand <gpucc/opencl/work_items.h> get_* barrier work_group_barrier mem_fence read_mem_fence \
  write_mem_fence to_global to_local to_private
#pragma gpucc on_demand <gpucc/opencl/conversions.h> convert_* as_*
#pragma gpucc on_demand <gpucc/opencl/memory.h> vload* vstore* shuffle shuffle2 async_work_group_* \
  wait_group_events prefetch
#pragma gpucc on_demand <gpucc/opencl/common.h> min max clamp mix step smoothstep sign degrees radians mad fma \
  fabs fmin fmax floor ceil trunc rint round copysign sqrt native_* dot cross length distance normalize fast_*
#pragma gpucc on_demand <gpucc/opencl/integers.h> abs abs_diff add_sat sub_sat hadd rhadd clz ctz popcount \
  mul_hi mad_hi mad_sat mul24 mad24 rotate upsample
#pragma gpucc on_demand <gpucc/opencl/relations.h> isequal isnotequal isgreater* isless* isfinite isinf isnan \
  isnormal isordered isunordered signbit any all select bitselect
#pragma gpucc on_demand <gpucc/opencl/math.h> acos* asin* atan* cbrt cos cosh cospi erf erfc exp exp2 exp10 expm1 \
  fdim fmod fract frexp half_* hypot ilogb ldexp lgamma* log log2 log10 log1p logb maxmag minmag modf nan \
  nextafter pow pown powr remainder remquo rootn rsqrt sin sincos sinh sinpi tan tanh tanpi tgamma
#pragma gpucc on_demand <gpucc/opencl/atomics.h> atomic_* atom_* memory_order* memory_scope*
#pragma gpucc on_demand <gpucc/opencl/groups.h> work_group_all work_group_any work_group_broadcast \
  work_group_reduce_* work_group_scan_* sub_group_*
#pragma gpucc on_demand <gpucc/opencl/printf.h> printf
#pragma gpucc on_demand <gpucc/opencl/images.h> read_image* write_image* get_image_*
#pragma gpucc on_demand <gpucc/opencl/media.h> amd_*

#pragma gpucc on_demand <gpucc/opencl/shapes.h> __vec_step

#define vec_step(operand) (__cl::__vec_step<__typeof__(operand)>)
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT 0

#define __CL_NO_PIPES _Pragma("GCC error \"pipes are not supported\"") 0
#define __CL_NO_ENQUEUE _Pragma("GCC error \"device-side enqueue is not supported\"") 0
#if __OPENCL_C_VERSION__ >= 200
#define pipe _Pragma("GCC error \"pipes are not supported\"")
#define read_pipe(...) (__CL_NO_PIPES)
#define write_pipe(...) (__CL_NO_PIPES)
#define reserve_read_pipe(...) (__CL_NO_PIPES)
#define reserve_write_pipe(...) (__CL_NO_PIPES)
#define commit_read_pipe(...) (__CL_NO_PIPES)
#define commit_write_pipe(...) (__CL_NO_PIPES)
#define enqueue_kernel(...) (__CL_NO_ENQUEUE)
#define enqueue_marker(...) (__CL_NO_ENQUEUE)
#define get_default_queue(...) (__CL_NO_ENQUEUE)
#define ndrange_1D(...) (__CL_NO_ENQUEUE)
#define ndrange_2D(...) (__CL_NO_ENQUEUE)
#define ndrange_3D(...) (__CL_NO_ENQUEUE)
#endif

#endif
