// Matrices of each PTX type as bits on the host, with seeded values whose sums are exact.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>

enum Type { F16, BF16, TF32, F32, F64, E4M3, E5M2, S8, U8, S4, U4, B1, S32 };

__host__ __device__ constexpr int bits_of(Type type) {
  constexpr int bits[] = {16, 16, 32, 32, 64, 8, 8, 8, 8, 4, 4, 1, 32};
  return bits[type];
}

inline std::mt19937_64 rng(16);

inline uint64_t get(const void *memory, size_t index, Type type) {
  const int bits = bits_of(type);
  uint64_t word = 0;
  memcpy(&word, (const char *)memory + index * bits / 8, (bits + 7) / 8);
  return bits == 64 ? word : word >> index * bits % 8 & ((1ull << bits) - 1);
}

inline void put(void *memory, size_t index, Type type, uint64_t value) {
  const int bits = bits_of(type), shift = index * bits % 8;
  char *place = (char *)memory + index * bits / 8;
  if (bits >= 8) memcpy(place, &value, bits / 8);
  else *place = (*place & ~(((1 << bits) - 1) << shift)) | value << shift;
}

inline double small_float(uint64_t bits, int exponent_bits, int fraction_bits) {
  const int fraction = bits & ((1 << fraction_bits) - 1), exponent = bits >> fraction_bits & ((1 << exponent_bits) - 1);
  const int bias = (1 << (exponent_bits - 1)) - 1;
  const double sign = bits >> (exponent_bits + fraction_bits) & 1 ? -1 : 1;
  if (exponent == 2 * bias + 1 && (exponent_bits > 4 || fraction == 7)) return fraction ? NAN : sign * INFINITY;
  return sign * ldexp(exponent ? fraction + (1 << fraction_bits) : fraction, (exponent ? exponent : 1) - bias - fraction_bits);
}

inline double value_of(uint64_t bits, Type type) {
  double wide;
  switch (type) {
  case F16: return small_float(bits, 5, 10);
  case BF16: return small_float(bits, 8, 7);
  case TF32: return small_float(bits >> 13, 8, 10);
  case F32: return small_float(bits, 8, 23);
  case E4M3: return small_float(bits, 4, 3);
  case E5M2: return small_float(bits, 5, 2);
  case F64: return memcpy(&wide, &bits, 8), wide;
  case S8: case S4: case S32: return (int64_t)bits << (64 - bits_of(type)) >> (64 - bits_of(type));
  default: return bits;
  }
}

// Any integer, or a float that is a small multiple of a half. TF32 has noise in the bits that do not count.
inline uint64_t draw(Type type) {
  const int bits = bits_of(type);
  if (type >= S8) return rng() >> (64 - bits);
  const double wanted = (int(rng() % 13) - 6) / 2.0;
  const float single = wanted;
  uint64_t word = 0;
  if (type == F64) memcpy(&word, &wanted, 8);
  else memcpy(&word, &single, 4);
  if (type == F16) return __half_as_ushort(__float2half(single));
  if (type == BF16) return word >> 16;
  if (type == TF32) return word | rng() % (1 << 13);
  if (bits == 8)
    for (word = 0; value_of(word, type) != wanted;) word++;
  return word;
}

inline void fill(void *memory, size_t count, Type type) {
  for (size_t i = 0; i < count; i++) put(memory, i, type, draw(type));
}

// What a sum of this type holds of an exact one.
inline double fitted(double sum, Type type, bool saturates) {
  if (type != S32) return sum;
  return saturates ? fmax(fmin(sum, INT32_MAX), INT32_MIN) : (int32_t)(int64_t)sum;
}

inline int errors;

inline void expect(double got, double wanted, const char *what, int warp, int row, int column) {
  if (got == wanted || (got != got && wanted != wanted) || errors++ >= 20) return;
  printf("%s, warp %d: (%d, %d) is %.17g, not %.17g\n", what, warp, row, column, got, wanted);
}

template <class T> T *managed(size_t count) {
  T *memory = nullptr;
  cudaMallocManaged(&memory, count * sizeof(T));
  return (T *)memset((void *)memory, 0, count * sizeof(T));
}

inline int verdict() {
  if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess) errors++;
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
