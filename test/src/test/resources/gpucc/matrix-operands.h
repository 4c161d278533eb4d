// Fills the operands of a matrix builtin with small integers that depend only on their places in the registers.
#include <hip/hip_runtime.h>
#include <cstdio>

enum Element { f64, f32, xf32, i32, f16, bf16, fp8, bf8, i8, iu8, iu4 };
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
typedef unsigned long long Bits;

__host__ __device__ constexpr int width(Element e) { return e == f64 ? 64 : e <= i32 ? 32 : e <= bf16 ? 16 : e == iu4 ? 4 : 8; }

__device__ unsigned noise(int operand, int lane, int item) {
  Bits x = unsigned((operand * 64 + lane) * 64 + item + 1) * 2654435761u;
  return x * x >> 13 & 0xffff;
}

// A number from -3 to 3 as a float with so many bits of exponent and of fraction.
__device__ Bits floating(int value, int exponent, int fraction, int bias) {
  int size = value < 0 ? -value : value;
  return size ? Bits(value < 0) << (exponent + fraction) | Bits(bias + (size > 1)) << fraction | Bits(size == 3) << (fraction - 1) : 0;
}

__device__ Bits encode(Element e, int value) {
#ifdef __gfx942__
  const int more = 1;
#else
  const int more = 0;
#endif
  switch (e) {
    case f64: return floating(value, 11, 52, 1023);
    case f32: case xf32: return floating(value, 8, 23, 127);
    case f16: return floating(value, 5, 10, 15);
    case bf16: return floating(value, 8, 7, 127);
    case fp8: return floating(value, 4, 3, 7 + more);
    case bf8: return floating(value, 5, 2, 15 + more);
    default: return value & ((1ull << width(e)) - 1);
  }
}

__device__ __attribute__((noinline)) void fill(unsigned *words, int count, Element e, int operand) {
  int lane = threadIdx.x;
#ifdef __GFX11__
  if (operand < 2) lane %= 16;
#endif
  for (int i = 0; i < count; i++) words[i] = 0;
  for (int item = 0; item < count * 32 / width(e); item++) {
    // Operand 3 holds pairs of rising indices.
    Bits bits = operand == 3 ? 0xed9c84 >> noise(3, lane, item) % 6 * 4 & 15 : encode(e, noise(operand, lane, item) % 7 - 3);
    words[item * width(e) / 32] |= bits << item * width(e) % 32;
    if (e == f64) words[2 * item + 1] = bits >> 32;
  }
}

template <class T> __device__ T operand(Element e, int index) {
  unsigned words[sizeof(T) / 4];
  fill(words, sizeof(T) / 4, e, index);
  T value;
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

// gfx11 puts results of 16 bits in the half of each register that is given.
__device__ __attribute__((noinline)) void add(unsigned *sum, const void *result, int bytes, Element e, int half) {
  for (int item = 0; item < bytes * 8 / width(e); item++) {
#ifdef __GFX11__
    if (width(e) == 16 && item % 2 != half) continue;
#endif
    const char *at = (const char *)result + item * width(e) / 8;
    union { double d; float f; int i; _Float16 h; } u = {};
    __builtin_memcpy((char *)&u + 2 * (e == bf16), at, width(e) / 8);
    atomicAdd(sum, int(e == f64 ? u.d : e == i32 ? u.i : e == f16 ? double(u.h) : u.f) * noise(4, threadIdx.x, item));
  }
}

#define KERNEL(name, call, A, B, D, ofD, ofA, ofB, half) \
  __global__ void __launch_bounds__(64) name(unsigned *sum) { \
    DEVICE_ONLY(A a = operand<A>(ofA, 0); B b = operand<B>(ofB, 1); D c = operand<D>(ofD, 2); int k = operand<int>(iu4, 3); \
                D d = __builtin_amdgcn_##call; add(sum, &d, sizeof d, ofD, half);) }
#ifdef __HIP_DEVICE_COMPILE__
#define DEVICE_ONLY(...) __VA_ARGS__
#else
#define DEVICE_ONLY(...)
#endif

static void print(void (*kernel)(unsigned *), int lanes) {
  unsigned *sum;
  (void)hipMallocManaged(&sum, sizeof *sum);
  *sum = 0;
  kernel<<<1, lanes>>>(sum);
  if (hipDeviceSynchronize() == hipSuccess) printf("%08x\n", *sum);
}
