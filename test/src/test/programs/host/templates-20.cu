// C++20's templates across the boundary.
#include <concepts>
#include <cstdio>
#include <ranges>
#include <utility>
#include <vector>

template <class T> concept Wide = sizeof(T) >= 4;
template <class T> concept Widest = Wide<T> && sizeof(T) >= 8;

template <class T> __global__ void kind(T, int *out) { *out = 1; }
template <Wide T> __global__ void kind(T, int *out) { *out = 2; }
__global__ void kind(Widest auto, int *out) { *out = 3; }

template <int N> struct Text {
  char bytes[N];
  constexpr Text(const char (&text)[N]) { for (int i = 0; i < N; i++) bytes[i] = text[i]; }
};
struct Origin { short x; };
struct Shape : Origin { int sides[3]; float scale; bool isOpen; };

template <Text T> __global__ void letter(int i, int *out) { *out = T.bytes[i]; }
template <Shape S, double D> __global__ void measure(int *out) { *out = (S.x + S.sides[1] + S.sides[2] + S.isOpen) * S.scale * D; }
template <class F> __global__ void run(F f, int *out) { *out = f(2, 3L); }

int *out, wrong;
void expect(int line, int wanted) {
  if (cudaDeviceSynchronize() != cudaSuccess || *out != wanted) wrong++, printf("line %d: %d, not %d\n", line, *out, wanted);
}

template <std::integral T> void constrained(T bias, Wide auto... more) requires(sizeof...(more) > 0) {
  run<<<1, 1>>>([bias, ... twice = 2 * more] __device__<class A>(A a, Wide auto b) requires Wide<A> { return T(a + b + bias + (twice + ...)); }, out);
}

int total(std::ranges::range auto &&items) {
  int sum = 0;
  for (int item : items) sum += item;
  return sum;
}

int main() {
  cudaMallocManaged(&out, sizeof *out);
  kind<<<1, 1>>>('a', out), expect(__LINE__, 1);
  kind<<<1, 1>>>(1, out), expect(__LINE__, 2);
  kind<<<1, 1>>>(1.0, out), expect(__LINE__, 3);
  letter<"gpu"><<<1, 1>>>(1, out), expect(__LINE__, 'p');
  measure<Shape{{-1}, {0, 5}, 1.5f, false}, 2.0><<<1, 1>>>(out), expect(__LINE__, 12);
  measure<Shape{}, 0.0><<<1, 1>>>(out), expect(__LINE__, 0);
  constrained(short(10), 100, 1000L), expect(__LINE__, 2215);
  puts(wrong || total(std::vector{1, 2}) != 3 ? "FAIL" : "PASS");
}
