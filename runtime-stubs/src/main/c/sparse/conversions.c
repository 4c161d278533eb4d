/* Changes of format and of order. */
#include "operations.h"

static hipError_t run_to_dense(const struct job *job, run_t run) {
  struct dense to = job->dense[0];
  ENTRIES(entries);
  TEMPORARY number *values = zeroed((to.rows * to.columns + 1) * sizeof *values);
  TRY(sparse_read(run, job->sparse[0], PLAIN, &entries));
  FOR_EACH(entry, entries) values[entry->row * to.columns + entry->column] = entry->value;
  return dense_write(run, to, values);
}

hipError_t to_dense(struct call call, const void *from, void *to) {
  REQUIRE_VALID(from && to && SPARSE(from).rows == DENSE(to).rows && SPARSE(from).columns == DENSE(to).columns);
  return job_submit(call, &(struct job){.run = run_to_dense, .sparse = {SPARSE(from)}, {DENSE(to)}}, NULL, NULL, false);
}

static hipError_t read_nonzeros(run_t run, struct dense from, int operation, struct entries *entries) {
  TEMPORARY number *values = NULL;
  int64_t width = COLUMNS(from, operation);
  TRY(dense_read(run, from, operation, &values));
  for (int64_t i = 0; i < from.rows * from.columns; i++) {
    if (values[i] != 0) entries_add(entries, (struct entry){i / width, i % width, .value = values[i]});
  }
  return hipSuccess;
}

static hipError_t run_to_sparse(const struct job *job, run_t run) {
  ENTRIES(entries);
  TRY(read_nonzeros(run, job->dense[0], PLAIN, &entries));
  if (job->sparse[0].format == CSC) entries_sort(&entries, false);
  if (job->variant == COUNTS) *(int64_t *)job->results[0] = entries.count;
  return sparse_write(run, job->sparse[0], &entries, job->variant);
}

hipError_t to_sparse(struct call call, enum part part, const void *from, void *to) {
  REQUIRE_VALID(from && to && DENSE(from).rows == SPARSE(to).rows && DENSE(from).columns == SPARSE(to).columns);
  struct job job = {.run = run_to_sparse, part, .sparse = {SPARSE(to)}, {DENSE(from)}, {&((struct sparse *)to)->count}};
  return job_submit(call, &job, NULL, NULL, part == COUNTS);
}

static hipError_t run_count(const struct job *job, run_t run) {
  int *counts = job->results[0];
  size_t bytes = ROWS(job->dense[0], job->operations[0]) * sizeof *counts;
  ENTRIES(entries);
  TRY(read_nonzeros(run, job->dense[0], job->operations[0], &entries) ?: run_uses(run, "counts", counts, bytes, true));
  if (bytes) memset(counts, 0, bytes);
  FOR_EACH(entry, entries) counts[entry->row]++;
  return job_give(job, run, job->results[1], HIP_R_32I, entries.count);
}

hipError_t count_nonzeros(struct call call, int direction, struct dense matrix, int *counts, int *total) {
  TRY(check_dense(&matrix));
  REQUIRE_VALID(total && (unsigned)direction <= 1);
  struct job job = {.run = run_count, .operations = {direction ? TRANSPOSED : PLAIN}, .dense = {matrix}, {counts, total}};
  return job_submit(call, &job, NULL, NULL, !call.handle->scalars_on_device);
}

static hipError_t run_convert(const struct job *job, run_t run) {
  ENTRIES(entries);
  TRY(sparse_read(run, job->sparse[0], PLAIN, &entries));
  entries_sort(&entries, job->sparse[1].format != CSC);
  return sparse_write(run, job->sparse[1], &entries, VALUES);
}

hipError_t convert(struct call call, struct sparse from, struct sparse to) {
  return check_sparse(&from) ?: job_submit(call, &(struct job){.run = run_convert, .sparse = {from, to}}, NULL, NULL, false);
}

/* The values are the program's permutation. */
hipError_t sort(struct call call, struct sparse matrix) { return convert(call, matrix, matrix); }

static hipError_t run_count_up(const struct job *job, run_t run) {
  TRY(run_uses(run, "a permutation", job->results[0], job->variant * sizeof(int), true));
  for (int i = 0; i < job->variant; i++) ((int *)job->results[0])[i] = i;
  return hipSuccess;
}

hipError_t count_up(struct call call, int count, int *numbers) {
  REQUIRE_VALID(count >= 0);
  return job_submit(call, &(struct job){.run = run_count_up, count, .results = {numbers}}, NULL, NULL, false);
}
