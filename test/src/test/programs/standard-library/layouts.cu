// The bundled standard types lay out as the host's do, also as bases whose tail padding is reused.
// The host compiler's layouts are checked against the device's, so a difference is a compile error.
#include <array>
#include <complex>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

struct Empty {};
struct Odd { Odd() {} int a; char b; };
template <class Base> struct After : Base { char next; };
template <class Member> struct Beside { [[no_unique_address]] Member member; char next; };

template <class... Types> __global__ void sizes(size_t *out, After<Types> *..., Beside<Types> *...) {
  *out = (0 + ... + (sizeof(After<Types>) + sizeof(Beside<Types>)));
}

template <class... Types> bool agree() {
  size_t *out;
  cudaMallocManaged(&out, sizeof *out);
  sizes<Types...><<<1, 1>>>(out, (After<Types> *)nullptr..., (Beside<Types> *)nullptr...);
  return cudaDeviceSynchronize() == cudaSuccess && *out == (0 + ... + (sizeof(After<Types>) + sizeof(Beside<Types>)));
}

int main() {
  using namespace std;
  bool ok = agree<pair<int, char>, pair<Empty, long>, pair<char, Odd>, tuple<char, int>, tuple<int, char>, tuple<Empty, int>, tuple<Odd>,
                  tuple<char, Odd>, tuple<Empty, Empty>, tuple<>, array<int, 0>, array<Odd, 2>, complex<float>, string_view>() &&
            agree<optional<int>, optional<Odd>, optional<Empty>, variant<int, float>, variant<Odd, char>, variant<monostate>, variant<long, Empty>,
                  reference_wrapper<int>, less<int>, std::vector<int>, std::string, std::unique_ptr<int>>();
  puts(ok ? "PASS" : "FAIL");
}
