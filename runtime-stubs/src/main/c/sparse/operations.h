/* What sparse.def does on the emulator. Each function checks its arguments, and gives a routine to the handle's stream.
   A descriptor is a `struct sparse` or a `struct dense`. */
#ifndef GPUCC_OPERATIONS_H
#define GPUCC_OPERATIONS_H

#include "matrices.h"

struct handle {
  struct handle *self;
  hipStream_t stream;
  int scalars_on_device;
};

struct call {
  const char *name;
  const struct handle *handle;
};

/* A call's arguments. Each routine says which it has. */
struct job {
  struct routine routine;
  hipError_t (*run)(const struct job *job, run_t run);
  int variant, operations[2];
  struct sparse sparse[3];
  struct dense dense[2];
  void *results[2];
  /* Alpha and beta. They have their values once the job runs. */
  hipDataType scalar_type;
  const void *scalars_on_device[2];
  number scalars[2];
  bool results_on_device;
};

/* A scalar that the job does not have is null. */
hipError_t job_submit(struct call call, struct job *job, const void *alpha, const void *beta, bool waits);

/* Stores a result where the pointer mode says. */
hipError_t job_give(const struct job *job, run_t run, void *place, hipDataType type, number value);

hipError_t multiply(struct call, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta, void *c, int type);
hipError_t sample_product(struct call, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta, void *c, int type);
hipError_t solve(struct call, int op_a, int op_b, const void *alpha, const void *a, const void *b, void *c, int type);
hipError_t sparse_product(struct call, enum part, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta, void *c,
                          int type);

/* With `count`, it only counts the entries of the sum. */
hipError_t add(struct call, const void *alpha, struct sparse a, const void *beta, struct sparse b, struct sparse c, int *count);

enum { AXPBY, GATHER, SCATTER, ROTATE, DOT };
hipError_t on_vectors(struct call, int variant, const void *alpha, const void *beta, const void *x, const void *y);
hipError_t dot_product(struct call, int operation, const void *x, const void *y, void *result, int type);

hipError_t to_dense(struct call, const void *from, void *to);
hipError_t to_sparse(struct call, enum part, const void *from, void *to);
hipError_t convert(struct call, struct sparse from, struct sparse to);
hipError_t sort(struct call, struct sparse matrix);
hipError_t count_up(struct call, int count, int *numbers);
hipError_t count_nonzeros(struct call, int direction, struct dense matrix, int *counts, int *total);

/* The first row whose pivot is missing or zero, or -1. */
struct record {
  int zero_pivot;
  _Atomic int holders;
};
void record_release(struct record *record);

enum { ONLY_PIVOTS, INCOMPLETE_LU, INCOMPLETE_CHOLESKY };
hipError_t factor(struct call, int variant, struct sparse matrix, void *record);

#define ZERO_PIVOT hipErrorIllegalState
hipError_t give_zero_pivot(struct call, void *record, int *position);

hipError_t check_sparse(const struct sparse *matrix);
hipError_t check_dense(const struct dense *matrix);

#define SPARSE(descriptor) (*(const struct sparse *)(descriptor))
#define DENSE(descriptor) (*(const struct dense *)(descriptor))
#define ROWS(matrix, operation) ((operation) ? (matrix).columns : (matrix).rows)
#define COLUMNS(matrix, operation) ((operation) ? (matrix).rows : (matrix).columns)

#endif
