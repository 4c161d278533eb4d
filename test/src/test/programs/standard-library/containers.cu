// Pairs, tuples, arrays, algorithms and complex numbers behave, and are laid out, as on the host.
#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "check.h"

struct Nothing {};

template <class Tuple, class Member> __host__ __device__ long offset(Tuple &whole, Member &part) {
  return (char *)&part - (char *)&whole;
}
template <size_t... I> __host__ __device__ size_t digits(std::index_sequence<I...>) {
  size_t number = 0;
  ((number = number * 10 + I), ...);
  return number;
}
__host__ __device__ bool near(std::complex<double> z, double re, double im) { return std::abs(z - std::complex<double>(re, im)) < 1e-9; }

__host__ __device__ int checks(int one) {
  std::pair p{one, 2.5f};
  auto [a, b] = p;
  CHECK(a == 1 && b == 2.5f && p < std::make_pair(1, 3.0f) && p != std::pair<int, float>() && std::get<1>(p) == 2.5f);
  CHECK(std::exchange(a, 7) == 1 && a == 7 && digits(std::make_index_sequence<7>()) == 123456);

  std::tuple<char, double, Nothing, short> t('a', one, Nothing(), 3);
  CHECK(sizeof t == 24 && offset(t, std::get<3>(t)) == 0 && offset(t, std::get<1>(t)) == 8 && offset(t, std::get<0>(t)) == 16);
  CHECK(std::get<short>(t) == 3 && std::tuple_size_v<const decltype(t)> == 4);
  int x = 0;
  float y = 0;
  std::tie(x, y) = p;
  std::tie(std::ignore, y) = std::make_tuple(5, y * 2);
  CHECK(x == 1 && y == 5 && std::make_tuple(x, y) < std::make_tuple(1L, 6) && std::tie(x, y) == std::tuple(1, 5.0));
  auto joined = std::tuple_cat(std::make_tuple(std::ref(x)), p, std::array<int, 2>{8, 9});
  std::get<0>(joined) += 10;
  CHECK(x == 11 && std::apply([](auto... v) { return (v + ...); }, joined) == 31.5f);

  std::array<int, 7> values{5, one, 4, 9, 2, 6, 4};
  CHECK(*std::max_element(values.begin(), values.end()) == 9 && std::count(values.begin(), values.end(), 4) == 2);
  std::sort(values.begin(), values.end());
  CHECK(values == std::array{1, 2, 4, 4, 5, 6, 9} && *values.rbegin() == 9 && values.at(1) == 2 && sizeof(std::array<int, 0>) == 1);
  CHECK(std::lower_bound(values.begin(), values.end(), 4) - values.data() == 2);
  CHECK(std::upper_bound(values.begin(), values.end(), 4) - values.data() == 4);
  std::reverse(values.begin(), values.end());
  CHECK(std::accumulate(values.begin(), values.end(), 1, std::multiplies<>()) == 8640 && values.front() == 9);
  int plain[3];
  std::iota(std::begin(plain), std::end(plain), one);
  CHECK(std::size(plain) == 3 && std::inner_product(plain, plain + 3, plain, 0) == 14 && std::gcd(-12, 18 * one) == 6);
  CHECK(std::min({3, one, 2}) == 1 && std::max(one, 4, std::greater<int>()) == 1 && std::clamp(9, one, 5) == 5);
  CHECK(std::invoke(&std::pair<int, float>::first, p) == 1 && std::negate<int>()(one) == -1 && std::lcm(4, 6) == 12);

  std::complex<double> z(3 * one, 4), w = std::complex<float>(1, -2);
  CHECK(near(z * w, 11, -2) && near(z / w, -1, 2) && near(1.0 - z, -2, -4) && std::abs(z) == 5 && std::norm(w) == 5);
  CHECK(near(std::sqrt(z), 2, 1) && near(std::sqrt(-z), 1, -2) && near(std::exp(std::log(z)), 3, 4) && near(std::pow(z, 2), -7, 24));
  CHECK(near(std::sin(w), 3.165778513216, -1.959601041422) && near(std::tan(w), 0.033812826080, -1.014793616147));
  return 0;
}

int main() { return report(); }
