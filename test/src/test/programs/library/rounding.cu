// Arithmetic with a stated rounding against the host's rounding modes, and the packed-word intrinsics.
#include <cfenv>
#include <cmath>
#include <cstring>
#include <limits>
#include <random>

#include "check.h"

constexpr int COUNT = 2048, OPERATIONS = 6;

#define IN_MODE(m, p, fma, T)                                                                          \
  *out++ = __##p##add_##m(a, b), *out++ = __##p##mul_##m(a, b), *out++ = __##p##div_##m(a, b),         \
  *out++ = __##p##sqrt_##m(a), *out++ = __##fma##_##m(a, b, c), *out++ = __ll2##T##_##m(integer);
#define KERNEL(T, p, fma)                                                                              \
  __global__ void evaluate(const T *in, const long long *integers, T *out) {                           \
    const int i = blockIdx.x * blockDim.x + threadIdx.x;                                               \
    const T a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];                                       \
    const long long integer = integers[i];                                                             \
    out += 4 * OPERATIONS * i;                                                                         \
    IN_MODE(rn, p, fma, T) IN_MODE(rz, p, fma, T) IN_MODE(ru, p, fma, T) IN_MODE(rd, p, fma, T)        \
  }
KERNEL(float, f, fmaf)
KERNEL(double, d, fma)

template <class T> void test_rounding() {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0, -T(0), 1, -1, Limits::max(), -Limits::max(), Limits::denorm_min(), -Limits::min(), Limits::infinity(), 3};
  std::mt19937_64 random(8);
  T *in, *got;
  long long *integers;
  cudaMallocManaged(&in, 3 * COUNT * sizeof(T));
  cudaMallocManaged(&integers, COUNT * sizeof(long long));
  cudaMallocManaged(&got, 4 * OPERATIONS * COUNT * sizeof(T));
  for (int i = 0; i < COUNT; i++) {
    int range = i % 2 ? 4 : Limits::max_exponent + 16;
    for (int k = 0, digits = i; k < 3; k++, digits /= 10) {
      T any = std::ldexp(std::uniform_real_distribution<T>(-1, 1)(random), int(random() % (2 * range)) - range);
      in[3 * i + k] = i < 1000 ? special[digits % 10] : any;
    }
    if (i >= 1000 && i % 3 == 0) in[3 * i + 2] = -in[3 * i] * in[3 * i + 1];
    integers[i] = (long long)random() >> i % 50;
  }
  evaluate<<<COUNT / 64, 64>>>(in, integers, got);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < COUNT; i++) {
    for (int mode : {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}) {
      volatile T a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
      volatile long long integer = integers[i];
      fesetround(mode);
      volatile T results[OPERATIONS] = {a + b, a * b, a / b, std::sqrt(a), std::fma(a, b, c), (T)integer};
      fesetround(FE_TONEAREST);
      for (int k = 0; k < OPERATIONS; k++, got++) {
        T want = results[k];
        if (std::isnan(want) ? !std::isnan(*got) : memcmp(got, &want, sizeof want) != 0) {
          if (failures++ < 20) printf("operation %d, mode %x, of %a %a %a: %a, not %a\n", k, mode, a, b, c, *got, want);
        }
      }
    }
  }
}

__global__ void packed(unsigned a, unsigned b, unsigned *out) {
  const unsigned results[] = {__vadd4(a, b),     __vaddss4(a, b),  __vsubus2(a, b), __vabsdiffs4(a, b), __vavgs4(a, b),
                              __vcmplts4(a, b),  __vsetgeu2(a, b), __vsadu4(a, b),  __vabsss4(a),       __vimax3_s16x2_relu(a, b, a),
                              __fns(a, 8, 2),    __dp2a_hi(a, b, 1u), (unsigned)__float2int_rn(3e9f), __float2uint_rz(-5.0f)};
  memcpy(out, results, sizeof results);
}

int main() {
  test_rounding<float>();
  test_rounding<double>();
  unsigned *got;
  cudaMallocManaged(&got, 64);
  packed<<<1, 1>>>(0x807fffff, 0x80010002, got);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  const unsigned want[] = {0x0080ff01, 0x807fff01, 0x007efffd, 0x007e0103, 0x8040ff01, 0x0000ffff, 0x00010001, 0x7e + 0xff + 0xfd,
                           0x7f7f0101, 2,          9,          0xffff + 0x807f * 0x80 + 1, 0x7fffffff, 0};
  for (int i = 0; i < 14; i++) EXPECT(got[i] == want[i]);
  return finish();
}
