/* The numbers of a generator of the host API, in the order in which cuRAND's threads would write them. */
#ifndef GPUCC_SEQUENCE_H
#define GPUCC_SEQUENCE_H

#include "../api/runtime.h"

enum engine { NO_ENGINE, XORWOW, MRG32K3A, PHILOX, SOBOL32, SOBOL64 };

enum kind { BITS, POISSON, FLOATS, NORMAL_FLOATS, LOG_NORMAL_FLOATS, LONG_BITS, DOUBLES, NORMAL_DOUBLES, LOG_NORMAL_DOUBLES };

static inline size_t size_of_kind(enum kind kind) { return kind >= LONG_BITS ? 8 : 4; }
static inline bool is_normal(enum kind kind) { return kind == NORMAL_FLOATS || kind == LOG_NORMAL_FLOATS || kind >= NORMAL_DOUBLES; }

struct request {
  enum kind kind;
  double mean, deviation;
};

struct settings {
  enum engine engine;
  uint64_t seed, offset;
  unsigned dimensions;
  bool is_legacy;
};

struct sequence {
  struct settings settings;
  pthread_mutex_t lock;
  _Atomic int holders;
  /* How many turns there have been, the offset included. */
  uint64_t position;
  /* The states of the threads, which are made in the order of their first turns. */
  union lane *lanes;
  size_t lanes_made;
};

/* With pairs of normal numbers, the count must be even unless the engine is Philox. */
void draw_pseudorandom(struct sequence *sequence, struct request request, void *to, size_t count);

/* These points of one dimension. */
void draw_quasirandom(enum engine engine, unsigned dimension, uint64_t first, struct request request, void *to, size_t count);

enum { MOST_DIMENSIONS = 20000 };

/* The direction numbers of all dimensions, with 32 or 64 bits. Null if their file cannot be read. */
void *sobol_directions(int bits);

#endif
