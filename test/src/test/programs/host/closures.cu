// Extended lambdas and local classes that take types, constants and members from host functions.
#include <cmath>
#include <cstdio>
#include <type_traits>
#include <vector>

template <class Body> __global__ void run(int *out, Body body) { out[threadIdx.x] = body(int(threadIdx.x)); }

constexpr int LANES = 4;
const int DOUBLED = LANES * 2;
int hidden = 1000;
int wrong;

template <class Body, class Expected> void expect(int line, Body body, Expected expected) {
  int *out, got[LANES];
  cudaMalloc(&out, sizeof got);
  run<<<1, LANES>>>(out, body);
  if (cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess) wrong++;
  for (int i = 0; i < LANES; i++)
    if (got[i] != int(expected(i))) wrong++, printf("line %d, lane %d: %d, not %d\n", line, i, got[i], int(expected(i)));
}

namespace tools {
__device__ int triple(int x) { return 3 * x; }
}

struct Base {
  int inherited = 5;
};

template <class T> struct Scaler : Base {
  typedef short Narrow;
  static constexpr int STEP = 7;
  T factor;
  __host__ __device__ int scaled(int x) const { return x * factor; }
  static __host__ __device__ int negated(int x) { return -x; }
  void check();
};

template <class T> void Scaler<T>::check() {
  expect(__LINE__, [*this] __device__(int i) { return scaled(i) + negated(STEP) + Narrow(65536 + inherited) + this->factor; },
         [&](int i) { return i * factor - 7 + 5 + factor; });
}

template <int N, class T> void fromTemplate(T bias) {
  expect(__LINE__, [=] __device__(int i) { T table[N] = {bias}; return int(sizeof table) + table[i % N]; },
         [=](int i) { return N * sizeof(T) + (i % N ? 0 : bias); });
}

void constantsAndShadowing(int parameter) {
  using namespace tools;
  constexpr int size = DOUBLED + 1;
  const unsigned width = size * 2;
  const int late = parameter + 1;
  const float half = 0.5f;
  std::vector<int> notCaptured(3);
  int hidden = 2;
  using Small = unsigned char;
  expect(__LINE__,
         [=] __device__(auto i) -> int {
           int notCaptured[width] = {late};
           return triple(i) + sizeof notCaptured / sizeof(int) + notCaptured[0] + hidden * half + Small(257);
         },
         [=](int i) { return 3 * i + 18 + parameter + 1 + 1 + 1; });
  auto counter = [count = parameter] __host__ __device__(int i) mutable { return count += i; };
  counter(10);
  expect(__LINE__, counter, [=](int i) { return parameter + 10 + i; });
}

int main() {
  wrong += std::fabs(std::beta(1.0, 2.0) - 0.5) > 1e-9;  // The rewriter drops this when it is unused.
  Scaler<char> scaler;
  scaler.factor = 3;
  scaler.check();
  fromTemplate<2>(short(9));
  fromTemplate<3>(9LL);
  constantsAndShadowing(20);

  constexpr int count = 3;
  typedef short Element;
  struct Local {
    Element values[count];
    __device__ int operator()(int i) const { return values[i % count] + threadIdx.y; }
  };
  expect(__LINE__, Local{{4, 5, 6}}, [](int i) { return 4 + i % 3; });
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
