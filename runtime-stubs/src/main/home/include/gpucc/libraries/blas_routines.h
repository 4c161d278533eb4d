/* Declares the routines of blas.def for which __WANTED holds. The includer defines that, __GPUCC_BLAS(name), __IN_HIP, the types,
   and __AS_OVERLOADS for second C++ forms of earlier declarations, or __AS_V2 for the names that end so. */

#define __NOTHING()
#define __STEP() , __Int
#define __STRIDE() , __Stride
#define __CONST_in const
#define __CONST_out
#define __CONST_inout
#define __ARRAY(qualifier, step, pointers) \
  , qualifier __Element *__BY_FORM(, pointers, ) __IF_ANY(, __DataType) step() __BY_FORM(__NOTHING, __NOTHING, __STRIDE)()
#define __SYMBOL(api, name, form, postfix, version, width) __PASTED(api, name, form, postfix, version, width)
#define __PASTED(a, b, c, d, e, f) a##b##c##d##e##f
#define __NAME(name, version) __SYMBOL(__GPUCC_BLAS(), name, __FORM, __POSTFIX, version, __WIDTH)
#define __QUOTED(name) __GPUCC_QUOTED(name)

#if __IN_HIP
#define __CONST_IN_CUDA
#else
#define __CONST_IN_CUDA const
#endif

#define __side , __GPUCC_BLAS(SideMode_t)
#define __uplo , __GPUCC_BLAS(FillMode_t)
#define __diag , __GPUCC_BLAS(DiagType_t)
#define __transA , __GPUCC_BLAS(Operation_t)
#define __transB __transA
#define __transpose __transA
#define __adjoint __transA
#define __m , __Int
#define __n , __Int
#define __k , __Int
#define __kl , __Int
#define __ku , __Int
#define __scalar , const __Element *
#define __real_scalar , const __Real *
#define __alpha __scalar
#define __beta __scalar
#define __real_alpha __real_scalar
#define __real_beta __real_scalar
#define __rotation __scalar
#define __result , __Element *
#define __real_result , __Real *
#define __index , __Int *
#define __variable(length) __result
#define __real_variable __real_result
#define __matrix(use, rows, columns) __ARRAY(__CONST_##use, __STEP, const *)
#define __vector(use, length) __ARRAY(__CONST_##use, __STEP, __UNLESS_ANY(const *))
#define __packed(use) __ARRAY(__CONST_##use, __NOTHING, const *)
#define __opA(rows, columns) __ARRAY(const, __STEP, const *)
#define __opB(rows, columns) __ARRAY(const, __STEP, const *)
#define __diagonal __ARRAY(const, __STEP, const *)
#define __factors __ARRAY(__CONST_IN_CUDA, __STEP, const *)
#define __reflectors __ARRAY(, __NOTHING, const *)
#define __pivots(use) , __CONST_##use int *
#define __old_pivots , __CONST_IN_CUDA int *
#define __outcomes , int *
#define __complaint , int *
#define __count __BY_FORM(__NOTHING, __STEP, __STEP)()
#define __scalar_type , __DataType
#define __execution_type , __DataType
#define __compute_type , __ComputeType
#define __algorithm , __GPUCC_BLAS(GemmAlgo_t)

#ifdef __AS_OVERLOADS
#define __routine(name, cpu, ...) \
  __GPUCC_BLAS(Status_t) __NAME(name, )(__GPUCC_BLAS(Handle_t) __VA_ARGS__) __asm__(__QUOTED(__NAME(name, )));
#elif defined __AS_V2
#define __routine(name, cpu, ...) __GPUCC_BLAS(Status_t) __NAME(name, _v2)(__GPUCC_BLAS(Handle_t) __VA_ARGS__);
#else
#define __routine(name, cpu, ...) __GPUCC_BLAS(Status_t) __NAME(name, )(__GPUCC_BLAS(Handle_t) __VA_ARGS__);
#endif

#include "blas_rows.h"

#undef __NOTHING
#undef __STEP
#undef __STRIDE
#undef __CONST_in
#undef __CONST_out
#undef __CONST_inout
#undef __ARRAY
#undef __SYMBOL
#undef __PASTED
#undef __NAME
#undef __QUOTED
#undef __side
#undef __uplo
#undef __diag
#undef __transA
#undef __transB
#undef __transpose
#undef __adjoint
#undef __m
#undef __n
#undef __k
#undef __kl
#undef __ku
#undef __scalar
#undef __real_scalar
#undef __alpha
#undef __beta
#undef __real_alpha
#undef __real_beta
#undef __rotation
#undef __result
#undef __real_result
#undef __index
#undef __variable
#undef __real_variable
#undef __matrix
#undef __vector
#undef __packed
#undef __opA
#undef __opB
#undef __diagonal
#undef __factors
#undef __reflectors
#undef __pivots
#undef __old_pivots
#undef __outcomes
#undef __complaint
#undef __count
#undef __scalar_type
#undef __execution_type
#undef __compute_type
#undef __algorithm
#undef __CONST_IN_CUDA
#undef __routine
#undef __WANTED
#undef __AS_OVERLOADS
#undef __AS_V2
#undef __DataType
#undef __ComputeType
#undef __FloatComplex
#undef __DoubleComplex
