/* Checks shapes and transforms. The two APIs have the same constants, and differ in the type of a handle. */
#pragma GCC visibility push(default)
#include <cufft.h>
#include <hipfft/hipfft.h>
#pragma GCC visibility pop

#include "plan.h"

#define INVALID_SIZE hipErrorInvalidConfiguration
#define INVALID_TYPE hipErrorInvalidChannelDescriptor

static struct index plans = EMPTY_INDEX;

static int fft_status(hipError_t error) {
  switch (error) {
  case hipSuccess: return CUFFT_SUCCESS;
  case hipErrorInvalidHandle: return CUFFT_INVALID_PLAN;
  case hipErrorOutOfMemory: return CUFFT_ALLOC_FAILED;
  case INVALID_TYPE: return CUFFT_INVALID_TYPE;
  case hipErrorInvalidValue: return CUFFT_INVALID_VALUE;
  case hipErrorNotInitialized: return CUFFT_SETUP_FAILED;
  case INVALID_SIZE: return CUFFT_INVALID_SIZE;
  case hipErrorNotSupported: return CUFFT_NOT_SUPPORTED;
  default: return CUFFT_EXEC_FAILED;
  }
}

#define FIND(id)                                   \
  struct plan *plan = index_find(&plans, (void *)(id)); \
  REQUIRE(plan, hipErrorInvalidHandle)

static void release(struct plan *plan) {
  if (--plan->holders > 0) return;
  if (plan->in_rocm) plan_leave_gpu(plan);
  free(plan);
}

static hipError_t create(intptr_t *id) {
  static _Atomic intptr_t last;
  REQUIRE(library_enter() == hipSuccess, hipErrorNotInitialized);
  index_add(&plans, NEW(struct plan, (void *)(*id = ++last), 1));
  return hipSuccess;
}

static hipError_t destroy(intptr_t id) {
  FIND(id);
  index_remove(&plans, plan);
  release(plan);
  return hipSuccess;
}

static struct shape typed(struct shape shape, int type) {
  enum { DOUBLE = CUFFT_Z2Z - CUFFT_C2C };
  int kind = type & ~DOUBLE;
  hipDataType complex_type = type & DOUBLE ? HIP_C_64F : HIP_C_32F, real = real_type(complex_type);
  shape.from.type = kind == CUFFT_C2C || kind == CUFFT_C2R ? complex_type : real;
  shape.to.type = kind == CUFFT_C2C || kind == CUFFT_R2C ? complex_type : real;
  return shape;
}

static hipError_t check(const struct shape *shape) {
  hipDataType from = shape->from.type, to = shape->to.type;
  REQUIRE((is_complex(from) || is_complex(to)) && real_type(from) == real_type(to) && element_size(real_type(to)) > 1, INVALID_TYPE);
  REQUIRE(shape->rank >= 1 && shape->rank <= MOST_RANK && shape->members > 0, INVALID_SIZE);
  long long total = shape->members;
  for (int i = 0; i < shape->rank; i++) {
    REQUIRE(shape->sizes[i] > 0 && !__builtin_mul_overflow(total, shape->sizes[i], &total) && total < 1LL << 56, INVALID_SIZE);
    REQUIRE_VALID(shape->is_packed || i == 0 || (shape->from.sizes[i] > 0 && shape->to.sizes[i] > 0));
  }
  REQUIRE_VALID(shape->is_packed || (shape->from.step > 0 && shape->to.step > 0 && shape->from.stride >= 0 && shape->to.stride >= 0));
  /* The FFT library has arrays of Java. */
  for (int i = 0; i < shape->rank && backend.is_emulator; i++) REQUIRE(shape->sizes[i] <= 1 << 27, hipErrorNotSupported);
  return hipSuccess;
}

/* ROCm's plans have work areas of their own. */
static hipError_t estimate(struct shape shape, size_t *bytes) { return check(&shape) ?: GIVE(bytes, 0); }

static hipError_t make(intptr_t id, struct shape shape, size_t *bytes) {
  FIND(id);
  REQUIRE(plan->shape.rank == 0, hipErrorInvalidHandle);
  TRY(estimate(shape, bytes ?: ADDRESS((size_t)0)) ?: (backend.is_emulator ? hipSuccess : plan_on_gpu(plan, &shape)));
  plan->shape = shape;
  return hipSuccess;
}

static hipError_t create_and_make(intptr_t *id, struct shape shape) {
  TRY(create(id));
  hipError_t status = make(*id, shape, NULL);
  if (status != hipSuccess) destroy(*id);
  return status;
}

static struct shape packed(int rank, int nx, int ny, int nz, int type, int members) {
  return typed((struct shape){rank, {nx, ny, nz}, members, true}, type);
}

#define SHAPE_OF_MANY(name, Int)                                                                                                   \
  static struct shape name(int rank, Int *sizes, Int *from_sizes, Int from_step, Int from_stride, Int *to_sizes, Int to_step,      \
                           Int to_stride, int type, Int members) {                                                                 \
    struct shape shape = {sizes ? rank : 0, {0}, members, !from_sizes || !to_sizes, {.step = from_step, from_stride},              \
                          {.step = to_step, to_stride}};                                                                           \
    for (int i = 0; i < shape.rank && i < MOST_RANK; i++) {                                                                        \
      shape.sizes[i] = sizes[i];                                                                                                   \
      if (!shape.is_packed) shape.from.sizes[i] = from_sizes[i], shape.to.sizes[i] = to_sizes[i];                                  \
    }                                                                                                                              \
    return typed(shape, type);                                                                                                     \
  }
SHAPE_OF_MANY(shape_Many, int)
SHAPE_OF_MANY(shape_Many64, long long)
#define shape_1d(nx, type, members) packed(1, nx, 0, 0, type, members)
#define shape_2d(nx, ny, type) packed(2, nx, ny, 0, type, 1)
#define shape_3d(nx, ny, nz, type) packed(3, nx, ny, nz, type, 1)

static struct shape shape_Xt(int rank, long long *sizes, long long *from_sizes, long long from_step, long long from_stride, int from,
                             long long *to_sizes, long long to_step, long long to_stride, int to, long long members) {
  struct shape shape = shape_Many64(rank, sizes, from_sizes, from_step, from_stride, to_sizes, to_step, to_stride, 0, members);
  shape.from.type = from;
  shape.to.type = to;
  return shape;
}

static hipError_t set_stream(intptr_t id, hipStream_t stream) {
  FIND(id);
  plan->stream = stream;
  return hipSuccess;
}

static hipError_t exists(intptr_t id) {
  FIND(id);
  return hipSuccess;
}

static void discard(struct routine *routine) { release(((struct transform *)routine)->plan); }

/* A type of 0 stands for the plan's. */
static hipError_t execute(const char *name, intptr_t id, int type, void *from, void *to, int direction) {
  FIND(id);
  struct shape shape = plan->shape, asked = type ? typed(shape, type) : shape;
  REQUIRE(shape.rank > 0, hipErrorInvalidHandle);
  REQUIRE(asked.from.type == shape.from.type && asked.to.type == shape.to.type, INVALID_TYPE);
  if (shape.from.type != shape.to.type) direction = is_complex(shape.to.type) ? FORWARD : INVERSE;
  REQUIRE_VALID(from && to && abs(direction) == 1);
  struct transform transform = {{name, transform_on_gpu, transform_on_emulator, discard}, plan, from, to, direction};
  plan->holders++;
  return routine_submit(&transform.routine, sizeof transform, plan->stream, false);
}

#define ID(plan) ((intptr_t)(plan))
#define GIVING_ID(plan, call) ({ intptr_t id; (plan ? call : hipErrorInvalidValue) ?: (*plan = (__typeof__(*plan))id, hipSuccess); })

#define fft_Create(plan) GIVING_ID(plan, create(&id))
#define fft_Plan(shape, plan, ...) GIVING_ID(plan, create_and_make(&id, shape(__VA_ARGS__)))
#define fft_MakePlan(shape, plan, ...) make(ID(plan), shape(__VA_ARGS__), bytes)
#define fft_GetSizeOf(shape, plan, ...) exists(ID(plan)) ?: estimate(shape(__VA_ARGS__), bytes)
#define fft_Estimate(shape, ...) estimate(shape(__VA_ARGS__), bytes)
#define fft_Destroy(plan) destroy(ID(plan))
#define fft_SetStream(plan, stream) set_stream(ID(plan), stream)
#define fft_GetSize(plan, bytes) exists(ID(plan)) ?: GIVE(bytes, 0)
#define fft_Ignore(plan) exists(ID(plan))
#define fft_GetVersion(version) GIVE(version, VERSION)
#define fft_GetProperty(property, value) version_part(VERSION, BASE, property, value)
#define fft_Exec(type, plan, ...) execute(__func__, ID(plan), type, __VA_ARGS__)

#define __GPUCC_ROW(name, parameters, body) __GPUCC_FFT(Result) __GPUCC_FFT(name) parameters { return fft_status(fft_##body); }

#define __GPUCC_FFT(name) cufft##name
#define __GPUCC_DATA_TYPE cudaDataType
#define __GPUCC_PROPERTY libraryPropertyType
#define VERSION CUFFT_VERSION
#define BASE 10
#include <gpucc/libraries/fft.def>
#undef __GPUCC_FFT
#undef __GPUCC_DATA_TYPE
#undef __GPUCC_PROPERTY
#undef VERSION
#undef BASE

#define __GPUCC_FFT(name) hipfft##name
#define __GPUCC_DATA_TYPE hipDataType
#define __GPUCC_PROPERTY hipfftLibraryPropertyType
#define VERSION (hipfftVersionMajor * 10000 + hipfftVersionMinor * 100 + hipfftVersionPatch)
#define BASE 100
#include <gpucc/libraries/fft.def>
