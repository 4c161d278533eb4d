/* Numbers of any hipDataType, read and written as complex doubles. */
#ifndef GPUCC_ELEMENTS_H
#define GPUCC_ELEMENTS_H

#include "../api/runtime.h"

#include <complex.h>
#undef I

typedef double complex number;

/* CUDA's values, which ROCm has had since 6.3. */
#define FP8_E4M3 ((hipDataType)CUDA_R_8F_E4M3)
#define FP8_E5M2 ((hipDataType)CUDA_R_8F_E5M2)

/* 0 for a type that is not supported. */
size_t element_size(hipDataType type);
bool is_complex(hipDataType type);
hipDataType real_type(hipDataType type);

/* The nearest of the four types that BLAS has. Doubles hold sums of products of small integers exactly. */
hipDataType working_type(hipDataType type, bool wants_complex);

number element_at(hipDataType type, const void *array, int64_t index);

/* Rounds to nearest. 8-bit numbers saturate, and 32-bit integers wrap. */
void set_element(hipDataType type, void *array, int64_t index, number value);

/* A real factor must not turn an infinity into NaN by way of its zero imaginary part. */
static inline number times(number a, number b) { return cimag(a) == 0 && cimag(b) == 0 ? creal(a) * creal(b) : a * b; }

/* Copies elements that are the given steps apart. */
void convert_elements(hipDataType to_type, void *to, int64_t to_step, hipDataType from_type, const void *from, int64_t from_step, int64_t count);

#endif
