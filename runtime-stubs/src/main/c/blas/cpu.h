/* BLAS on the host's processor, for the emulator. */
#ifndef GPUCC_BLAS_CPU_H
#define GPUCC_BLAS_CPU_H

#include <math.h>

#include "blas.h"

/* An operand of one member of a batch, in the type that the work is done in. */
struct view {
  void *data;
  int rows, columns, step;
};

/* One member of a batch. The views are in the order of the call's operands. */
struct member {
  const struct blas_call *call;
  hipDataType type;
  struct view views[MOST_OPERANDS];
};

/* Loads BLIS, or says what to install. */
hipError_t fortran_open(void);

enum { MOST_FORTRAN_ARGUMENTS = 14 };

/* Gives the routine's value, if it has one of the type `result`. The name is a pattern, as in blas.def. */
number fortran_call(const char *name, hipDataType type, const struct parameter *result, const void *const arguments[MOST_FORTRAN_ARGUMENTS]);
#define FORTRAN(name, type, ...) fortran_call(name, type, NULL, (const void *[MOST_FORTRAN_ARGUMENTS]){__VA_ARGS__})

/* The Fortran letter of a choice. */
const char *letter_of_choice(int choice);

struct own_routine {
  const char *name;
  void (*run)(const struct member *member);
  /* Whether its views hold `number`s, whatever the call's type is. */
  bool on_numbers;
};

/* Null for a routine that BLAS has. */
const struct own_routine *own_routine(const char *name);

void factor_lu(const struct member *member);
void solve_with_lu(const struct member *member);
void invert_with_lu(const struct member *member);
void factor_qr(const struct member *member);
void least_squares(const struct member *member);

/* An element of a view of numbers. */
#define AT(view, row, column) ((number *)(view).data)[(row) + (int64_t)(column) * (view).step]

/* What BLAS compares when it looks for the largest element. */
static inline double magnitude(number z) { return fabs(creal(z)) + fabs(cimag(z)); }

/* The last view is then a zero of 32 or 64 bits. */
static inline void set_index(const struct member *member, int index) { *(int *)member->views[member->call->operand_count - 1].data = index; }

#endif
