// Variadic kernels and helpers, fold expressions, index sequences, a hand-made tuple and if constexpr.
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

template <class... Ts> struct Tuple {};
template <class T, class... Rest> struct Tuple<T, Rest...> {
  T head;
  Tuple<Rest...> tail;
};

template <size_t I, class T, class... Rest> __device__ auto get(const Tuple<T, Rest...>& t) {
  if constexpr (I == 0) return t.head;
  else return get<I - 1>(t.tail);
}

// A pointer stands for an array and anything else for itself.
template <class T> __device__ auto element(T v, int i) {
  if constexpr (std::is_pointer_v<T>) return v[i];
  else if constexpr (std::is_same_v<T, bool>) return v ? i : -i;
  else return v;
}

template <class... Ts> __device__ auto subtract_left(Ts... v) { return (... - v); }
template <class... Ts> __device__ auto subtract_right(Ts... v) { return (v - ...); }
template <class... Ts> __device__ bool all_positive(Ts... v) { return (true && ... && (v > 0)); }

template <class T> __device__ T largest(T v) { return v; }
template <class T, class... Rest> __device__ auto largest(T v, Rest... rest) {
  auto other = largest(rest...);
  return v > other ? v : other;
}

template <int... Coefficients> __device__ long long horner(int x) {
  long long acc = 0;
  ((acc = acc * x + Coefficients), ...);
  return acc;
}

template <class... Ts, size_t... I> __device__ double weighted(const Tuple<Ts...>& t, int i, std::index_sequence<I...>) {
  return (0.0 + ... + (double(I + 1) * element(get<I>(t), i)));
}

constexpr int kResults = 7;

template <class Packed, class... Args> __global__ void evaluate(double (*out)[kResults], Packed packed, Args... args) {
  const int i = threadIdx.x;
  out[i][0] = subtract_left(element(args, i)...);
  out[i][1] = subtract_right(element(args, i)...);
  out[i][2] = all_positive(element(args, i)...) + 2 * all_positive();
  out[i][3] = largest(element(args, i)...);
  out[i][4] = sizeof...(Args) * 100 + (sizeof(Args) + ...);
  out[i][5] = horner<3, 0, -5, 7>(i);
  out[i][6] = weighted(packed, i, std::make_index_sequence<3>{});
}

template <class Kernel, class... Args> void launch(Kernel kernel, int threads, Args&&... args) {
  kernel<<<1, threads>>>(std::forward<Args>(args)...);
  CHECK(cudaGetLastError());
}

int main() {
  const int n = 70;
  float floats[n], *d_floats;
  double out[n][kResults], (*d_out)[kResults];
  for (int i = 0; i < n; ++i) floats[i] = 1.5f * (i * 13 % 50) - 20;
  CHECK(cudaMalloc(&d_floats, sizeof floats));
  CHECK(cudaMalloc(&d_out, sizeof out));
  CHECK(cudaMemcpy(d_floats, floats, sizeof floats, cudaMemcpyHostToDevice));
  using Packed = Tuple<short, float*, bool>;
  const Packed packed = {-9, {d_floats, {false, {}}}};

  int errors = 0;
  auto compare = [&](auto expected) {
    CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; ++i) {
      double want[kResults] = {0, 0, 0, 0, 0, 3.0 * i * i * i - 5 * i + 7, -9 + 2.0 * floats[i] - 3 * i};
      expected(i, floats[i], want);
      for (int k = 0; k < kResults; ++k)
        if (out[i][k] != want[k] && errors++ < 5) printf("out[%d][%d] = %g, expected %g\n", i, k, out[i][k], want[k]);
    }
  };

  evaluate<<<1, n>>>(d_out, packed, 'A' - 40, d_floats, true, 2.25);
  compare([](int i, double f, double* w) {
    w[0] = 25 - f - i - 2.25, w[1] = 25 - f + i - 2.25, w[2] = 2 + (f > 0 && i > 0);
    w[3] = fmax(25, fmax(f, i)), w[4] = 400 + 4 + 8 + 1 + 8;
  });
  launch(evaluate<Packed, float*>, n, d_out, packed, d_floats);
  compare([](int, double f, double* w) { w[0] = w[1] = w[3] = f, w[2] = 2 + (f > 0), w[4] = 108; });
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
