/* Products and sums with sparse matrices. */
#include "operations.h"

static bool is_member_of(int members, int all) { return members == 1 || members == all; }

/* With a beta of zero, the old value is not read. */
static number blend(const struct job *job, number fresh, number old) {
  return times(job->scalars[0], fresh) + (job->scalars[1] == 0 ? 0 : times(job->scalars[1], old));
}

static hipError_t run_multiply(const struct job *job, run_t run) {
  for (int member = 0; member < job->dense[1].members; member++) {
    struct dense result = dense_member(job->dense[1], member);
    int64_t width = result.columns, size = result.rows * width;
    ENTRIES(a);
    TEMPORARY number *b = NULL, *c = NULL, *sums = zeroed((size + 1) * sizeof *sums);
    TRY(sparse_read(run, sparse_member(job->sparse[0], member), job->operations[0], &a));
    TRY(dense_read(run, dense_member(job->dense[0], member), job->operations[1], &b) ?: dense_read(run, result, PLAIN, &c));
    FOR_EACH(entry, a) {
      for (int64_t j = 0; j < width; j++) sums[entry->row * width + j] += times(entry->value, b[entry->column * width + j]);
    }
    for (int64_t i = 0; i < size; i++) c[i] = blend(job, sums[i], c[i]);
    TRY(dense_write(run, result, c));
  }
  return hipSuccess;
}

#define FITS(a, op_a, b, op_b, c) (ROWS(a, op_a) == (c).rows && COLUMNS(a, op_a) == ROWS(b, op_b) && COLUMNS(b, op_b) == (c).columns)

hipError_t multiply(struct call call, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta, void *c, int type) {
  REQUIRE_VALID(alpha && a && b && beta && c && FITS(SPARSE(a), op_a, DENSE(b), op_b, DENSE(c)));
  REQUIRE_VALID(is_member_of(SPARSE(a).members, DENSE(c).members) && is_member_of(DENSE(b).members, DENSE(c).members));
  struct job job = {.run = run_multiply, .operations = {op_a, op_b}, {SPARSE(a)}, {DENSE(b), DENSE(c)}, .scalar_type = type};
  return job_submit(call, &job, alpha, beta, false);
}

static hipError_t run_sample(const struct job *job, run_t run) {
  int64_t inner = COLUMNS(job->dense[0], job->operations[0]);
  for (int member = 0; member < job->sparse[0].members; member++) {
    struct sparse result = sparse_member(job->sparse[0], member);
    ENTRIES(c);
    TEMPORARY number *a = NULL, *b = NULL;
    TRY(sparse_read(run, result, PLAIN, &c) ?: dense_read(run, dense_member(job->dense[0], member), job->operations[0], &a));
    TRY(dense_read(run, dense_member(job->dense[1], member), job->operations[1], &b));
    FOR_EACH(entry, c) {
      number sum = 0;
      for (int64_t k = 0; k < inner; k++) sum += times(a[entry->row * inner + k], b[k * result.columns + entry->column]);
      entry->value = blend(job, sum, entry->value);
    }
    TRY(sparse_update(run, result, &c));
  }
  return hipSuccess;
}

hipError_t sample_product(struct call call, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta, void *c, int type) {
  REQUIRE_VALID(alpha && a && b && beta && c && FITS(DENSE(a), op_a, DENSE(b), op_b, SPARSE(c)));
  REQUIRE_VALID(is_member_of(DENSE(a).members, SPARSE(c).members) && is_member_of(DENSE(b).members, SPARSE(c).members));
  struct job job = {.run = run_sample, .operations = {op_a, op_b}, {SPARSE(c)}, {DENSE(a), DENSE(b)}, .scalar_type = type};
  return job_submit(call, &job, alpha, beta, false);
}

/* Row by row, as Gustavson does. `slot` remembers which entry has each column. */
static void multiply_entries(struct entries *a, struct entries *b, int64_t inner, int64_t columns, struct entries *product) {
  entries_sort(a, true);
  entries_sort(b, true);
  TEMPORARY int64_t *starts = row_starts(b, inner), *slot = zeroed((columns + 1) * sizeof *slot);
  FOR_EACH(left, *a) {
    for (struct entry *right = b->each + starts[left->column]; right < b->each + starts[left->column + 1]; right++) {
      int64_t *at = &slot[right->column];
      if (*at == 0 || product->each[*at - 1].row != left->row) {
        entries_add(product, (struct entry){left->row, right->column});
        *at = product->count;
      }
      product->each[*at - 1].value += times(left->value, right->value);
    }
  }
  entries_sort(product, true);
}

/* With a beta that is not zero, C must already have the pattern of the product. */
static hipError_t run_sparse_product(const struct job *job, run_t run) {
  ENTRIES(a);
  ENTRIES(b);
  ENTRIES(c);
  struct sparse result = job->sparse[2];
  TRY(sparse_read(run, job->sparse[0], PLAIN, &a) ?: sparse_read(run, job->sparse[1], PLAIN, &b));
  multiply_entries(&a, &b, job->sparse[1].rows, result.columns, &c);
  FOR_EACH(entry, c) entry->value = times(job->scalars[0], entry->value);
  if (job->scalars[1] != 0) {
    int64_t products = c.count;
    TRY(sparse_read(run, result, PLAIN, &c));
    for (int64_t i = products; i < c.count; i++) c.each[i].value = times(job->scalars[1], c.each[i].value);
    entries_sort(&c, true);
    entries_merge(&c);
  }
  if (job->variant == COUNTS) *(int64_t *)job->results[0] = c.count;
  return sparse_write(run, result, &c, job->variant);
}

hipError_t sparse_product(struct call call, enum part part, int op_a, int op_b, const void *alpha, const void *a, const void *b, const void *beta,
                          void *c, int type) {
  REQUIRE_VALID(a && b && c && (part != VALUES || (alpha && beta)));
  REQUIRE(op_a == PLAIN && op_b == PLAIN && SPARSE(a).format == CSR && SPARSE(b).format == CSR && SPARSE(c).format == CSR, hipErrorNotSupported);
  REQUIRE_VALID(FITS(SPARSE(a), PLAIN, SPARSE(b), PLAIN, SPARSE(c)));
  struct job job = {.run = run_sparse_product, part, .sparse = {SPARSE(a), SPARSE(b), SPARSE(c)}, .results = {&((struct sparse *)c)->count}, type};
  job.sparse[0].lacks_values = job.sparse[1].lacks_values = part != VALUES;
  return job_submit(call, &job, alpha, beta, part == COUNTS);
}

static hipError_t run_add(const struct job *job, run_t run) {
  ENTRIES(sum);
  for (int i = 0; i < 2; i++) {
    int64_t first = sum.count;
    TRY(sparse_read(run, job->sparse[i], PLAIN, &sum));
    for (int64_t k = first; k < sum.count; k++) sum.each[k].value = times(job->scalars[i], sum.each[k].value);
  }
  entries_sort(&sum, true);
  entries_merge(&sum);
  TRY(sparse_write(run, job->sparse[2], &sum, job->results[0] ? COUNTS : VALUES));
  return job->results[0] ? job_give(job, run, job->results[0], HIP_R_32I, sum.count) : hipSuccess;
}

hipError_t add(struct call call, const void *alpha, struct sparse a, const void *beta, struct sparse b, struct sparse c, int *count) {
  TRY(check_sparse(&a) ?: check_sparse(&b));
  REQUIRE_VALID(c.rows >= 0 && (count || (alpha && beta)));
  struct job job = {.run = run_add, .sparse = {a, b, c}, .results = {count}, c.type};
  return job_submit(call, &job, alpha, beta, count && !call.handle->scalars_on_device);
}

static hipError_t run_on_vectors(const struct job *job, run_t run) {
  number first = job->scalars[0], second = job->scalars[1], sum = 0;
  ENTRIES(x);
  TEMPORARY number *y = NULL;
  TRY(sparse_read(run, job->sparse[0], PLAIN, &x) ?: dense_read(run, job->dense[0], PLAIN, &y));
  for (int64_t i = 0; job->variant == AXPBY && i < job->dense[0].rows; i++) y[i] = blend(job, 0, y[i]);
  FOR_EACH(entry, x) {
    number own = entry->value, other = y[entry->row];
    switch (job->variant) {
    case AXPBY: y[entry->row] += times(first, own); break;
    case GATHER: entry->value = other; break;
    case SCATTER: y[entry->row] = own; break;
    case ROTATE: entry->value = first * own + second * other, y[entry->row] = first * other - second * own; break;
    case DOT: sum += times(job->operations[0] == CONJUGATED ? conj(own) : own, other);
    }
  }
  if (job->variant == DOT) return job_give(job, run, job->results[0], job->scalar_type, sum);
  if (job->variant == GATHER || job->variant == ROTATE) TRY(sparse_update(run, job->sparse[0], &x));
  return job->variant == GATHER ? hipSuccess : dense_write(run, job->dense[0], y);
}

hipError_t on_vectors(struct call call, int variant, const void *alpha, const void *beta, const void *x, const void *y) {
  REQUIRE_VALID(x && y && SPARSE(x).rows <= DENSE(y).rows && (variant == GATHER || variant == SCATTER || (alpha && beta)));
  struct job job = {.run = run_on_vectors, variant, .sparse = {SPARSE(x)}, {DENSE(y)}, .scalar_type = working_type(DENSE(y).type, false)};
  return job_submit(call, &job, alpha, beta, false);
}

hipError_t dot_product(struct call call, int operation, const void *x, const void *y, void *result, int type) {
  REQUIRE_VALID(x && y && result && SPARSE(x).rows <= DENSE(y).rows);
  struct job job = {.run = run_on_vectors, DOT, {operation}, {SPARSE(x)}, {DENSE(y)}, {result}, type};
  return job_submit(call, &job, NULL, NULL, !call.handle->scalars_on_device);
}
