/* Plans and transforms as those of ROCm's hipFFT. */
#include <hipfft/hipfft.h>

#include "../math/rocm_library.h"
#include "plan.h"

static hipError_t error_of_hipfft(int status) {
  switch (status) {
  case HIPFFT_SUCCESS: return hipSuccess;
  case HIPFFT_ALLOC_FAILED: return hipErrorOutOfMemory;
  case HIPFFT_INVALID_SIZE:
  case HIPFFT_INVALID_VALUE: return hipErrorInvalidValue;
  case HIPFFT_NOT_IMPLEMENTED:
  case HIPFFT_NOT_SUPPORTED: return hipErrorNotSupported;
  default: return hipErrorUnknown;
  }
}

static struct rocm_library hipfft = {"hipfft", "hipfft", 0, 0, error_of_hipfft, PTHREAD_MUTEX_INITIALIZER};

hipError_t plan_on_gpu(struct plan *plan, const struct shape *shape) {
  const struct side *from = &shape->from, *to = &shape->to;
  bool packed = shape->is_packed;
  size_t bytes;
  if (!plan->in_rocm) TRY(ROCM_CALL(&hipfft, Create, WORD(&plan->in_rocm)));
  return ROCM_CALL(&hipfft, XtMakePlanMany, plan->in_rocm, shape->rank, WORD(shape->sizes),
                   packed ? 0 : WORD(from->sizes), packed ? 1 : from->step, packed ? 0 : from->stride, from->type,
                   packed ? 0 : WORD(to->sizes), packed ? 1 : to->step, packed ? 0 : to->stride, to->type,
                   shape->members, WORD(&bytes), is_complex(to->type) ? to->type : from->type);
}

void plan_leave_gpu(struct plan *plan) {
  if (backend_status() == hipSuccess) ROCM_CALL(&hipfft, Destroy, plan->in_rocm);
}

hipError_t transform_on_gpu(struct routine *routine, struct stream *stream) {
  const struct transform *transform = (struct transform *)routine;
  int64_t plan = transform->plan->in_rocm;
  LOCKED(&hipfft.lock);
  TRY(ROCM_CALL(&hipfft, SetStream, plan, WORD(stream->handle)));
  return ROCM_CALL(&hipfft, XtExec, plan, WORD(transform->from), WORD(transform->to), transform->direction);
}
