// <bit>, <numbers> and <span>, beside the host's.
#include "../language/same.h"
#include <array>
#include <bit>
#include <numbers>
#include <span>

template <class T> HD long long bitsOf(T x) {
  long long all = 0;
  for (int part : {std::popcount(x), std::countl_zero(x), std::countl_one(x), std::countr_zero(x), std::countr_one(x),
                   int(std::bit_width(x)), int(std::has_single_bit(x))})
    all = 131 * all + part;
  return all ^ std::rotl(x, 3) ^ 3 * std::rotr(x, -13) ^ 5 * std::rotl(x, 0) ^ 7 * std::bit_floor(x) ^ std::bit_ceil(T(x / 2));
}
template <class... T> HD long long hashOf(T... numbers) {
  unsigned long long all = 0;
  return ((all = 31 * all + std::bit_cast<unsigned long long>(double(numbers))), ...);
}
template <class T, size_t N> HD long long describe(std::span<T, N> view) {
  long long all = N + sizeof view + std::is_const_v<T>;
  for (auto element : view) all = 7 * all + int(element);
  return all;
}
HD int sum(std::span<const int> view) { return view.empty() ? 0 : view.front() + sum(view.subspan(1)); }

HD void compute(Notes &notes) {
  for (unsigned long x : {0ul, 1ul, 0x80ul, 0xf00ful, 0xc0000000ul, ~0ul, 0xf0ul << 56})
    NOTE(bitsOf<unsigned char>(x)), NOTE(bitsOf<unsigned short>(x)), NOTE(bitsOf<unsigned>(x)), NOTE(bitsOf(x));
  static_assert(std::bit_ceil(17u) == 32 && std::bit_cast<int>(1.0f) == 0x3f800000 && std::endian::native == std::endian::little);

  using namespace std::numbers;
  NOTE(hashOf(e, log2e, log10e, pi, inv_pi, inv_sqrtpi, ln2, ln10, sqrt2, sqrt3, inv_sqrt3, egamma, phi, pi_v<float>));

  int cells[] = {1, 2, 3, 4, 5};
  const std::array<int, 2> pair{6, 7};
  std::span all = cells;
  NOTE(describe(all)), NOTE(describe(std::span(pair))), NOTE(describe(std::span(cells, 2))), NOTE(describe(std::span(cells + 1, cells + 3)));
  NOTE(describe(all.first<2>())), NOTE(describe(all.last(2))), NOTE(describe(all.subspan<3>())), NOTE(describe(all.subspan(1, 2)));
  NOTE(describe(std::as_bytes(all.last<1>()))), NOTE(*all.rbegin()), NOTE(sum(all) + sum(pair) + sum(cells) + sum({}));
  NOTE(std::is_convertible_v<std::span<int>, std::span<int, 2>>), NOTE(std::is_constructible_v<std::span<int, 2>, std::span<int>>);
  NOTE(std::is_convertible_v<std::span<const int>, std::span<int>>), NOTE(std::is_trivially_copyable_v<std::span<int>>);
}
