/* Triangular systems, and incomplete factorisations without fill-in. */
#include <math.h>

#include "operations.h"

/* Entries on the other side of the diagonal are ignored. */
static hipError_t run_solve(const struct job *job, run_t run) {
  struct sparse matrix = job->sparse[0];
  int64_t order = matrix.rows, width = job->dense[1].columns;
  bool is_upper = matrix.is_upper != (job->operations[0] != PLAIN);
  ENTRIES(a);
  TEMPORARY number *x = NULL;
  TRY(sparse_read(run, matrix, job->operations[0], &a) ?: dense_read(run, job->dense[0], job->operations[1], &x));
  entries_sort(&a, true);
  TEMPORARY int64_t *starts = row_starts(&a, order);
  for (int64_t step = 0; step < order; step++) {
    int64_t i = is_upper ? order - 1 - step : step;
    number *row = x + i * width, diagonal = matrix.is_unit;
    for (int64_t j = 0; j < width; j++) row[j] = times(job->scalars[0], row[j]);
    for (struct entry *entry = a.each + starts[i]; entry < a.each + starts[i + 1]; entry++) {
      if (entry->column == i && !matrix.is_unit) diagonal += entry->value;
      if (is_upper ? entry->column <= i : entry->column >= i) continue;
      for (int64_t j = 0; j < width; j++) row[j] -= times(entry->value, x[entry->column * width + j]);
    }
    for (int64_t j = 0; j < width; j++) row[j] /= diagonal;
  }
  return dense_write(run, job->dense[1], x);
}

hipError_t solve(struct call call, int op_a, int op_b, const void *alpha, const void *a, const void *b, void *c, int type) {
  REQUIRE_VALID(alpha && a && b && c && SPARSE(a).rows == SPARSE(a).columns && SPARSE(a).rows == DENSE(c).rows);
  REQUIRE_VALID(ROWS(DENSE(b), op_b) == DENSE(c).rows && COLUMNS(DENSE(b), op_b) == DENSE(c).columns);
  struct job job = {.run = run_solve, .operations = {op_a, op_b}, {SPARSE(a)}, {DENSE(b), DENSE(c)}, .scalar_type = type};
  return job_submit(call, &job, alpha, NULL, false);
}

struct factors {
  struct entry *each;
  const int64_t *starts;
  struct entry **diagonal, **in_row; /* by column: of all rows so far, and of the current one */
};

/* Each entry left of the diagonal takes a multiple of an earlier row from this one. */
static void eliminate(struct factors f, int64_t i) {
  for (struct entry *left = f.each + f.starts[i]; left < f.each + f.starts[i + 1] && left->column < i; left++) {
    struct entry *pivot = f.diagonal[left->column];
    if (!pivot || pivot->value == 0) return;
    left->value /= pivot->value;
    for (struct entry *above = pivot + 1; above < f.each + f.starts[left->column + 1]; above++) {
      if (f.in_row[above->column]) f.in_row[above->column]->value -= left->value * above->value;
    }
  }
}

/* Each entry up to the diagonal loses the product of its row so far with the row of its column. */
static void take_roots(struct factors f, int64_t i) {
  for (struct entry *left = f.each + f.starts[i]; left < f.each + f.starts[i + 1] && left->column <= i; left++) {
    struct entry *pivot = f.diagonal[left->column];
    if (!pivot || (pivot != left && pivot->value == 0)) return;
    for (struct entry *above = f.each + f.starts[left->column]; above < pivot; above++) {
      if (f.in_row[above->column]) left->value -= f.in_row[above->column]->value * conj(above->value);
    }
    left->value = pivot == left ? sqrt(fmax(creal(left->value), 0)) : left->value / pivot->value;
  }
}

static hipError_t run_factor(const struct job *job, run_t run) {
  struct sparse matrix = job->sparse[0];
  struct record *record = job->results[0];
  ENTRIES(a);
  TRY(sparse_read(run, matrix, PLAIN, &a));
  entries_sort(&a, true);
  TEMPORARY int64_t *starts = row_starts(&a, matrix.rows);
  TEMPORARY struct entry **pointers = zeroed((2 * matrix.rows + 1) * sizeof *pointers);
  struct factors f = {a.each, starts, pointers, pointers + matrix.rows};
  record->zero_pivot = -1;
  for (int64_t i = 0; i < matrix.rows; i++) {
    for (int64_t k = starts[i]; k < starts[i + 1]; k++) f.in_row[a.each[k].column] = &a.each[k];
    f.diagonal[i] = f.in_row[i];
    if (job->variant != ONLY_PIVOTS) (job->variant == INCOMPLETE_LU ? eliminate : take_roots)(f, i);
    bool is_zero = !f.diagonal[i] || (job->variant != ONLY_PIVOTS && f.diagonal[i]->value == 0);
    if (is_zero && record->zero_pivot < 0) record->zero_pivot = i + matrix.base;
    for (int64_t k = starts[i]; k < starts[i + 1]; k++) f.in_row[a.each[k].column] = NULL;
  }
  return job->variant == ONLY_PIVOTS ? hipSuccess : sparse_update(run, matrix, &a);
}

void record_release(struct record *record) {
  if (record && --record->holders == 0) free(record);
}

static void discard(struct routine *routine) { record_release(((struct job *)routine)->results[0]); }

hipError_t factor(struct call call, int variant, struct sparse matrix, void *record) {
  TRY(check_sparse(&matrix));
  REQUIRE_VALID(record);
  ((struct record *)record)->holders++;
  struct job job = {{.discard = discard}, run_factor, variant, .sparse = {matrix}, .results = {record}};
  return job_submit(call, &job, NULL, NULL, false);
}

static hipError_t run_give(const struct job *job, run_t run) {
  return job_give(job, run, job->results[1], HIP_R_32I, ((struct record *)job->results[0])->zero_pivot);
}

hipError_t give_zero_pivot(struct call call, void *record, int *position) {
  REQUIRE_VALID(record && position);
  TRY(job_submit(call, &(struct job){.run = run_give, .results = {record, position}}, NULL, NULL, true));
  return ((struct record *)record)->zero_pivot < 0 ? hipSuccess : ZERO_PIVOT;
}
