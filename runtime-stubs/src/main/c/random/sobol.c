/* Direction numbers from Joe and Kuo's primitive polynomials and initial values ("new-joe-kuo-6.21201"). */
#include <limits.h>
#include <stdio.h>

#include "sequence.h"

static uint64_t (*long_directions)[64];
static uint32_t (*short_directions)[32];

/* A line has the dimension, the polynomial's degree, its inner coefficients, and that many initial values. */
static bool read_dimension(FILE *file, uint64_t *v) {
  unsigned degree, inner;
  if (fscanf(file, "%*u %u %u", &degree, &inner) != 2 || degree == 0 || degree > 32) return false;
  for (unsigned i = 0; i < degree; i++) {
    if (fscanf(file, "%lu", &v[i]) != 1) return false;
    v[i] <<= 63 - i;
  }
  for (unsigned i = degree; i < 64; i++) {
    v[i] = v[i - degree] ^ v[i - degree] >> degree;
    for (unsigned k = 1; k < degree; k++) v[i] ^= (inner >> (degree - 1 - k) & 1) * v[i - k];
  }
  return true;
}

static void load(void) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/share/sobol/assets/org/hipparchus/random/new-joe-kuo-6.21201", gpucc_home());
  FILE *file = fopen(path, "re");
  uint64_t (*all)[64] = zeroed(MOST_DIMENSIONS * sizeof *all);
  bool is_whole = file && fscanf(file, "%*[^\n]") == 0;
  for (int i = 0; i < 64; i++) all[0][i] = 1ul << (63 - i);
  for (int dimension = 1; dimension < MOST_DIMENSIONS && is_whole; dimension++) is_whole = read_dimension(file, all[dimension]);
  if (file) fclose(file);
  if (!is_whole) {
    complain("cannot read %s", path);
    free(all);
    return;
  }
  long_directions = all;
  short_directions = zeroed(MOST_DIMENSIONS * sizeof *short_directions);
  for (int i = 0; i < MOST_DIMENSIONS * 32; i++) short_directions[i / 32][i % 32] = all[i / 32][i % 32] >> 32;
}

void *sobol_directions(int bits) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return bits == 64 ? (void *)long_directions : short_directions;
}
