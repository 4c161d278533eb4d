// What gpucc's small headers lack comes from the host's own library.
#include "../language/same.h"
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

struct Mixed { std::vector<int> onHost; int count; };
HD long long digest(const std::array<int, 20> &all) {
  return std::accumulate(all.begin(), all.end(), 0ull, [](auto sum, int x) { return 31 * sum + x; });
}

HD void compute(Notes &notes) {
  std::array<int, 20> a;
  std::minstd_rand random(7 + notes.count);
  std::generate(a.begin(), a.end(), [&] { return random() % 50; });
  std::rotate(a.begin(), a.begin() + 7, a.end());
  NOTE(digest(a));
  std::nth_element(a.begin(), a.begin() + 5, a.end());
  NOTE(a[5]);
  std::make_heap(a.begin(), a.end());
  NOTE(digest(a));
  std::sort(a.begin(), a.end(), std::greater<>());
  std::stable_sort(a.begin(), a.end(), [](int x, int y) { return x % 3 < y % 3; });
  std::next_permutation(a.begin() + 10, a.end());
  std::copy_backward(a.begin(), a.begin() + 5, a.begin() + 7);
  std::inclusive_scan(a.begin(), a.end(), a.begin());
  NOTE(digest(a)), NOTE(a.at(notes.count)), NOTE(std::gcd(a[3], a[4])), NOTE(std::equal(a.begin(), a.end(), a.begin()));
  NOTE(std::uniform_int_distribution<int>(0, 99)(random));

  NOTE(std::hash<int>()(4)), NOTE(sizeof(std::pointer_traits<short *>::element_type));
  NOTE((std::bitset<70>(a[0]) << 40).count());
  NOTE(std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::seconds(a[1])).count());
  NOTE(std::bind(std::minus<>(), std::placeholders::_1, 3)(10));
  NOTE(std::apply([](int x, double y, char z, int) { return x + y + z; }, std::tuple_cat(std::tuple(1, 2.0), std::pair('a', 0))));
  std::variant<int, float> either = 2.5f;
  NOTE(std::visit([](auto x) { return int(2 * x); }, either)), NOTE(std::optional(3).value());
  NOTE(std::string_view("hello world").find("wor")), NOTE(std::norm(std::complex<float>(3, 4))), NOTE(std::max(std::sqrt(4.0), 1.0));

  std::allocator<long> allocator;
  long *cells = allocator.allocate(3);
  std::uninitialized_fill_n(cells, 3, 5);
  NOTE(cells[2]), NOTE(sizeof(Mixed));
  allocator.deallocate(cells, 3);
}
