// Kernels instantiated on std types, aliases, nested and file-local types, which both sides must name alike.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

namespace {
struct Pixel {
  std::uint8_t r, g, b;
  bool operator==(const Pixel& o) const { return r == o.r && g == o.g && b == o.b; }
};
}
namespace net {
template <class T> struct Packet {
  enum class Kind : std::int16_t { Data = -3, Ack = 900 };
};
}

template <class T> __global__ void gather(const T* in, T* out, std::size_t n) {
  if (threadIdx.x < n) out[threadIdx.x] = in[threadIdx.x * 7 % n];
}

template <class T, std::size_t N, class Op> __global__ void fold(std::array<T, N> values, Op op, T* out) {
  T acc = values[threadIdx.x % N];
  for (const T& v : values) acc = op(acc, v);
  out[threadIdx.x] = acc;
}

// long and long long have the same size but are different types, and so are the three chars.
template <class T> struct Id;
template <> struct Id<long> : std::integral_constant<int, 1> {};
template <> struct Id<long long> : std::integral_constant<int, 2> {};
template <> struct Id<char> : std::integral_constant<int, 3> {};
template <> struct Id<signed char> : std::integral_constant<int, 4> {};
template <> struct Id<unsigned char> : std::integral_constant<int, 5> {};
template <class T, auto Tag> __global__ void identify(int* out) { *out = *out * 100 + Id<T>::value * 10 + sizeof(Tag); }

const std::size_t n = 50;
int errors = 0;

template <class T> T* managed(std::size_t count) {
  T* p;
  CHECK(cudaMallocManaged(&p, count * sizeof(T)));
  return p;
}

template <class Make> void test_gather(const char* name, Make make) {
  using T = decltype(make(0));
  T *in = managed<T>(n), *out = managed<T>(n);
  for (std::size_t i = 0; i < n; ++i) in[i] = make(i), out[i] = make(1);
  gather<T><<<1, 64>>>(in, out, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  for (std::size_t i = 0; i < n; ++i)
    if (!(out[i] == make(i * 7 % n)) && errors++ < 5) printf("%s: element %zu is wrong\n", name, i);
}

int main() {
  using Word = std::uint32_t;  // a name that exists only inside main
  typedef std::array<std::int16_t, 3> Triple;
  using Kind = net::Packet<std::pair<Word, Triple>>::Kind;
  test_gather("uint32_t", [](int i) { return Word(i * 2654435761u); });
  test_gather("byte", [](int i) { return std::byte(i * 5); });
  test_gather("array", [](short i) { return Triple{i, short(-i), short(i * i)}; });
  test_gather("nested array", [](int i) { return std::array<std::array<double, 2>, 2>{{{i * 0.5, 1}, {2, -1.0 * i}}}; });
  test_gather("file-local", [](std::uint8_t i) { return Pixel{i, std::uint8_t(~i), std::uint8_t(i * 3)}; });
  test_gather("nested enum", [](int i) { return i % 3 ? Kind::Data : Kind::Ack; });

  auto* words = managed<Word>(n);
  auto* sizes = managed<std::ptrdiff_t>(n);
  const std::array<Word, 3> masks = {0xF0000001u, 0x0FF0u, 0x333u};
  const std::array<std::ptrdiff_t, 4> factors = {-3, 5, 70000, 11};
  fold<<<1, n>>>(masks, std::bit_xor<Word>(), words);
  fold<<<1, n>>>(factors, std::multiplies<>(), sizes);

  int* trace = managed<int>(2);
  CHECK(cudaMemset(trace, 0, 2 * sizeof(int)));
  identify<std::int64_t, 'x'><<<1, 1>>>(trace);
  identify<long long, Kind::Data><<<1, 1>>>(trace);
  identify<char, -1><<<1, 1>>>(trace);
  identify<std::int8_t, sizeof(Triple)><<<1, 1>>>(trace + 1);
  identify<std::uint8_t, true><<<1, 1>>>(trace + 1);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  for (std::size_t i = 0; i < n; ++i)
    errors += words[i] != (masks[i % 3] ^ 0xF0000CC2u) || sizes[i] != factors[i % 4] * -11550000;
  if (trace[0] != 112234 || trace[1] != 4851) printf("launched %d and %d\n", trace[0], trace[1]), ++errors;
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
