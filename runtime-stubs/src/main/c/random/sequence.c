/* cuRAND's threads take turns. Each has a subsequence, and writes one number or one pair in a turn. With Philox it writes four. */
#include "sequence.h"

#include <gpucc/libraries/random_engines.h>

union lane {
  struct curandStateXORWOW xorwow;
  struct curandStateMRG32k3a mrg;
  struct curandStatePhilox4_32_10 philox;
};

enum { PHILOX_GROUP = 4 };

static size_t lane_count(struct settings settings) {
  return settings.engine == PHILOX ? 65536 : settings.engine == MRG32K3A && !settings.is_legacy ? 81920 : 4096;
}

static void skip(enum engine engine, union lane *lane, uint64_t subsequences, uint64_t steps) {
  if (engine == XORWOW) __gpucc_xorwow_skip(&lane->xorwow, subsequences, steps);
  if (engine == PHILOX) __gpucc_philox_skip(&lane->philox, subsequences, steps * PHILOX_GROUP);
  if (engine == MRG32K3A) __gpucc_mrg_skip(&lane->mrg, __GPUCC_MRG_SUBSEQUENCE, subsequences), __gpucc_mrg_skip(&lane->mrg, __GPUCC_MRG_STEP, steps);
}

static union lane first_state(struct settings settings, uint64_t turn) {
  union lane lane;
  if (settings.engine == XORWOW) lane.xorwow = __gpucc_xorwow_seeded(settings.seed);
  else if (settings.engine == MRG32K3A) lane.mrg = __gpucc_mrg_seeded(settings.seed);
  else lane.philox = __gpucc_philox_seeded(settings.seed);
  skip(settings.engine, &lane, turn % lane_count(settings), turn / lane_count(settings));
  return lane;
}

/* A thread's first state follows from that of the thread before, which is kept after the last. */
static union lane *lane_of_turn(struct sequence *sequence, uint64_t turn) {
  struct settings settings = sequence->settings;
  size_t count = lane_count(settings), index = turn % count;
  if (!sequence->lanes) sequence->lanes = zeroed((count + 1) * sizeof(union lane));
  union lane *lanes = sequence->lanes, *before = &lanes[count];
  uint64_t first_turn = settings.offset / (settings.engine == PHILOX ? PHILOX_GROUP : 1);
  if (sequence->lanes_made < count && turn - first_turn == sequence->lanes_made) {
    if (sequence->lanes_made++ == 0 || index == 0) *before = first_state(settings, turn);
    else skip(settings.engine, before, 1, 0);
    lanes[index] = *before;
  }
  return &lanes[index];
}

static unsigned next_bits(enum engine engine, union lane *lane) {
  return engine == XORWOW ? __gpucc_xorwow_next(&lane->xorwow)
      : engine == PHILOX ? __gpucc_philox_next(&lane->philox) : __gpucc_mrg_bits(__gpucc_mrg_next(&lane->mrg));
}

static double next_double(enum engine engine, union lane *lane) {
  if (engine == MRG32K3A) return __gpucc_mrg_fraction(__gpucc_mrg_next(&lane->mrg));
  unsigned low = next_bits(engine, lane);
  return __gpucc_double_of_two(low, next_bits(engine, lane));
}

static float2 next_normals(enum engine engine, union lane *lane) {
  if (engine == MRG32K3A) {
    float first = next_double(engine, lane);
    return __gpucc_normals_of_fractions(first, next_double(engine, lane));
  }
  unsigned first = next_bits(engine, lane);
  return __gpucc_normals_of(first, next_bits(engine, lane));
}

static unsigned next_poisson(enum engine engine, union lane *lane, double mean) {
  if (mean < 10) return __gpucc_poisson_at(mean, next_double(engine, lane));
  for (;;) {
    double first = next_double(engine, lane), count = __gpucc_poisson_try(mean, first, next_double(engine, lane));
    if (count >= 0) return count;
  }
}

static void put_normal(struct request request, void *to, size_t index, double normal) {
  if (size_of_kind(request.kind) == sizeof(float)) {
    float value = (float)request.mean + (float)request.deviation * (float)normal;
    ((float *)to)[index] = request.kind == LOG_NORMAL_FLOATS ? expf(value) : value;
  } else {
    double value = request.mean + request.deviation * normal;
    ((double *)to)[index] = request.kind == LOG_NORMAL_DOUBLES ? exp(value) : value;
  }
}

/* Gives how many numbers it wrote. */
static int put_next(enum engine engine, union lane *lane, struct request request, void *to, size_t index) {
  switch (request.kind) {
  case BITS: ((unsigned *)to)[index] = next_bits(engine, lane); return 1;
  case POISSON: ((unsigned *)to)[index] = next_poisson(engine, lane, request.mean); return 1;
  case FLOATS: ((float *)to)[index] = engine == MRG32K3A ? next_double(engine, lane) : __gpucc_float_of(next_bits(engine, lane)); return 1;
  case DOUBLES: ((double *)to)[index] = next_double(engine, lane); return 1;
  default: break;
  }
  double2 pair;
  if (size_of_kind(request.kind) == sizeof(float)) {
    float2 floats = next_normals(engine, lane);
    pair = make_double2(floats.x, floats.y);
  } else {
    double first = next_double(engine, lane);
    pair = __gpucc_double_normals(first, next_double(engine, lane));
  }
  put_normal(request, to, index, pair.x);
  put_normal(request, to, index + 1, pair.y);
  return 2;
}

/* The position counts numbers here. A thread goes on only when its whole group has been taken. */
static void draw_groups(struct sequence *sequence, struct request request, char *to, size_t count) {
  size_t size = size_of_kind(request.kind);
  while (count > 0) {
    union lane *kept = lane_of_turn(sequence, sequence->position / PHILOX_GROUP), lane = *kept;
    union { unsigned words[PHILOX_GROUP]; float floats[PHILOX_GROUP]; double doubles[PHILOX_GROUP]; } group;
    size_t taken = sequence->position % PHILOX_GROUP, part = count < PHILOX_GROUP - taken ? count : PHILOX_GROUP - taken;
    for (int made = 0; made < PHILOX_GROUP;) made += put_next(PHILOX, &lane, request, &group, made);
    memcpy(to, (char *)&group + taken * size, part * size);
    if (taken + part == PHILOX_GROUP) *kept = lane;
    sequence->position += part, to += part * size, count -= part;
  }
}

void draw_pseudorandom(struct sequence *sequence, struct request request, void *to, size_t count) {
  enum engine engine = sequence->settings.engine;
  if (engine == PHILOX) return draw_groups(sequence, request, to, count);
  for (size_t index = 0; index < count;) index += put_next(engine, lane_of_turn(sequence, sequence->position++), request, to, index);
}

void draw_quasirandom(enum engine engine, unsigned dimension, uint64_t first, struct request request, void *to, size_t count) {
  bool is_long = engine == SOBOL64;
  int fine = is_long ? 53 : 32;
  const void *directions = (char *)sobol_directions(is_long ? 64 : 32) + dimension * (is_long ? sizeof(uint64_t[64]) : sizeof(uint32_t[32]));
  uint64_t point = is_long ? __gpucc_sobol64_point(directions, first) : __gpucc_sobol32_point(directions, first);
  for (size_t i = 0; i < count; i++) {
    uint64_t top = is_long ? point >> 32 : point, most = is_long ? point >> 11 : point;
    switch (request.kind) {
    case BITS: ((unsigned *)to)[i] = point; break;
    case LONG_BITS: ((uint64_t *)to)[i] = point; break;
    case POISSON: ((unsigned *)to)[i] = __gpucc_poisson_at_point(request.mean, most, fine); break;
    case FLOATS: ((float *)to)[i] = __gpucc_float_of(top); break;
    case DOUBLES: ((double *)to)[i] = is_long ? __gpucc_double_of_53(most) : __gpucc_double_of_32(most); break;
    case NORMAL_FLOATS:
    case LOG_NORMAL_FLOATS: put_normal(request, to, i, __gpucc_float_normal_at_point(top)); break;
    default: put_normal(request, to, i, __gpucc_normal_at_point(most, fine));
    }
    point ^= is_long ? __gpucc_sobol64_step(directions, first + i) : __gpucc_sobol32_step(directions, first + i);
  }
}
