/* The plans of cuFFT and hipFFT. */
#ifndef GPUCC_PLAN_H
#define GPUCC_PLAN_H

#include "../math/elements.h"
#include "../math/routine.h"

enum { MOST_RANK = 3, FORWARD = -1, INVERSE = 1 };

/* Element (x, y, z) of member b is at b * stride + ((x * sizes[1] + y) * sizes[2] + z) * step. */
struct side {
  hipDataType type;
  long long sizes[MOST_RANK], step, stride;
};

/* The slowest dimension comes first. A packed shape has the usual layout, and only the types of its sides count. */
struct shape {
  int rank;
  long long sizes[MOST_RANK], members;
  bool is_packed;
  struct side from, to;
};

struct plan {
  void *id;
  _Atomic int holders;
  struct shape shape; /* of rank 0 until it is made */
  hipStream_t stream;
  int64_t in_rocm;
};

struct transform {
  struct routine routine;
  struct plan *plan;
  char *from, *to;
  int direction;
};

hipError_t plan_on_gpu(struct plan *plan, const struct shape *shape);
void plan_leave_gpu(struct plan *plan);
hipError_t transform_on_gpu(struct routine *routine, struct stream *stream);
hipError_t transform_on_emulator(struct routine *routine, run_t run);

#endif
