#include "operations.h"

hipError_t check_sparse(const struct sparse *m) {
  REQUIRE_VALID(m->rows >= 0 && m->columns >= 0 && m->count >= 0 && (unsigned)m->base <= 1);
  REQUIRE(element_size(m->type) && (unsigned)m->major_type - INT32 <= 1 && (unsigned)m->minor_type - INT32 <= 1, hipErrorNotSupported);
  return hipSuccess;
}

hipError_t check_dense(const struct dense *m) {
  REQUIRE_VALID(m->rows >= 0 && m->columns >= 0 && (m->order == BY_COLUMNS ? m->step >= m->rows : m->order == BY_ROWS && m->step >= m->columns));
  return element_size(m->type) ? hipSuccess : hipErrorNotSupported;
}

static hipError_t run_job(struct routine *routine, run_t run) {
  struct job *job = (struct job *)routine;
  for (int i = 0; i < 2; i++) {
    if (!job->scalars_on_device[i]) continue;
    TRY(run_uses(run, "a scalar", job->scalars_on_device[i], element_size(job->scalar_type), false));
    job->scalars[i] = element_at(job->scalar_type, job->scalars_on_device[i], 0);
  }
  return job->run(job, run);
}

hipError_t job_submit(struct call call, struct job *job, const void *alpha, const void *beta, bool waits) {
  REQUIRE_VALID((unsigned)job->operations[0] <= CONJUGATED && (unsigned)job->operations[1] <= CONJUGATED);
  REQUIRE(element_size(job->scalar_type), hipErrorNotSupported);
  job->routine.name = call.name;
  job->routine.on_emulator = run_job;
  job->results_on_device = call.handle->scalars_on_device;
  for (int i = 0; i < 2; i++) {
    const void *scalar = i ? beta : alpha;
    if (call.handle->scalars_on_device) job->scalars_on_device[i] = scalar;
    else if (scalar) job->scalars[i] = element_at(job->scalar_type, scalar, 0);
  }
  return routine_submit(&job->routine, sizeof *job, call.handle->stream, waits);
}

hipError_t job_give(const struct job *job, run_t run, void *place, hipDataType type, number value) {
  if (job->results_on_device) TRY(run_uses(run, "a result", place, element_size(type), true));
  set_element(type, place, 0, value);
  return hipSuccess;
}
