// Questions that both sides must answer alike, since layouts and overloads can hang on them.
#include <cstdio>
#include <type_traits>

namespace geo {
struct Point {};
struct Mesh;
}
template <class T, class = void> struct HasArea : std::false_type {};
template <class T> struct HasArea<T, std::void_t<decltype(area(T()))>> : std::true_type {};
template <class T, class = void> struct HasFaces : std::false_type {};
template <class T> struct HasFaces<T, std::void_t<typename T::Faces>> : std::true_type {};
struct Early { char area[1 + HasArea<geo::Point>::value], faces[1 + HasFaces<geo::Mesh>::value]; };
namespace geo {
__host__ __device__ int area(Point) { return 0; }
struct Mesh { using Faces = int; };
}

template <class T> __host__ __device__ auto open(T &t, char) -> decltype(t.secret);
class Vault {
  int secret = 4;
  friend __host__ __device__ int open(Vault &);
  template <class T> friend __host__ __device__ auto peek(T &t, int) -> decltype(t.secret);
};
template <class T> __host__ __device__ int open(T &, long) { return 2; }
template <class T> __host__ __device__ auto peek(T &t, int) -> decltype(t.secret) { return t.secret; }
template <class T> __host__ __device__ auto peek(T &t, short) -> decltype(t.secret) { return 0; }

constexpr long double third = 1.0L / 3;
constexpr unsigned long long exact[] = {(unsigned long long)(0.7L * 1e19L), (unsigned long long)(third * 0x1.8p63L),
                                        (unsigned long long)(long double)18446744073709551557ull, 1.0L + 0x1p-63L > 1, 1.0L + 0x1p-64L > 1};
constexpr float narrowed = 1.0L + 0x1p-24L + 0x1p-60L;

constexpr int features = 0
#if __has_builtin(__builtin_addressof) && __has_builtin(__is_same)
    + 1
#endif
#if __has_attribute(cleanup) && __has_cpp_attribute(gnu::aligned)
    + 2
#endif
#if __has_attribute(ext_vector_type) || __has_builtin(__builtin_nothing)
    + 4
#endif
    ;

template <class Key> struct Traits { typedef unsigned char T; template <int N> static constexpr int f(int) { return N; } };
template <> struct Traits<char> { static constexpr int T = 50, f = 1; };

__host__ __device__ void answer(unsigned long long *out, const int *in) {
  Vault vault;
  *out++ = sizeof(Early), *out++ = open(vault, 'c'), *out++ = peek(vault, short(0)), *out++ = features, *out++ = narrowed > 1;
  constexpr auto a = exact[0], b = exact[1], c = exact[2], d = exact[3], e = exact[4];
  *out++ = a, *out++ = b, *out++ = c, *out++ = d, *out++ = e;
  *out++ = 2 * (Traits<int>::T) - 1 + (Traits<char>::T) * in[0], *out++ = (Traits<int>::T)(in)[0];
  *out++ = Traits<int>::f < 2 > (0), *out++ = Traits<char>::f < 2 > (0);
}

__global__ void onDevice(unsigned long long *out, const int *in) { answer(out, in); }

int main() {
  unsigned long long *device, host[14];
  int *in, wrong = 0;
  cudaMallocManaged(&device, sizeof host);
  cudaMallocManaged(&in, sizeof *in);
  *in = 300;
  onDevice<<<1, 1>>>(device, in);
  cudaDeviceSynchronize();
  answer(host, in);
  for (int i = 0; i < 14; i++)
    if (device[i] != host[i]) wrong++, printf("answer %d: %llu, not %llu\n", i, device[i], host[i]);
  puts(wrong ? "FAIL" : "PASS");
}
