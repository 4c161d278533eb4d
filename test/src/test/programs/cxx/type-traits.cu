// SFINAE, partial specialisation, tag dispatch, and <type_traits>, <limits> and <utility> in device code.
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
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

template <class T> __device__ std::enable_if_t<std::is_integral<T>::value, T> halve(T v) { return v >> 1; }
template <class T, std::enable_if_t<std::is_floating_point_v<T>, int> = 0> __device__ T halve(T v) { return v / 2; }

template <class T, class = void> struct HasWeight : std::false_type {};
template <class T> struct HasWeight<T, std::void_t<decltype(std::declval<const T&>().weight())>> : std::true_type {};
struct Crate { int kilos; __device__ int weight() const { return kilos * 3; } };
struct Idea { int kilos; };
template <class T> __device__ int weigh(const T& v, std::true_type) { return v.weight(); }
template <class T> __device__ int weigh(const T&, std::false_type) { return -1; }

template <class T> __device__ auto last(const T& v, int) -> decltype(v.w) { return v.w; }
template <class T> __device__ auto last(const T& v, long) -> decltype(v.y) { return v.y; }

template <class T> struct Code { static constexpr int value = 1; };
template <class T> struct Code<T*> { static constexpr int value = 10 * Code<T>::value + 2; };
template <class T> struct Code<const T> { static constexpr int value = 10 * Code<T>::value + 3; };
template <class A, class B> struct Code<std::pair<A, B>> { static constexpr int value = Code<A>::value + Code<B>::value; };
template <class A> struct Code<std::pair<A, A>> { static constexpr int value = -Code<A>::value; };

template <unsigned N, bool Odd = N % 2> struct Power {
  template <class T> static __device__ T of(T x) { return Power<N / 2>::of(x * x); }
};
template <unsigned N> struct Power<N, true> {
  template <class T> static __device__ T of(T x) { return x * Power<N - 1>::of(x); }
};
template <> struct Power<0, false> {
  template <class T> static __device__ T of(T) { return 1; }
};

template <class To, class From> __device__ To saturate(From v) {
  using Wide = std::conditional_t<std::is_floating_point_v<From>, double, long long>;
  const Wide low = std::numeric_limits<To>::lowest(), high = std::numeric_limits<To>::max();
  return static_cast<To>(v < low ? low : v > high ? high : v);
}

__device__ int category(int&) { return 1; }
__device__ int category(const int&) { return 2; }
__device__ int category(int&&) { return 3; }
template <class T> __device__ int relay(T&& v) { return category(std::forward<T>(v)) * 10 + std::is_reference<T>::value; }

constexpr int kResults = 14;

__global__ void evaluate(double* results) {
  int i = int(threadIdx.x) - 20;
  double* out = results + threadIdx.x * kResults;
  *out++ = halve(i);
  *out++ = halve(float(i));
  *out++ = weigh(Crate{i}, HasWeight<Crate>{}) + weigh(Idea{i}, HasWeight<Idea>{});
  *out++ = last(make_int4(0, 1, 2, i), 0) + last(make_float2(9, 0.5f), 0);
  *out++ = Code<const int* const*>::value;
  *out++ = Code<std::pair<int*, char>>::value * Code<std::pair<int*, int*>>::value;
  *out++ = Power<7>::of(double(i));
  *out++ = saturate<signed char>(i * 9);
  *out++ = saturate<unsigned short>(i * 2000.5f);
  *out++ = std::make_unsigned_t<decltype(i)>(i);
  *out++ = i < 0 ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::infinity();
  *out++ = relay(i) * 10000 + relay(std::as_const(i)) * 100 + relay(std::move(i));
  std::pair<int, float> p = std::make_pair(i, 0.25f);
  *out++ = p.first + std::get<1>(p);
  *out++ = sizeof(std::common_type_t<char, short>) + std::extent_v<int[5][7], 1> + std::is_signed_v<char>;
}

int main() {
  const int n = 64;
  double out[n][kResults], *d_out;
  CHECK(cudaMalloc(&d_out, sizeof out));
  evaluate<<<1, n>>>(d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
  int errors = 0;
  for (int t = 0; t < n; ++t) {
    const double i = t - 20;
    const double want[kResults] = {floor(i / 2), i / 2, 3 * i - 1, i + 0.5, 13232, 13 * -12, i * i * i * i * i * i * i,
                                   fmin(127, fmax(-128, 9 * i)), floor(fmin(65535, fmax(0, i * 2000.5))),
                                   i < 0 ? i + 4294967296.0 : i, i < 0 ? FLT_EPSILON : HUGE_VAL, 112130, i + 0.25,
                                   11 + (CHAR_MIN < 0)};
    for (int k = 0; k < kResults; ++k)
      if (out[t][k] != want[k] && errors++ < 8) printf("thread %d, result %d: %g, expected %g\n", t, k, out[t][k], want[k]);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
