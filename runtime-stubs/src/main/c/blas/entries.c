/* The exported routines. Each has only integers and pointers as parameters, so on x86-64 it can read them as variable arguments. */
#include "blas.h"

#define __side {SIDE},
#define __uplo {UPLO},
#define __diag {DIAG},
#define __transA {TRANS_A},
#define __transB {TRANS_B},
#define __transpose {TRANSPOSE},
#define __adjoint {ADJOINT},
#define __m {SIZE_m},
#define __n {SIZE_n},
#define __k {SIZE_k},
#define __kl {SIZE_kl},
#define __ku {SIZE_ku},
#define __count __BY_FORM(NO_COUNT, A_COUNT, A_COUNT)()
#define NO_COUNT()
#define A_COUNT() {MEMBERS},
#define __scalar_type {SCALAR_TYPE},
#define __execution_type {EXECUTION_TYPE},
#define __compute_type {COMPUTE_TYPE},
#define __algorithm {ALGORITHM},

#define ROW(role, use, length, is_real) {role, USE_##use, SIZE_1, SIZE_##length, is_real},
#define __alpha ROW(FACTOR, in, 1, false)
#define __beta __alpha
#define __real_alpha ROW(FACTOR, in, 1, true)
#define __real_beta __real_alpha
#define __scalar ROW(SCALAR, in, 1, false)
#define __real_scalar ROW(SCALAR, in, 1, true)
#define __rotation ROW(SCALAR, in, 5, false)
#define __variable(length) ROW(SCALAR, inout, length, false)
#define __real_variable ROW(SCALAR, inout, 1, true)
#define __result ROW(RESULT, out, 1, false)
#define __real_result ROW(RESULT, out, 1, true)
#define __index ROW(INDEX, out, 1, false)
#define __vector(use, length) ROW(VECTOR, use, length, false)
#define __diagonal ROW(DIAGONAL, in, order, false)
#define __packed(use) ROW(PACKED, use, triangle, false)
#define __reflectors ROW(PACKED, out, shorter, false)
#define __pivots(use) ROW(INTEGERS, use, n, false)
#define __old_pivots __pivots(in)
#define __outcomes ROW(INTEGERS, out, 1, false)
#define __complaint {COMPLAINT},
#define __matrix(use, rows, columns) {MATRIX, USE_##use, SIZE_##rows, SIZE_##columns},
#define __opA(rows, columns) {OP_A, USE_in, SIZE_##rows, SIZE_##columns},
#define __opB(rows, columns) {OP_B, USE_in, SIZE_##rows, SIZE_##columns},
#define __factors __matrix(in, n, n)

#define PASTED(a, b, c, d, e, f) a##b##c##d##e##f
#define SYMBOL(...) PASTED(__VA_ARGS__)
#define NAME(name, version) SYMBOL(API, name, __FORM, __POSTFIX, version, __WIDTH)
#define QUOTED(name) __GPUCC_QUOTED(name)

#define __routine(name, cpu_name, ...)                                                                                        \
  EXPORT int NAME(name, )(void *handle, ...) {                                                                                \
    static const struct parameter parameters[] = {__VA_ARGS__{END}};                                                          \
    va_list arguments;                                                                                                        \
    va_start(arguments, handle);                                                                                              \
    int status = blas_call((struct entry){__IN_HIP, __IS_WIDE, __FORM_NUMBER, __LETTER}, __func__, cpu_name, parameters, handle, \
                           arguments);                                                                                        \
    va_end(arguments);                                                                                                        \
    return status;                                                                                                            \
  }                                                                                                                           \
  EXPORT int NAME(name, _v2)(void *handle, ...) __attribute__((alias(QUOTED(NAME(name, )))));

/* There are over a thousand, and optimising them would gain nothing. */
#pragma GCC optimize("O0")
#define __WANTED 1

#define __IN_HIP 0
#define API cublas
#include <gpucc/libraries/blas_rows.h>
#undef __IN_HIP
#undef API

#define __IN_HIP 1
#define API hipblas
#include <gpucc/libraries/blas_rows.h>
