/* The generators of cuRAND and hipRAND, for device code and for the library's host API, which is C.
   States have NVIDIA's members, and seeds are spread over them as NVIDIA does, so that the numbers are the same. */
#ifndef __GPUCC_RANDOM_ENGINES_H
#define __GPUCC_RANDOM_ENGINES_H
#pragma GCC system_header

#include <math.h>
#ifdef __GPUCC_DEVICE__
#include <gpucc/math/all.h>
#include <gpucc/math/fast.h>
#include <gpucc/math/special.h>
#include <gpucc/vectors.h>
#endif

#define __GPUCC_RANDOM static __inline__ __host__ __device__

/* Normal numbers come in pairs. A flag says of which kind the spare one is. */
#define __GPUCC_SPARE_NORMALS                 \
  int boxmuller_flag, boxmuller_flag_double; \
  float boxmuller_extra;                     \
  double boxmuller_extra_double;

/* Marsaglia, "Xorshift RNGs", 2003. */
struct curandStateXORWOW {
  unsigned d, v[5];
  __GPUCC_SPARE_NORMALS
};

#include "xorwow_jumps.h"

enum { __GPUCC_WEYL_STEP = 362437 };

__GPUCC_RANDOM void __gpucc_xorwow_shift(unsigned *v) {
  unsigned oldest = v[0] ^ v[0] >> 2;
  for (int i = 0; i < 4; i++) v[i] = v[i + 1];
  v[4] ^= v[4] << 4 ^ oldest ^ oldest << 1;
}

__GPUCC_RANDOM unsigned __gpucc_xorwow_next(struct curandStateXORWOW *state) {
  __gpucc_xorwow_shift(state->v);
  return state->v[4] + (state->d += __GPUCC_WEYL_STEP);
}

/* Sums the registers of the next 160 steps, as the polynomial's coefficients say. */
__GPUCC_RANDOM void __gpucc_xorwow_jump(unsigned *v, const unsigned *polynomial) {
  unsigned now[5], sum[5] = {0, 0, 0, 0, 0};
  for (int i = 0; i < 5; i++) now[i] = v[i];
  for (int word = 0; word < 5; word++) {
    unsigned coefficients = polynomial[word];
    for (int bit = 0; bit < 32; bit++, __gpucc_xorwow_shift(now)) {
      for (int i = 0; i < 5; i++) sum[i] ^= now[i] & -(coefficients >> bit & 1);
    }
  }
  for (int i = 0; i < 5; i++) v[i] = sum[i];
}

__GPUCC_RANDOM void __gpucc_xorwow_skip(struct curandStateXORWOW *state, unsigned long long sequences,
                                        unsigned long long steps) {
  for (int row = 0; sequences; sequences >>= 2, row += 3) {
    if (sequences & 3) __gpucc_xorwow_jump(state->v, __gpucc_xorwow_sequence_jump(row + (int)(sequences & 3) - 1));
  }
  state->d += (unsigned)steps * __GPUCC_WEYL_STEP;
  for (unsigned few = steps & 255; few; few--) __gpucc_xorwow_shift(state->v);
  steps >>= 8;
  for (int row = 0; steps; steps >>= 1, row++) {
    if (steps & 1) __gpucc_xorwow_jump(state->v, __gpucc_xorwow_offset_jump(row));
  }
}

__GPUCC_RANDOM struct curandStateXORWOW __gpucc_xorwow_seeded(unsigned long long seed) {
  unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573u,
           high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  struct curandStateXORWOW state = {
      6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  return state;
}

/* L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number generators", 1999. */
struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  __GPUCC_SPARE_NORMALS
};

/* Each modulus is this much below 2^32. */
enum { __GPUCC_MRG_GAP1 = 209, __GPUCC_MRG_GAP2 = 22853 };

__GPUCC_RANDOM unsigned __gpucc_mrg_reduce(unsigned long long x, unsigned gap) {
  for (int fold = 0; fold < 2; fold++) x = (x >> 32) * gap + (unsigned)x;
  return x >= -gap ? x - -gap : x;
}

/* From 1 to the first modulus. */
__GPUCC_RANDOM unsigned __gpucc_mrg_next(struct curandStateMRG32k3a *state) {
  const unsigned m1 = -__GPUCC_MRG_GAP1, m2 = -__GPUCC_MRG_GAP2;
  unsigned *a = state->s1, *b = state->s2;
  unsigned first = __gpucc_mrg_reduce(1403580ull * a[1] + 810728ull * (m1 - a[0]), __GPUCC_MRG_GAP1);
  unsigned second = __gpucc_mrg_reduce(527612ull * b[2] + 1370589ull * (m2 - b[0]), __GPUCC_MRG_GAP2);
  a[0] = a[1], a[1] = a[2], a[2] = first;
  b[0] = b[1], b[1] = b[2], b[2] = second;
  return first - second + (first <= second ? m1 : 0);
}

/* A matrix of three rows times `columns` columns, all stored by rows. The result may take the place of either. */
__GPUCC_RANDOM void __gpucc_mrg_multiply(const unsigned *matrix, unsigned *other, int columns, unsigned gap) {
  unsigned product[9];
  for (int i = 0; i < 3 * columns; i++) {
    unsigned long long sum = 0;
    for (int k = 0; k < 3; k++)
      sum +=
          __gpucc_mrg_reduce((unsigned long long)matrix[i / columns * 3 + k] * other[k * columns + i % columns], gap);
    product[i] = __gpucc_mrg_reduce(sum, gap);
  }
  for (int i = 0; i < 3 * columns; i++) other[i] = product[i];
}

/* Strides of 1, 2^76 and 2^127 steps. */
enum { __GPUCC_MRG_STEP, __GPUCC_MRG_SUBSEQUENCE, __GPUCC_MRG_SEQUENCE };

__GPUCC_RANDOM void __gpucc_mrg_skip_half(unsigned *half, int which, int stride, unsigned long long count) {
  static const unsigned strides[3][2][9] = {
      {{0, 1, 0, 0, 0, 1, 4294156359u, 1403580u, 0}, {0, 1, 0, 0, 0, 1, 4293573854u, 0, 527612u}},
      {{82758667u, 1871391091u, 4127413238u, 3672831523u, 69195019u, 1871391091u, 3672091415u, 3528743235u, 69195019u},
       {1511326704u, 3759209742u, 1610795712u, 4292754251u, 1511326704u, 3889917532u, 3859662829u, 4292754251u,
        3708466080u}},
      {{2427906178u, 3580155704u, 949770784u, 226153695u, 1230515664u, 3580155704u, 1988835001u, 986791581u,
        1230515664u},
       {1464411153u, 277697599u, 1610723613u, 32183930u, 1464411153u, 1022607788u, 2824425944u, 32183930u,
        2093834863u}}};
  unsigned power[9], gap = which ? __GPUCC_MRG_GAP2 : __GPUCC_MRG_GAP1;
  for (int i = 0; i < 9; i++) power[i] = strides[stride][which][i];
  for (; count; count >>= 1) {
    if (count & 1) __gpucc_mrg_multiply(power, half, 1, gap);
    if (count > 1) __gpucc_mrg_multiply(power, power, 3, gap);
  }
}

__GPUCC_RANDOM void __gpucc_mrg_skip(struct curandStateMRG32k3a *state, int stride, unsigned long long count) {
  __gpucc_mrg_skip_half(state->s1, 0, stride, count);
  __gpucc_mrg_skip_half(state->s2, 1, stride, count);
}

__GPUCC_RANDOM struct curandStateMRG32k3a __gpucc_mrg_seeded(unsigned long long seed) {
  unsigned long long halves[2] = {seed ? (unsigned)seed ^ 0x55555555 : 1, seed ? seed >> 32 ^ 0xaaaaaaaa : 1};
  struct curandStateMRG32k3a state = {{0}};
  for (int i = 0; i < 3; i++) {
    state.s1[i] = __gpucc_mrg_reduce(12345 * halves[i % 2], __GPUCC_MRG_GAP1);
    state.s2[i] = __gpucc_mrg_reduce(12345 * halves[1 - i % 2], __GPUCC_MRG_GAP2);
  }
  return state;
}

__GPUCC_RANDOM double __gpucc_mrg_fraction(unsigned value) { return value * 2.3283065498378288e-10; }
__GPUCC_RANDOM unsigned __gpucc_mrg_bits(unsigned value) { return (unsigned)(value * 1.000000048662); }

/* Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011. STATE counts the words of `output` that are used up. */
struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  __GPUCC_SPARE_NORMALS
};

__GPUCC_RANDOM uint4 __gpucc_philox(uint4 block, uint2 key) {
  for (int round = 0; round < 10; round++, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
    unsigned long long first = 0xd2511f53ull * block.x, second = 0xcd9e8d57ull * block.z;
    block = make_uint4((unsigned)(second >> 32) ^ block.y ^ key.x, (unsigned)second,
                       (unsigned)(first >> 32) ^ block.w ^ key.y, (unsigned)first);
  }
  return block;
}

__GPUCC_RANDOM void __gpucc_philox_count(struct curandStatePhilox4_32_10 *state, unsigned long long sequences,
                                         unsigned long long blocks) {
  unsigned long long low = ((unsigned long long)state->ctr.y << 32 | state->ctr.x) + blocks;
  unsigned long long high = ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + sequences + (low < blocks);
  state->ctr = make_uint4((unsigned)low, (unsigned)(low >> 32), (unsigned)high, (unsigned)(high >> 32));
  state->output = __gpucc_philox(state->ctr, state->key);
}

__GPUCC_RANDOM void __gpucc_philox_skip(struct curandStatePhilox4_32_10 *state, unsigned long long sequences,
                                        unsigned long long steps) {
  unsigned used = state->STATE + steps % 4;
  state->STATE = used % 4;
  __gpucc_philox_count(state, sequences, steps / 4 + used / 4);
}

/* It has no output until it has skipped. */
__GPUCC_RANDOM struct curandStatePhilox4_32_10 __gpucc_philox_seeded(unsigned long long seed) {
  struct curandStatePhilox4_32_10 state = {make_uint4(0, 0, 0, 0), make_uint4(0, 0, 0, 0),
                                           make_uint2((unsigned)seed, (unsigned)(seed >> 32))};
  return state;
}

__GPUCC_RANDOM unsigned __gpucc_philox_next(struct curandStatePhilox4_32_10 *state) {
  unsigned used = state->STATE, word = used == 0   ? state->output.x
                                       : used == 1 ? state->output.y
                                       : used == 2 ? state->output.z
                                                   : state->output.w;
  state->STATE = (used + 1) % 4;
  if (used == 3) __gpucc_philox_count(state, 0, 1);
  return word;
}

/* Sobol's points in the order of the Gray code. `c` scrambles them. */
#define __GPUCC_SOBOL(bits, Word)                                                                                       \
  struct curandStateSobol##bits { Word i, x, c, direction_vectors[bits]; };                                             \
  struct curandStateScrambledSobol##bits { Word i, x, c, direction_vectors[bits]; };                                    \
  __GPUCC_RANDOM Word __gpucc_sobol##bits##_point(const Word *directions, Word index) {                                 \
    Word point = 0;                                                                                                     \
    for (index ^= index >> 1; index; index &= index - 1) point ^= directions[__builtin_ctzll(index)];                   \
    return point;                                                                                                       \
  }                                                                                                                     \
  __GPUCC_RANDOM Word __gpucc_sobol##bits##_step(const Word *directions, Word index) {                                  \
    return directions[__builtin_ctzll((Word)~index | (Word)1 << (bits - 1))];                                           \
  }
__GPUCC_SOBOL(32, unsigned)
__GPUCC_SOBOL(64, unsigned long long)
#undef __GPUCC_SOBOL
#undef __GPUCC_SPARE_NORMALS

#include "random_distributions.h"

#endif
