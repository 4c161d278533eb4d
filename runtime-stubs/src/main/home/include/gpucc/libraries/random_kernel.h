/* The device API of cuRAND and hipRAND. The includer defines __GPUCC_RAND(name), and this file undefines it. */
#ifndef __GPUCC_RANDOM_KERNEL_H
#define __GPUCC_RANDOM_KERNEL_H
#include "random_engines.h"

namespace __gpucc_random {

typedef unsigned long long Count;
typedef curandStateXORWOW Xorwow;
typedef curandStateMRG32k3a Mrg;
typedef curandStatePhilox4_32_10 Philox;

__GPUCC_RANDOM unsigned bits(Xorwow *state) { return __gpucc_xorwow_next(state); }
__GPUCC_RANDOM unsigned bits(Mrg *state) { return __gpucc_mrg_bits(__gpucc_mrg_next(state)); }
__GPUCC_RANDOM unsigned bits(Philox *state) { return __gpucc_philox_next(state); }

__GPUCC_RANDOM uint4 bits4(Philox *state) {
  uint4 old = state->output;
  __gpucc_philox_count(state, 0, 1);
  uint4 fresh = state->output;
  if (state->STATE & 1) old = make_uint4(old.y, old.z, old.w, fresh.x), fresh = make_uint4(fresh.y, fresh.z, 0, 0);
  return state->STATE & 2 ? make_uint4(old.z, old.w, fresh.x, fresh.y) : old;
}

template <class State> __GPUCC_RANDOM double full_double(State *state) {
  unsigned low = bits(state);
  return __gpucc_double_of_two(low, bits(state));
}
__GPUCC_RANDOM double full_double(Mrg *state) { return __gpucc_mrg_fraction(__gpucc_mrg_next(state)); }

template <class State> __GPUCC_RANDOM double uniform(State *state, double) { return full_double(state); }
__GPUCC_RANDOM double uniform(Philox *state, double) { return __gpucc_double_of_32(bits(state)); }
template <class State> __GPUCC_RANDOM float uniform(State *state, float) { return __gpucc_float_of(bits(state)); }
__GPUCC_RANDOM float uniform(Mrg *state, float) { return (float)full_double(state); }

template <class State> __GPUCC_RANDOM float2 normals(State *state, float) {
  unsigned first = bits(state);
  return __gpucc_normals_of(first, bits(state));
}
__GPUCC_RANDOM float2 normals(Mrg *state, float) {
  float first = uniform(state, 0.f);
  return __gpucc_normals_of_fractions(first, uniform(state, 0.f));
}
template <class State> __GPUCC_RANDOM double2 normals(State *state, double) {
  double first = full_double(state);
  return __gpucc_double_normals(first, full_double(state));
}

/* What is done to each normal number. The flag tells the spare ones of different kinds apart. */
struct Plain {
  enum { flag = 1 };
  template <class Real> __host__ __device__ Real operator()(Real x) const { return x; }
};
template <class Real> struct Exponential {
  enum { flag = 2 };
  Real mean, deviation;
  __host__ __device__ float operator()(float x) const { return expf(mean + deviation * x); }
  __host__ __device__ double operator()(double x) const { return exp(mean + deviation * x); }
};

template <class Pair, class Real, class State, class Shape> __GPUCC_RANDOM Pair two(State *state, Shape shape) {
  Pair pair = normals(state, Real());
  pair.x = shape(pair.x), pair.y = shape(pair.y);
  return pair;
}

template <class Pair, class State, class Shape, class Real>
__GPUCC_RANDOM Real one(State *state, Shape shape, int &flag, Real &spare) {
  if (flag == Shape::flag) return flag = 0, spare;
  Pair pair = two<Pair, Real>(state, shape);
  flag = Shape::flag, spare = pair.y;
  return pair.x;
}
template <class State, class Shape> __GPUCC_RANDOM float normal(State *state, Shape shape, float) {
  return one<float2>(state, shape, state->boxmuller_flag, state->boxmuller_extra);
}
template <class State, class Shape> __GPUCC_RANDOM double normal(State *state, Shape shape, double) {
  return one<double2>(state, shape, state->boxmuller_flag_double, state->boxmuller_extra_double);
}

template <class Shape> __GPUCC_RANDOM float4 four(Philox *state, Shape shape, float) {
  uint4 words = bits4(state);
  float2 low = __gpucc_normals_of(words.x, words.y), high = __gpucc_normals_of(words.z, words.w);
  return make_float4(shape(low.x), shape(low.y), shape(high.x), shape(high.y));
}
template <class Shape> __GPUCC_RANDOM double4 four(Philox *state, Shape shape, double) {
  double2 low = two<double2, double>(state, shape), high = two<double2, double>(state, shape);
  return make_double4(low.x, low.y, high.x, high.y);
}

/* Small means count the fractions whose product stays large enough, as Knuth does. */
template <class State> __GPUCC_RANDOM unsigned poisson(State *state, double mean) {
  if (mean > 4000) return __gpucc_poisson_near_normal(mean, normal(state, Plain(), 0.));
  double count = -1;
  while (mean >= 64 && count < 0) {
    double first = uniform(state, 0.);
    count = __gpucc_poisson_try(mean, first, uniform(state, 0.));
  }
  if (mean >= 64) return (unsigned)count;
  unsigned events = 0;
  for (float product = expf((float)mean); (product *= uniform(state, 0.f)) > 1;) events++;
  return events;
}

__GPUCC_RANDOM uint4 poisson4(Philox *state, double mean) {
  unsigned x = poisson(state, mean), y = poisson(state, mean), z = poisson(state, mean);
  return make_uint4(x, y, z, poisson(state, mean));
}

}

__GPUCC_RANDOM void skipahead(unsigned long long steps, curandStateXORWOW *state) {
  __gpucc_xorwow_skip(state, 0, steps);
}
__GPUCC_RANDOM void skipahead(unsigned long long steps, curandStateMRG32k3a *state) {
  __gpucc_mrg_skip(state, __GPUCC_MRG_STEP, steps);
}
__GPUCC_RANDOM void skipahead(unsigned long long steps, curandStatePhilox4_32_10 *state) {
  __gpucc_philox_skip(state, 0, steps);
}
__GPUCC_RANDOM void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) {
  __gpucc_xorwow_skip(state, count, 0);
}
__GPUCC_RANDOM void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
  __gpucc_mrg_skip(state, __GPUCC_MRG_SEQUENCE, count);
}
__GPUCC_RANDOM void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
  __gpucc_philox_skip(state, count, 0);
}
__GPUCC_RANDOM void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
  __gpucc_mrg_skip(state, __GPUCC_MRG_SUBSEQUENCE, count);
}

#define __GPUCC_SKIP_SOBOL(State, bits, Word)                                                               \
  __GPUCC_RANDOM void skipahead(Word steps, State *state) {                                                 \
    state->x = state->c ^ __gpucc_sobol##bits##_point(state->direction_vectors, state->i += steps);         \
  }
__GPUCC_SKIP_SOBOL(curandStateSobol32, 32, unsigned)
__GPUCC_SKIP_SOBOL(curandStateScrambledSobol32, 32, unsigned)
__GPUCC_SKIP_SOBOL(curandStateSobol64, 64, unsigned long long)
__GPUCC_SKIP_SOBOL(curandStateScrambledSobol64, 64, unsigned long long)
#undef __GPUCC_SKIP_SOBOL
#endif

#define __IN __gpucc_random::
#define __OF_REAL(State, Real, Pair, end)                                                                                       \
  __GPUCC_RANDOM Real __GPUCC_RAND(_uniform##end)(State *state) { return __IN uniform(state, Real()); }                         \
  __GPUCC_RANDOM Real __GPUCC_RAND(_normal##end)(State *state) { return __IN normal(state, __IN Plain(), Real()); }             \
  __GPUCC_RANDOM Pair __GPUCC_RAND(_normal2##end)(State *state) { return __IN two<Pair, Real>(state, __IN Plain()); }           \
  __GPUCC_RANDOM Real __GPUCC_RAND(_log_normal##end)(State *state, Real mean, Real deviation) {                                 \
    return __IN normal(state, __IN Exponential<Real>{mean, deviation}, Real());                                                 \
  }                                                                                                                             \
  __GPUCC_RANDOM Pair __GPUCC_RAND(_log_normal2##end)(State *state, Real mean, Real deviation) {                                \
    return __IN two<Pair, Real>(state, __IN Exponential<Real>{mean, deviation});                                                \
  }

#define __PSEUDORANDOM(Name, engine, skip)                                                                                      \
  typedef curandState##Name __GPUCC_RAND(State##Name), __GPUCC_RAND(State##Name##_t);                                           \
  __GPUCC_RANDOM void __GPUCC_RAND(_init)(__IN Count seed, __IN Count sequence, __IN Count steps, curandState##Name *state) {   \
    curandState##Name fresh = __gpucc_##engine##_seeded(seed);                                                                  \
    skip;                                                                                                                       \
    *state = fresh;                                                                                                             \
  }                                                                                                                             \
  __GPUCC_RANDOM unsigned __GPUCC_RAND()(curandState##Name *state) { return __IN bits(state); }                                 \
  __GPUCC_RANDOM unsigned __GPUCC_RAND(_poisson)(curandState##Name *state, double mean) { return __IN poisson(state, mean); }   \
  __GPUCC_RANDOM unsigned __GPUCC_RAND(_discrete)(curandState##Name *state, curandDiscreteDistribution_st *of) {                \
    return __IN poisson(state, of->mean);                                                                                       \
  }                                                                                                                             \
  __OF_REAL(curandState##Name, float, float2, )                                                                                 \
  __OF_REAL(curandState##Name, double, double2, _double)

__PSEUDORANDOM(XORWOW, xorwow, __gpucc_xorwow_skip(&fresh, sequence, steps))
__PSEUDORANDOM(MRG32k3a, mrg, (skipahead_subsequence(sequence, &fresh), skipahead(steps, &fresh)))
__PSEUDORANDOM(Philox4_32_10, philox, __gpucc_philox_skip(&fresh, sequence, steps))
typedef curandStateXORWOW __GPUCC_RAND(State), __GPUCC_RAND(State_t);

__GPUCC_RANDOM uint4 __GPUCC_RAND(4)(__IN Philox *state) { return __IN bits4(state); }
__GPUCC_RANDOM uint4 __GPUCC_RAND(_poisson4)(__IN Philox *state, double mean) { return __IN poisson4(state, mean); }
__GPUCC_RANDOM uint4 __GPUCC_RAND(_discrete4)(__IN Philox *state, curandDiscreteDistribution_st *of) {
  return __IN poisson4(state, of->mean);
}
__GPUCC_RANDOM uint4 __GPUCC_RAND(_Philox4x32_10)(uint4 counter, uint2 key) { return __gpucc_philox(counter, key); }
__GPUCC_RANDOM float4 __GPUCC_RAND(_uniform4)(__IN Philox *state) {
  uint4 words = __IN bits4(state);
  return make_float4(__gpucc_float_of(words.x), __gpucc_float_of(words.y), __gpucc_float_of(words.z),
                     __gpucc_float_of(words.w));
}
__GPUCC_RANDOM double2 __GPUCC_RAND(_uniform2_double)(__IN Philox *state) {
  uint4 words = __IN bits4(state);
  return make_double2(__gpucc_double_of_two(words.x, words.y), __gpucc_double_of_two(words.z, words.w));
}
__GPUCC_RANDOM double4 __GPUCC_RAND(_uniform4_double)(__IN Philox *state) {
  double2 low = __GPUCC_RAND(_uniform2_double)(state), high = __GPUCC_RAND(_uniform2_double)(state);
  return make_double4(low.x, low.y, high.x, high.y);
}

#define __FOUR(Real, Four, end)                                                                                                 \
  __GPUCC_RANDOM Four __GPUCC_RAND(_normal4##end)(__IN Philox *state) { return __IN four(state, __IN Plain(), Real()); }        \
  __GPUCC_RANDOM Four __GPUCC_RAND(_log_normal4##end)(__IN Philox *state, Real mean, Real deviation) {                          \
    return __IN four(state, __IN Exponential<Real>{mean, deviation}, Real());                                                   \
  }
__FOUR(float, float4, )
__FOUR(double, double4, _double)

/* A float takes the top 32 bits of a point, and a double at most `fine`. */
#define __QUASIRANDOM(Name, bits, fine, Word, scramble, ...)                                                                    \
  typedef curandState##Name __GPUCC_RAND(State##Name), __GPUCC_RAND(State##Name##_t);                                           \
  __GPUCC_RANDOM void __GPUCC_RAND(_init)(const Word *directions, __VA_ARGS__, curandState##Name *state) {                      \
    for (int i = 0; i < bits; i++) state->direction_vectors[i] = directions[i];                                                 \
    state->i = 0, state->c = scramble;                                                                                          \
    skipahead(steps, state);                                                                                                    \
  }                                                                                                                             \
  __GPUCC_RANDOM Word __GPUCC_RAND()(curandState##Name *state) {                                                                \
    Word point = state->x;                                                                                                      \
    state->x ^= __gpucc_sobol##bits##_step(state->direction_vectors, state->i++);                                               \
    return point;                                                                                                               \
  }                                                                                                                             \
  __GPUCC_RANDOM float __GPUCC_RAND(_uniform)(curandState##Name *state) { return __gpucc_float_of(__GPUCC_RAND()(state) >> (bits - 32)); } \
  __GPUCC_RANDOM double __GPUCC_RAND(_uniform_double)(curandState##Name *state) {                                               \
    return __gpucc_double_of_##fine(__GPUCC_RAND()(state) >> (bits - fine));                                                    \
  }                                                                                                                             \
  __GPUCC_RANDOM float __GPUCC_RAND(_normal)(curandState##Name *state) {                                                        \
    return __gpucc_float_normal_at_point(__GPUCC_RAND()(state) >> (bits - 32));                                                 \
  }                                                                                                                             \
  __GPUCC_RANDOM double __GPUCC_RAND(_normal_double)(curandState##Name *state) {                                                \
    return __gpucc_normal_at_point(__GPUCC_RAND()(state) >> (bits - fine), fine);                                               \
  }                                                                                                                             \
  __GPUCC_RANDOM float __GPUCC_RAND(_log_normal)(curandState##Name *state, float mean, float deviation) {                       \
    return expf(mean + deviation * __GPUCC_RAND(_normal)(state));                                                               \
  }                                                                                                                             \
  __GPUCC_RANDOM double __GPUCC_RAND(_log_normal_double)(curandState##Name *state, double mean, double deviation) {             \
    return exp(mean + deviation * __GPUCC_RAND(_normal_double)(state));                                                         \
  }                                                                                                                             \
  __GPUCC_RANDOM unsigned __GPUCC_RAND(_poisson)(curandState##Name *state, double mean) {                                       \
    return __gpucc_poisson_at_point(mean, __GPUCC_RAND()(state) >> (bits - fine), fine);                                        \
  }                                                                                                                             \
  __GPUCC_RANDOM unsigned __GPUCC_RAND(_discrete)(curandState##Name *state, curandDiscreteDistribution_st *of) {                \
    return __GPUCC_RAND(_poisson)(state, of->mean);                                                                             \
  }

__QUASIRANDOM(Sobol32, 32, 32, unsigned, 0, unsigned steps)
__QUASIRANDOM(ScrambledSobol32, 32, 32, unsigned, scramble, unsigned scramble, unsigned steps)
__QUASIRANDOM(Sobol64, 64, 53, __IN Count, 0, __IN Count steps)
__QUASIRANDOM(ScrambledSobol64, 64, 53, __IN Count, scramble, __IN Count scramble, __IN Count steps)

#undef __IN
#undef __OF_REAL
#undef __PSEUDORANDOM
#undef __FOUR
#undef __QUASIRANDOM
#undef __GPUCC_RAND
