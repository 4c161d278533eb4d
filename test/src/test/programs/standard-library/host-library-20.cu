// The parts of C++20's library that come from the host's own headers.
#include "../language/same.h"
#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <numeric>
#include <ranges>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

constexpr int viaVector() {
  std::vector<int> all{3, 1, 2};
  all.push_back(9);
  std::sort(all.begin(), all.end());
  return all[1] + all.back();
}
struct Point { int x; float y; auto operator<=>(const Point &) const = default; };

HD void compute(Notes &notes) {
  auto a = std::to_array({4, 1, 3, notes.count});
  std::ranges::sort(a);
  NOTE(a[1]), NOTE(std::ssize(a)), NOTE(std::midpoint(a[0], a[3])), NOTE(std::cmp_less(-1, 1u));
  for (int x : std::span(a).subspan(1) | std::views::reverse | std::views::transform([](int x) { return x * x; })) NOTE(x);
  for (int x : std::views::iota(0, 9) | std::views::filter([](int x) { return x % 4 == 0; })) NOTE(x);
  NOTE(std::regular<Point>), NOTE(std::three_way_comparable<Point, std::weak_ordering>), NOTE(std::common_with<int, long>);
  NOTE(Point{1, 2} < Point{1, 3}), NOTE(std::pair(1, Point{2}) >= std::pair(1, Point{3})), NOTE(std::tuple(1, 2) < std::tuple(1, 3));
  constexpr int known = viaVector();
  NOTE(known);
}
