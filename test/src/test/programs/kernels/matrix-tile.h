// The product of 16x16 tiles of halves on each family's matrix instruction, or on shuffles where there is none.
#pragma once
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
constexpr int WAVE = 64, INPUTS = 4, ROW_STEP = 1;
#elif defined(__GFX11__)
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
constexpr int WAVE = 32, INPUTS = 16, ROW_STEP = 2;
#elif defined(__gfx1200__) || defined(__gfx1201__)
#define MULTIPLY __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
constexpr int WAVE = 32, INPUTS = 8, ROW_STEP = 1;
#elif defined(__GFX8__) || defined(__GFX9__)
constexpr int WAVE = 64, INPUTS = 16, ROW_STEP = 1;
#else
constexpr int WAVE = 32, INPUTS = 16, ROW_STEP = 1;
#endif
constexpr int OUTPUTS = 256 / WAVE;

// A lane holds part of a row of A or of a column of B, and part of a column of the sums: that of its line.
typedef _Float16 Factor __attribute__((ext_vector_type(INPUTS), aligned(INPUTS == 4 ? 8 : 16)));
typedef float Sums __attribute__((ext_vector_type(OUTPUTS)));
typedef _Float16 Half8 __attribute__((ext_vector_type(8)));

__device__ inline int line() { return threadIdx.x % 16; }
__device__ inline int part() { return threadIdx.x % WAVE / 16; }
__device__ inline int rowOfSum(int i) { return (ROW_STEP == 1 ? part() * OUTPUTS : part()) + i * ROW_STEP; }

// From 16 lines of 16 halves that are `stride` apart.
__device__ inline Factor loadFactor(const _Float16 *tile, int stride) {
  return *reinterpret_cast<const Factor *>(tile + line() * stride + part() * INPUTS % 16);
}

__device__ inline Sums multiply(Factor a, Factor b, Sums c) {
#ifdef MULTIPLY
  return MULTIPLY(a, b, c);
#else
  for (int i = 0; i < OUTPUTS; i++)
    for (int k = 0; k < 16; k++) c[i] += __shfl(float(a[k]), rowOfSum(i)) * float(b[k]);
  return c;
#endif
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}

// Eighths from -1 to 1, and their bits as halves.
static float eighths(std::vector<unsigned short> &halves) {
  static unsigned seed = 1;
  int n = int(((seed = seed * 1664525u + 1013904223u) >> 8) % 17) - 8, exponent;
  float fraction = std::frexp(std::abs(n) / 8.0f, &exponent);
  halves.push_back(n == 0 ? 0 : (n < 0) << 15 | (exponent + 14) << 10 | int(fraction * 2048 - 1024));
  return n / 8.0f;
}

static int waveSize() {
  int lanes;
  TRY(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  return lanes;
}
