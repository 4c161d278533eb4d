// std::optional and ratio, complex functions beyond the elementary ones, and rarer overloads.
#include <algorithm>
#include <complex>
#include <cstddef>
#include <functional>
#include <optional>
#include <ratio>
#include <tuple>

#include "check.h"

using Complex = std::complex<double>;
__host__ __device__ bool near(Complex z, Complex w) { return std::abs(z - w) < 1e-6; }
__host__ __device__ std::optional<short> half(int n) {
  if (n % 2) return std::nullopt;
  return n / 2;
}
struct Box {
  int size;
  __host__ __device__ int twice() const { return 2 * size; }
};

struct MoveOnly {
  int value;
  __host__ __device__ MoveOnly(int value) : value(value) {}
  MoveOnly(MoveOnly &&) = default;
  MoveOnly &operator=(MoveOnly &&) = default;
};
class Hidden {
  Hidden() {}
  Hidden(const Hidden &);
  ~Hidden() {}
};
__managed__ struct { int value; } unnamed = {3};

__host__ __device__ int checks(int one) {
  std::pair<MoveOnly, long> widened(std::pair<MoveOnly, int>(one, 2));
  std::tuple<MoveOnly, double> moved(std::tuple<MoveOnly, int>(5, 2));
  moved = std::move(widened);
  MoveOnly *listed = new MoveOnly[2]{{one}, {unnamed.value}};
  CHECK(std::get<0>(moved).value == 1 && listed[1].value == 3);
  delete[] listed;
  CHECK(!std::is_default_constructible_v<Hidden> && !std::is_copy_constructible_v<Hidden> && !std::is_destructible_v<Hidden>);
  CHECK(std::is_destructible_v<int &> && std::is_destructible_v<Box[2]> && !std::is_destructible_v<Box[]>);

  CHECK(!half(one) && half(4 * one) == 2 && half(one).value_or(7) == 7 && half(one) < half(2) && half(one) == std::nullopt);
  std::optional<Box> box;
  box = Box{one};
  CHECK(box->size == 1 && box.emplace(Box{4}).twice() == 8 && box.value().size == 4 && sizeof box == 8);
  box = {};
  CHECK(!box.has_value() && *std::make_optional(one) == 1);
  static_assert(std::is_same_v<std::ratio_add<std::ratio<1, 2>, std::ratio<2, -6>>, std::ratio<1, 6>>);
  static_assert(std::ratio_divide<std::kilo, std::milli>::num == 1000000 && std::ratio_less_v<std::milli, std::centi>);

  for (Complex z : {Complex(0.5 * one, 0.25), Complex(-2, one), Complex(-0.3, -3), Complex(4, -0.5)}) {
    CHECK(near(std::sin(std::asin(z)), z) && near(std::cos(std::acos(z)), z) && near(std::tan(std::atan(z)), z));
    CHECK(near(std::sinh(std::asinh(z)), z) && near(std::cosh(std::acosh(z)), z) && near(std::tanh(std::atanh(z)), z));
    CHECK(std::acosh(z).real() > 0 && std::acos(z).real() > 0 && std::abs(std::asin(z).real()) < 1.571 && std::proj(z) == z);
  }
  std::complex<float> narrow(3 * one, 4);
  CHECK(near(std::pow(narrow, 0.5), {2, 1}) && near(std::pow(2, Complex(3)), 8) && std::pow(narrow, 2).imag() > 23.9f);
  CHECK(near(std::pow(Complex(3, 4), 0.5), {2, 1}) && near(std::pow(Complex(3, 4), Complex(2)), {-7, 24}));
  CHECK(std::real(one) == 1 && std::imag(2.f) == 0 && std::norm(3) == 9 && std::conj(2.0).real() == 2);
  CHECK(std::abs(std::hypot(one, 2, 2.0) - 3) < 1e-12);

  CHECK(std::max({one, 5, 3}, std::greater<>()) == 1 && std::min({one, 5, 3}, std::greater<>()) == 5);
  CHECK(std::minmax({3, one, 5}) == std::pair(1, 5) && std::minmax(one, 2, std::greater<>()).first == 2);
  CHECK(std::mem_fn(&Box::twice)(Box{one}) == 2 && std::not_fn(std::less<>())(2, one));
  std::byte bits{3};
  CHECK(std::to_integer<int>(bits <<= one) == 6);
  return 0;
}

int main() { return report(); }
