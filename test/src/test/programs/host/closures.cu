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

// Names that blocks hide, and lambdas inside extended lambdas.
void scopes(int given) {
  enum { UNNAMED = 6 };
  {
    using Cell = int;
    struct Pick { Cell value; __device__ int operator()(int) const { return value; } };
    expect(__LINE__, Pick{7}, [](int) { return 7; });
  }
  {
    using Cell = float;
    struct Pick { Cell value; __device__ int operator()(int i) const { return value * i; } };
    expect(__LINE__, Pick{2.5f}, [](int i) { return 2.5f * i; });
  }
  typedef int Row[LANES];
  Row row = {3, 1, 4, 1};
  auto &same = row;
  auto both = [=] __host__ __device__(int i) { return row[i] + same[i] + sizeof same; };
  row[0] = 9;
  expect(__LINE__, both, both);
  expect(__LINE__, both, [](int i) { return 2 * "\3\1\4\1"[i] + sizeof(Row); });
  namespace box = tools;
  using std::is_same;
  using std::beta;
  expect(__LINE__,
         [=] __device__(int i) mutable {
           auto implicit = [=] { return given; };
           auto listed = [given] { return given; };
           static_assert(is_same<decltype(given), int>::value);
           given += 100;
           return implicit() + listed() + given + box::triple(i) + UNNAMED;
         },
         [=](int i) { return 3 * given + 106 + 3 * i; });
}

// Functions that are defined outside their namespaces and classes see the names inside them.
struct Grid { void operator()(); };
namespace app {
constexpr int DOUBLED = 50;
void checkFree();
struct Grid {
  static constexpr int LANES = 60;
  void operator()();
  struct Cell {
    void check() { expect(__LINE__, [] __device__(int) { return LANES; }, [](int) { return 60; }); }
  };
};
}
void app::checkFree() { expect(__LINE__, [] __device__(int) { return DOUBLED; }, [](int) { return 50; }); }
void app::Grid::operator()() { expect(__LINE__, [] __device__(int) { return DOUBLED + LANES; }, [](int) { return 110; }); }

int main() {
  app::checkFree();
  app::Grid()();
  app::Grid::Cell().check();
  scopes(5);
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
