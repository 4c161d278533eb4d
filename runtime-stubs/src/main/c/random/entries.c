/* The host API. rocRAND's numbers differ from NVIDIA's, so they are drawn on the host for either device, and copied in stream order. */
#pragma GCC visibility push(default)
#include <curand.h>
#include <hiprand/hiprand.h>
#pragma GCC visibility pop
#include <gpucc/libraries/random_engines.h>

#include "../api/allocations.h"
#include "../math/routine.h"
#include "sequence.h"

#define EXPECT(condition, status) \
  if (!(condition)) return CURAND_STATUS_##status

struct generator {
  struct generator *self;
  bool on_host;
  hipStream_t stream;
  struct settings settings;
  struct sequence *sequence; /* null until numbers are drawn with these settings */
};

struct drawing {
  struct routine routine;
  struct sequence *sequence;
  struct request request;
  char *to;
  size_t count;
};

static struct index generators = EMPTY_INDEX;

#define FIND(handle)                                              \
  struct generator *generator = index_find(&generators, handle); \
  EXPECT(generator, NOT_INITIALIZED)

static bool is_quasirandom(const struct settings *settings) { return settings->engine >= SOBOL32; }

static void release(struct sequence *sequence) {
  if (!sequence || --sequence->holders > 0) return;
  free(sequence->lanes);
  free(sequence);
}

static int start_again(struct generator *generator) {
  release(generator->sequence);
  generator->sequence = NULL;
  return CURAND_STATUS_SUCCESS;
}

static int create(void *handle, enum engine engine, bool on_host) {
  if (engine == NO_ENGINE) complain("of the random number generators, only XORWOW, MRG32k3a, Philox and unscrambled Sobol are supported");
  EXPECT(handle && engine != NO_ENGINE, TYPE_ERROR);
  EXPECT((on_host || library_enter() == hipSuccess) && (engine < SOBOL32 || sobol_directions(32)), INITIALIZATION_FAILED);
  struct generator *generator = NEW(struct generator, .on_host = on_host, .settings = {engine, .dimensions = 1});
  generator->self = generator;
  *(void **)handle = index_add(&generators, generator);
  return CURAND_STATUS_SUCCESS;
}

static int destroy(void *handle) {
  FIND(handle);
  index_remove(&generators, generator);
  start_again(generator);
  free(generator);
  return CURAND_STATUS_SUCCESS;
}

static int set_stream(void *handle, hipStream_t stream) {
  FIND(handle);
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}

static int set_seed(void *handle, uint64_t seed) {
  FIND(handle);
  EXPECT(!is_quasirandom(&generator->settings), TYPE_ERROR);
  generator->settings.seed = seed;
  return start_again(generator);
}

static int set_offset(void *handle, uint64_t offset) {
  FIND(handle);
  generator->settings.offset = offset;
  return start_again(generator);
}

static int set_ordering(void *handle, int ordering) {
  FIND(handle);
  bool is_pseudorandom = ordering >= CURAND_ORDERING_PSEUDO_BEST && ordering <= CURAND_ORDERING_PSEUDO_DYNAMIC;
  EXPECT(is_quasirandom(&generator->settings) ? ordering == CURAND_ORDERING_QUASI_DEFAULT : is_pseudorandom, OUT_OF_RANGE);
  if (ordering == CURAND_ORDERING_PSEUDO_SEEDED) complain("the seeded ordering of random numbers is not supported");
  EXPECT(ordering != CURAND_ORDERING_PSEUDO_SEEDED, OUT_OF_RANGE);
  generator->settings.is_legacy = ordering == CURAND_ORDERING_PSEUDO_LEGACY;
  return start_again(generator);
}

static int set_dimensions(void *handle, unsigned count) {
  FIND(handle);
  EXPECT(is_quasirandom(&generator->settings), TYPE_ERROR);
  EXPECT(count >= 1 && count <= MOST_DIMENSIONS, OUT_OF_RANGE);
  generator->settings.dimensions = count;
  return start_again(generator);
}

/* Without a stream, the numbers go to the host. Each dimension of Sobol's points has a part of the array. */
static hipError_t draw(struct routine *routine, struct stream *stream) {
  enum { MOST_AT_ONCE = 1 << 20 };
  const struct drawing *drawing = (struct drawing *)routine;
  struct sequence *sequence = drawing->sequence;
  size_t size = size_of_kind(drawing->request.kind), points = drawing->count / sequence->settings.dimensions;
  TEMPORARY char *buffer = stream ? zeroed(MOST_AT_ONCE * size) : NULL;
  LOCKED(&sequence->lock);
  for (size_t start = 0, end; start < drawing->count; start = end) {
    end = drawing->count - start < MOST_AT_ONCE ? drawing->count : start + MOST_AT_ONCE;
    char *place = drawing->to + start * size, *to = buffer ?: place;
    if (!is_quasirandom(&sequence->settings)) draw_pseudorandom(sequence, drawing->request, to, end - start);
    for (size_t at = start, part; at < end && is_quasirandom(&sequence->settings); at += part) {
      part = end - at < points - at % points ? end - at : points - at % points;
      draw_quasirandom(sequence->settings.engine, at / points, sequence->position + at % points, drawing->request, to + (at - start) * size, part);
    }
    if (stream) TRY(copy_to_device(place, buffer, (end - start) * size, stream));
  }
  if (is_quasirandom(&sequence->settings)) sequence->position += points;
  return hipSuccess;
}

static void discard(struct routine *routine) { release(((struct drawing *)routine)->sequence); }

static int generate(void *handle, enum kind kind, void *to, size_t count, double mean, double deviation) {
  FIND(handle);
  struct settings settings = generator->settings;
  EXPECT(settings.engine == SOBOL64 ? kind != BITS : kind != LONG_BITS, TYPE_ERROR);
  EXPECT(count % (is_quasirandom(&settings) ? settings.dimensions : is_normal(kind) && settings.engine != PHILOX ? 2 : 1) == 0, LENGTH_NOT_MULTIPLE);
  EXPECT(kind != POISSON || (mean > 0 && mean <= INT32_MAX), OUT_OF_RANGE);
  if (count == 0) return CURAND_STATUS_SUCCESS;
  if (!generator->sequence) generator->sequence = NEW(struct sequence, settings, PTHREAD_MUTEX_INITIALIZER, 1, settings.offset);
  struct drawing drawing = {{"a random number generator", draw, NULL, discard}, generator->sequence, {kind, mean, deviation}, to, count};
  if (generator->on_host) return draw(&drawing.routine, NULL);
  EXPECT(usable() == hipSuccess, PREEXISTING_FAILURE);
  struct allocation allocation = allocation_on_device(to);
  bool fits = allocation.start && count < SIZE_MAX / 8 && allocation_holds(allocation, to, count * size_of_kind(kind));
  if (!fits) complain("%zu random numbers do not fit in device memory at %p", count, to);
  EXPECT(fits, LAUNCH_FAILURE);
  drawing.sequence->holders++;
  EXPECT(routine_submit(&drawing.routine, sizeof drawing, generator->stream, false) == hipSuccess, LAUNCH_FAILURE);
  return CURAND_STATUS_SUCCESS;
}

static int create_distribution(double mean, struct curandDiscreteDistribution_st **distribution) {
  EXPECT(distribution, NOT_INITIALIZED);
  EXPECT(mean > 0 && mean <= INT32_MAX, OUT_OF_RANGE);
  EXPECT(hipMalloc((void **)distribution, sizeof **distribution) == hipSuccess, ALLOCATION_FAILED);
  EXPECT(hipMemcpy(&(*distribution)->mean, &mean, sizeof mean, hipMemcpyHostToDevice) == hipSuccess, LAUNCH_FAILURE);
  return CURAND_STATUS_SUCCESS;
}

static int destroy_distribution(void *distribution) {
  EXPECT(distribution && hipFree(distribution) == hipSuccess, NOT_INITIALIZED);
  return CURAND_STATUS_SUCCESS;
}

static int give_directions(void *vectors, int set, int bits) {
  int plain = bits == 32 ? CURAND_DIRECTION_VECTORS_32_JOEKUO6 : CURAND_DIRECTION_VECTORS_64_JOEKUO6;
  if (set == plain + 1) complain("scrambled direction vectors are not supported");
  EXPECT(vectors && set == plain, OUT_OF_RANGE);
  EXPECT(*(void **)vectors = sobol_directions(bits), INITIALIZATION_FAILED);
  return CURAND_STATUS_SUCCESS;
}

static int give_version(int *place, int version) { return GIVE(place, version) ? CURAND_STATUS_OUT_OF_RANGE : CURAND_STATUS_SUCCESS; }

curandStatus_t curandGetProperty(libraryPropertyType property, int *value) {
  return version_part(CURAND_VERSION, 10, property, value) ? CURAND_STATUS_OUT_OF_RANGE : CURAND_STATUS_SUCCESS;
}

#define ENGINE_OF(type)                                                                                                  \
  (type == RNG(PSEUDO_DEFAULT) || type == RNG(PSEUDO_XORWOW) ? XORWOW : type == RNG(PSEUDO_MRG32K3A) ? MRG32K3A          \
   : type == RNG(PSEUDO_PHILOX4_32_10) ? PHILOX : type == RNG(QUASI_DEFAULT) || type == RNG(QUASI_SOBOL32) ? SOBOL32     \
   : type == RNG(QUASI_SOBOL64) ? SOBOL64 : NO_ENGINE)
#define __GPUCC_ROW(name, parameters, body) __GPUCC_RAND(Status_t) __GPUCC_RAND(name) parameters { return body; }

#define __GPUCC_RAND(name) curand##name
#define RNG(name) CURAND_RNG_##name
#define VERSION CURAND_VERSION
#include <gpucc/libraries/random.def>
#undef __GPUCC_RAND
#undef RNG
#undef VERSION

#define __GPUCC_RAND(name) hiprand##name
#define RNG(name) HIPRAND_RNG_##name
#define VERSION HIPRAND_VERSION
#include <gpucc/libraries/random.def>
