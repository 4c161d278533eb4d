// Declarations and launches in shapes that the host rewriter must get right without types.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <memory>

__device__ int total;
static __managed__ int first = 3, second[2] = {4, 5};
namespace nested {
__managed__ long counted;
}

#define DEFINE_ADDER(name, amount) __global__ void name() { atomicAdd(&total, amount); }
DEFINE_ADDER(addOne, 1)
#define LAUNCH(kernel, ...) kernel<<<1, 1>>>(__VA_ARGS__)

__global__ void unnamed(int, const float *, unsigned long, int (*)[2], int last = 10) { total += last; }
extern "C" __global__ void plainName(void) { total += 100; }
static __global__ void overloaded(int x) { total += x; }
static __global__ void overloaded(float x) { total -= int(x); }

namespace nested {
template <int A, class B = int> struct Value { static constexpr int value = A; };
template <class V, class... Rest> __global__ void sum(Rest... rest) { total += (V::value + ... + rest); }
__global__ void berühreVerwaltete() { counted = first + second[1]; }
}  // namespace nested

// Host code must get the standard library's template, though this one fits better.
__device__ void swap(int &a, int &b) { a = b = threadIdx.x; }
using std::swap;

__host__ int side() { return 1; }
__device__ int side() { return 2; }
__device__ __noinline__ auto deviceOnly(int x) { return x + __popc(threadIdx.x); }

struct Counter {
  int &target;
  __device__ Counter(int &to) : target{to} { target += threadIdx.x; }
  __device__ Counter(int &to, int more);
  __device__ ~Counter() { __threadfence(); }
};
__device__ Counter::Counter(int &to, int more) : target(to) { target += more + blockIdx.x; }

__global__ void useDeviceOnly() { Counter counter(total, deviceOnly(side())); }

struct Launcher {
  void (*kernels[2])();
};

int expectTotal(int line, int wanted) {
  int got = -1, zero = 0;
  (void)hipMemcpyFromSymbol(&got, HIP_SYMBOL(total), sizeof got);
  (void)hipMemcpyToSymbol(HIP_SYMBOL(total), &zero, sizeof zero);
  if (got != wanted) printf("line %d: %d, not %d\n", line, got, wanted);
  return got != wanted;
}

// A launch from an initialiser needs the kernel to be registered before it.
int early = (addOne<<<1, 2>>>(), 0);

int main() {
  int wrong = expectTotal(__LINE__, 2);
  LAUNCH(unnamed, 1, nullptr, 2, nullptr);
  if (wrong == 0) ::plainName << <dim3(1), {1, 1}>> > ();
  else overloaded<<<1, 1>>>(1);
  wrong += expectTotal(__LINE__, 110);

  overloaded<<<1, 1>>>(7), overloaded<<<1, 1>>>(2.0f);
  nested::sum<nested::Value<(4 > 3) + 1, nested::Value<1>>><<<1, nested::Value<1>::value>>>(char(10), 20L);
  wrong += expectTotal(__LINE__, 37);

  auto launcher = std::make_shared<Launcher>(Launcher{{addOne, useDeviceOnly}});
  for (int i = 0; i < 2; i++) launcher->kernels[i]<<<1, 1>>>();
  (*launcher->kernels[0])<<<1, 8 >> 1>>>();
  wrong += expectTotal(__LINE__, 1 + 2 + 4) + (side() != 1);

  int low = 2, high = 1;
  swap(low, high);
  wrong += low != 1;

  second[1] += first;
  hipLaunchKernelGGL(nested::berühreVerwaltete, 1, 1, 0, 0);
  wrong += hipDeviceSynchronize() != hipSuccess || nested::counted != 11 || sizeof second != 2 * sizeof(int);
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
