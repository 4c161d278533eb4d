// What extended lambdas take from their functions is decided by real scopes and by the host compiler.
#include <array>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

template <class Body> __global__ void run(int *out, Body body) { *out = body(); }

int wrong;

template <class Body> void expect(int line, Body body, int wanted) {
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  run<<<1, 1>>>(out, body);
  if (cudaDeviceSynchronize() != cudaSuccess || *out != wanted) wrong++, printf("line %d: %d, not %d\n", line, *out, wanted);
}

template <class Body> void onBothSides(int line, Body body, int wanted) {
  expect(line, body, wanted);
  if (body() != wanted) wrong++, printf("line %d on the host: %d, not %d\n", line, body(), wanted);
}

typedef long Index;
enum class Mode : short { OFF, ON = -3 };
template <int N> struct Number { static constexpr int value = N; };
struct Pair {
  int a, b;
  using Wide = long;
  template <int I> __host__ __device__ int get() const { return I ? b : a; }
};

void constants(int late) {
  constexpr Index n = 3;
  const auto m = n + 1;
  const Index unknown = late;
  constexpr Mode mode = Mode::ON;
  constexpr float half = 0.5f;
  constexpr Pair pair{4, 5};
  static const int kept = 6;
  using Alias = Pair;
  onBothSides(__LINE__, [=] __host__ __device__ { return int(Number<n * m>::value + unknown + Number<int(mode)>::value + Number<kept>::value); }, 15 + late);
  onBothSides(__LINE__, [=] __host__ __device__ { Alias::Wide wide = pair.get<1>(); return int(wide + 4 * half); }, 7);
  onBothSides(__LINE__, [&] __host__ __device__(std::array<char, n> bytes = {}) { return int(sizeof bytes + unknown); }, 3 + late);
  // A constant needs no capture, also not by the lambda around this one.
  [] { expect(__LINE__, [] __device__ { return Number<n>::value; }, 3); }();
}

template <int... Values, class... Args> void packs(Args... args) {
  onBothSides(__LINE__, [=] __host__ __device__ { return int((0 + ... + (Values * args)) + 100 * sizeof...(args)); }, int((0 + ... + (Values * args)) + 100 * sizeof...(Args)));
  expect(__LINE__, [args...] __device__ { return int((0 + ... + sizeof(Args)) + (0 + ... + args)); }, int((0 + ... + sizeof(args)) + (0 + ... + args)));
}

class Account {
  int secret = 7;
  static constexpr float RATE = 2;

 public:
  void check(std::ostream &) const;
  static void checkStatic() { onBothSides(__LINE__, [] __host__ __device__ { return int(RATE); }, 2); }

  void overloaded(int) {
    struct Op { __device__ int operator()() const { return 1; } };
    expect(__LINE__, Op{}, 1);
  }
  void overloaded(float) {
    struct Op { __device__ int operator()() const { return 2 * RATE; } };
    expect(__LINE__, Op{}, 4);
  }
};

void Account::check(std::ostream &) const {
  onBothSides(__LINE__, [*this] __host__ __device__ { return int(secret * RATE); }, 14);
  struct Op { int value; __device__ int operator()() const { return value; } };
  expect(__LINE__, Op{secret}, 7);
}

template <class T> struct Runner {
  Runner() {
    struct Op { __device__ int operator()() const { return sizeof(T); } };
    expect(__LINE__, Op{}, sizeof(T));
  }
  template <int N> void branch();
};

template <class T> template <int N> void Runner<T>::branch() {
  if constexpr (N > 1) {
    struct Op { __device__ int operator()() const { return N; } };
    expect(__LINE__, Op{}, N);
  } else {
    struct Op { __device__ int operator()() const { return -N; } };
    expect(__LINE__, Op{}, -N);
  }
  struct Op { __device__ int operator()() const { return 7; } };
  expect(__LINE__, Op{}, 7);
}

// The grammar reads neither the literal nor the type, and still finds the scopes and the launch.
void unreadable(int *out) {
  using namespace std::chrono_literals;
  int shadowed = 1;
  for (int shadowed = int((1h).count()) + 7; shadowed < 9; shadowed++) expect(__LINE__, [=] __device__ { return shadowed; }, 8);
  __complex__ double z = (run<<<1, 1>>>(out, [=] __device__ { return shadowed + 1; }), 0);
  wrong += cudaDeviceSynchronize() != cudaSuccess || *out != 2 || __real__ z != 0;
  try {
    throw 5;
  } catch (int thrown) {
    expect(__LINE__, [=] __device__ { return thrown; }, 5);
  }
}

int main() {
  constants(20);
  packs<2, 3>(1.5, 'a');
  packs<>();
  Account account;
  account.check(std::cout);
  Account::checkStatic();
  account.overloaded(1);
  account.overloaded(1.0f);
  Runner<short>().branch<1>();
  Runner<long>().branch<2>();
  [] {
    struct InLambda { __device__ int operator()() const { return 9; } };
    expect(__LINE__, InLambda{}, 9);
  }();
  int *out;
  cudaMallocManaged(&out, sizeof *out);
  unreadable(out);
  auto typed = [] __device__() -> int { return 1; };
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(typed)));
  static_assert(!__nv_is_extended_host_device_lambda_closure_type(decltype(typed)) && !__nv_is_extended_device_lambda_closure_type(Pair));
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
