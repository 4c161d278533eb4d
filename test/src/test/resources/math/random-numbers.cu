// Prints random numbers of every kind. The same file is built by g++ on NVIDIA's cuRAND, where everything runs on the host.
// A line that starts with ~ went through functions such as log, and may differ in its last digits.
#ifndef __CUDACC__
#define QUALIFIERS static inline
#define HOST_HAVE_ERFCINVF
#include <cmath>
static double erfcinv(double y) {
  double low = -10, high = 10;
  for (int i = 0; i < 100; i++) (erfc((low + high) / 2) > y ? low : high) = (low + high) / 2;
  return low;
}
static float erfcinvf(float y) { return erfcinv(y); }
#endif
#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <type_traits>

typedef unsigned long long Count;
static std::mt19937_64 chance(7);

enum { THREADS = 6, MOST = 64 };
struct Drawn {
  Count seed, sequence, offset;
  int exacts, nears;
  double exact[MOST], near[MOST];
};

template <class State> __device__ void singles(State &state, Drawn &d) {
  for (int i = 0; i < 3; i++) {
    d.exact[d.exacts++] = curand(&state) % (1ull << 53);
    d.exact[d.exacts++] = curand_uniform(&state);
    d.exact[d.exacts++] = curand_uniform_double(&state);
    d.exact[d.exacts++] = curand_poisson(&state, i ? 20 : 5000);
    d.near[d.nears++] = curand_normal(&state);
    d.near[d.nears++] = curand_normal_double(&state);
  }
  d.near[d.nears++] = curand_log_normal(&state, 1, 0.5);
  d.near[d.nears++] = curand_log_normal_double(&state, 1, 0.5);
}

template <class State> __device__ void pseudorandom(Drawn &d, const void *) {
  State state;
  // MRG32k3a has 2^51 subsequences.
  curand_init(d.seed, d.sequence >> (std::is_same_v<State, curandStateMRG32k3a> ? 13 : 0), d.offset, &state);
  singles(state, d);
  skipahead(d.sequence, &state);
  skipahead_sequence(d.offset, &state);
  d.near[d.nears++] = curand_normal2(&state).y;
  d.near[d.nears++] = curand_log_normal2_double(&state, 0, 1).x;
  if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
    for (int i = 0; i < 4; i++, curand(&state)) {
      uint4 words = curand4(&state);
      d.exact[d.exacts++] = words.x ^ words.y >> 1 ^ words.z >> 2 ^ words.w >> 3;
      d.exact[d.exacts++] = curand_uniform4(&state).z;
      d.exact[d.exacts++] = curand_uniform4_double(&state).w;
      d.near[d.nears++] = curand_normal4(&state).w;
      d.near[d.nears++] = curand_log_normal4_double(&state, 0, 1).z;
    }
  }
  d.exact[d.exacts++] = curand(&state);
}

template <class State, class Word, bool scrambled> __device__ void quasirandom(Drawn &d, const void *directions) {
  State state;
  Word *own = (Word *)directions + d.sequence % 100 * 8 * sizeof(Word);
  if constexpr (scrambled) curand_init(own, Word(d.seed), Word(d.offset | 1), &state);
  else curand_init(own, Word(d.offset | 1), &state);
  singles(state, d);
}

#ifdef __CUDACC__
template <void draw(Drawn &, const void *)> __global__ void kernel(Drawn *all, const void *directions) { draw(all[threadIdx.x], directions); }
static void *allocate(size_t bytes) {
  void *data;
  return cudaMallocManaged(&data, bytes), data;
}
#else
#define allocate malloc
#define cudaDeviceSynchronize()
#define curandCreateGenerator curandCreateGeneratorHost
#endif

template <void draw(Drawn &, const void *)> void deviceApi(const char *name, const void *directions = nullptr) {
  enum { DIRECTION_BYTES = 100 * sizeof(curandDirectionVectors64_t) };
  Drawn *all = (Drawn *)allocate(THREADS * sizeof(Drawn));
  if (directions) directions = memcpy(allocate(DIRECTION_BYTES), directions, DIRECTION_BYTES);
  for (int i = 0; i < THREADS; i++) all[i] = i ? Drawn{chance(), chance() >> (i - 1) * 14, chance() >> (i - 1) * 14} : Drawn{};
#ifdef __CUDACC__
  kernel<draw><<<1, THREADS>>>(all, directions);
#else
  for (int i = 0; i < THREADS; i++) draw(all[i], directions);
#endif
  cudaDeviceSynchronize();
  for (Drawn *d = all; d < all + THREADS; d++) {
    for (int i = 0; i < d->exacts; i++) printf("%s:%d %a\n", name, i, d->exact[i]);
    for (int i = 0; i < d->nears; i++) printf("~%s:%d %.9g\n", name, i, d->near[i]);
  }
}

template <class T> void show(int type, const char *call, bool isExact, int status, const T *values, size_t count) {
  cudaDeviceSynchronize();
  Count hash = status;
  for (size_t i = 0; i < count * sizeof(T) && isExact && !status; i++) hash = hash * 31 + ((unsigned char *)values)[i];
  printf("%d:%s:%zu %llu\n", type, call, count, hash);
  for (size_t i = 0; i < count && !isExact && !status; i += 1 + i) printf("~%d:%s:%zu %.9g\n", type, call, i, double(values[count - 1 - i]));
}

// Calls of every kind follow one another. Some go round all of cuRAND's threads.
void hostApi(curandRngType_t type, int round) {
  enum { LONGEST = 300000 };
  static void *data = allocate(LONGEST * sizeof(double));
  curandGenerator_t generator;
  curandCreateGenerator(&generator, type);
  int dimensions = round * 3 + 1;
  printf("%d:settings %d", type, curandSetPseudoRandomGeneratorSeed(generator, round ? chance() : 0));
  printf(",%d", curandSetQuasiRandomGeneratorDimensions(generator, dimensions));
  printf(",%d", curandSetGeneratorOrdering(generator, round == 1 ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_BEST));
  printf(",%d\n", curandSetGeneratorOffset(generator, round ? chance() >> (round == 1 ? 58 : 34) : 0));
  for (int call = 0; call < 16; call++) {
    size_t count = call % 5 == 3 ? LONGEST - chance() % 1000 : chance() % 40;
    if (call % 7 != 6) count -= count % (type >= CURAND_RNG_QUASI_DEFAULT ? dimensions : call % 2 + 1);
#define CALL(name, T, isExact, ...) show(type, #name, isExact, curandGenerate##name(generator, (T *)data, count, ##__VA_ARGS__), (T *)data, count)
    switch ((call + round) % 8) {
    case 0: CALL(, unsigned, true); break;
    case 1: CALL(Normal, float, false, 1, 2); break;
    case 2: CALL(Uniform, float, true); break;
    case 3: CALL(NormalDouble, double, false, 1, 2); break;
    case 4: CALL(UniformDouble, double, true); break;
    case 5: CALL(LogNormal, float, false, 0, 1); break;
    case 6: CALL(LongLong, Count, true); break;
    case 7: CALL(LogNormalDouble, double, false, 0, 1); break;
    }
  }
  curandDestroyGenerator(generator);
}

int main() {
  curandDirectionVectors32_t *shorts;
  curandDirectionVectors64_t *longs;
  if (curandGetDirectionVectors32(&shorts, CURAND_DIRECTION_VECTORS_32_JOEKUO6)) return 1;
  if (curandGetDirectionVectors64(&longs, CURAND_DIRECTION_VECTORS_64_JOEKUO6)) return 1;
  show(0, "shorts", true, 0, *shorts, 20000 * 32);
  show(0, "longs", true, 0, *longs, 20000 * 64);
  deviceApi<pseudorandom<curandState>>("xorwow");
  deviceApi<pseudorandom<curandStateMRG32k3a>>("mrg");
  deviceApi<pseudorandom<curandStatePhilox4_32_10_t>>("philox");
  deviceApi<quasirandom<curandStateSobol32, unsigned, false>>("sobol32", shorts);
  deviceApi<quasirandom<curandStateScrambledSobol64, Count, true>>("sobol64", longs);
  for (auto type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_QUASI_SOBOL32,
                    CURAND_RNG_QUASI_SOBOL64}) {
    for (int round = 0; round < 3; round++) hostApi(type, round);
  }
}
