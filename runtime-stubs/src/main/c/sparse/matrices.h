/* Sparse and dense matrices on the emulator. Every sparse format is read into a list of entries, and written from one. */
#ifndef GPUCC_MATRICES_H
#define GPUCC_MATRICES_H

#include "../math/elements.h"
#include "../math/routine.h"

/* The APIs' values. A vector is a matrix of one column. */
enum format { VECTOR, CSR, CSC, COO };
enum { INT32 = 2, INT64 };
enum { BY_COLUMNS = 1, BY_ROWS };
enum { PLAIN, TRANSPOSED, CONJUGATED };

/* `major` has the offsets, or the rows of COO. A matrix may lack values, or even its minor indices. */
struct sparse {
  int format, major_type, minor_type, base, is_upper, is_unit, symmetry, members;
  hipDataType type;
  int64_t rows, columns, count, major_stride, stride;
  char *major, *minor, *values;
  bool lacks_minor, lacks_values;
};

struct dense {
  hipDataType type;
  int order, members;
  int64_t rows, columns, step, stride;
  char *values;
};

struct entry {
  int64_t row, column, place; /* its index in the matrix that it came from */
  number value;
};

struct entries {
  struct entry *each;
  int64_t count, capacity;
};

#define ENTRIES(name) struct entries name __attribute__((cleanup(free_temporary))) = {0}
#define FOR_EACH(name, entries) for (struct entry *name = (entries).each; name < (entries).each + (entries).count; name++)

void entries_add(struct entries *entries, struct entry entry);

/* By row, or else by column, and then by the other. Equal entries keep their order. */
void entries_sort(struct entries *entries, bool by_rows);

/* Adds up the entries that have the same place in a sorted list. */
void entries_merge(struct entries *entries);

/* Where each row of a sorted list starts, and then its end. The caller frees it. */
int64_t *row_starts(const struct entries *entries, int64_t rows);

/* Appends those of op(matrix). An index that is out of range is a fault. */
hipError_t sparse_read(run_t run, struct sparse matrix, int operation, struct entries *entries);

enum part { COUNTS, INDICES, VALUES };
enum { ANY_COUNT = -1 };

/* Writes the offsets, and as much more as `part` says. The entries must be in the matrix's order. */
hipError_t sparse_write(run_t run, struct sparse matrix, const struct entries *entries, enum part part);

/* Writes each value back to its place. */
hipError_t sparse_update(run_t run, struct sparse matrix, const struct entries *entries);

/* A matrix that is not a batch stands for every member. */
struct sparse sparse_member(struct sparse matrix, int member);
struct dense dense_member(struct dense matrix, int member);

/* Gives op(matrix) row by row. The caller frees it. */
hipError_t dense_read(run_t run, struct dense matrix, int operation, number **values);
hipError_t dense_write(run_t run, struct dense matrix, const number *values);

#endif
