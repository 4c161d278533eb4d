/* A call of a routine of blas.def. The routine's row lists its parameters, and that one list says how to read the
   arguments, check them, and pass them on to hipBLAS or to a Fortran BLAS. */
#ifndef GPUCC_BLAS_H
#define GPUCC_BLAS_H

#include <stdarg.h>

#include "../math/elements.h"
#include "../math/rocm_library.h"
#include "../math/routine.h"

enum role {
  END,
  /* Choices, which have hipBLAS's values once they are read. The last two are TRANS_A with one value less for complex types. */
  SIDE, UPLO, DIAG, TRANS_A, TRANS_B, TRANSPOSE, ADJOINT,
  /* Sizes. */
  SIZE_m, SIZE_n, SIZE_k, SIZE_kl, SIZE_ku, MEMBERS,
  /* Types, and what else is passed by value. */
  SCALAR_TYPE, EXECUTION_TYPE, COMPUTE_TYPE, ALGORITHM,
  /* Arrays with a step. The size of OP_A and OP_B is that after the operation. */
  MATRIX, OP_A, OP_B, VECTOR, DIAGONAL,
  /* An array without one. */
  PACKED,
  /* Integers on the device, with those of a batch one after another. */
  INTEGERS,
  /* On the host or the device, as the pointer mode says. A batch shares its scalars, and has a result for each member. */
  FACTOR, SCALAR, RESULT, INDEX,
  /* An integer on the host, which names the argument that is wrong. */
  COMPLAINT
};

enum use { USE_in = 1, USE_out, USE_inout };

/* Sizes that follow from others. */
enum { SIZE_1 = 64, SIZE_5, SIZE_order, SIZE_bands, SIZE_half_bands, SIZE_op_rows, SIZE_op_columns, SIZE_triangle, SIZE_shorter, SIZE_longer };

struct parameter {
  uint8_t role, use, rows, columns;
  bool is_real;
};

enum form { SINGLE, BATCHED, STRIDED };

struct entry {
  bool in_hip, is_wide;
  uint8_t form;
  char letter; /* s, d, c, z, h for half, or x where the call names its types */
};

/* An array, a scalar or a result. A vector has one row. */
struct operand {
  struct parameter parameter;
  hipDataType type;
  char *address;
  int64_t rows, columns, step, stride;
  int word;
  /* A scalar on the host is copied, since the program may change it as soon as the call returns. */
  bool is_kept;
  _Alignas(16) char kept[5 * sizeof(double)];
};

enum { MOST_OPERANDS = 5 };

struct blas_call {
  struct routine routine;
  struct entry entry;
  const char *cpu_name;
  const struct parameter *parameters;
  bool scalars_on_device, allows_atomics;
  hipDataType working_type;
  int64_t values[MATRIX]; /* by role */
  struct operand operands[MOST_OPERANDS];
  int operand_count;
  /* The arguments as hipBLAS takes them, and a bit for each that is a type. */
  int64_t words[MOST_WORDS];
  int word_count, complaint_word;
  uint32_t type_words;
};

enum { OP_N = 111, OP_T, OP_C, UPPER = 121, LOWER, NON_UNIT = 131, UNIT, LEFT = 141, RIGHT };

struct blas_handle {
  struct blas_handle *self;
  hipStream_t stream;
  int pointer_mode, atomics_mode, math_mode, unit_count;
};

hipError_t blas_handle_create(void **handle, bool allows_atomics);
hipError_t blas_handle_destroy(void *handle);
hipError_t blas_handle_find(void *handle, struct blas_handle **found);
int blas_status(hipError_t error, bool in_hip);
hipError_t error_of_hipblas(int status);

/* These take either API's values, and give 0 or -1 for one that is not valid. */
int operation_of(int value, bool in_hip);
hipDataType data_type_of(int value);
hipDataType compute_type_of(int value, bool in_hip);

/* Whether cublasGemmEx takes this combination of types. */
bool is_known_product(hipDataType in, hipDataType out, hipDataType compute);

/* hipBLAS's plain compute type for HIP_R_16F, HIP_R_32F, HIP_R_64F or HIP_R_32I. */
int hipblas_compute_type(hipDataType type);

int blas_call(struct entry entry, const char *name, const char *cpu_name, const struct parameter *parameters, void *handle, va_list arguments);

/* Whether a routine with 32-bit integers could take its sizes and steps. */
bool fits_int(const struct blas_call *call);

/* Spells a name of blas.def for a type. */
void spell_routine(char name[16], const char *pattern, hipDataType type);

extern struct rocm_library hipblas;
hipError_t blas_on_gpu(struct routine *routine, struct stream *stream);
hipError_t blas_on_emulator(struct routine *routine, run_t run);

#endif
