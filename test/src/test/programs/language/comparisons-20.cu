// <=>, defaulted comparisons, and those that are rewritten.
#include "same.h"
#include <array>
#include <compare>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>

template <class Order> HD int code(Order order) {
  int strength = std::is_same_v<Order, std::strong_ordering> + !std::is_same_v<Order, std::partial_ordering>;
  return 10 * strength + (order < 0 ? 1 : order == 0 ? 2 : 0 < order ? 3 : 4);
}
template <class A, class B> HD int all(const A &a, const B &b) {
  return code(a <=> b) << 6 | (a == b) << 5 | (a != b) << 4 | (a < b) << 3 | (a <= b) << 2 | (a > b) << 1 | (a >= b);
}

struct Base { int id; auto operator<=>(const Base &) const = default; };
struct Record : Base {
  int flags : 4;
  short cells[2];
  float score;
  auto operator<=>(const Record &) const = default;
};
struct Old {
  int value;
  HD bool operator==(const Old &other) const { return value == other.value; }
  HD bool operator<(const Old &other) const { return value < other.value; }
};
class Wrapped {
  Old old;
public:
  HD Wrapped(int value) : old{value} {}
  friend std::weak_ordering operator<=>(Wrapped, Wrapped) = default;
};
struct Undecided { Old old; auto operator<=>(const Undecided &) const = default; };
template <class T, class = void> constexpr bool isOrdered = false;
template <class T> constexpr bool isOrdered<T, decltype(void(std::declval<T>() < std::declval<T>()))> = true;

struct Late { int value; bool operator==(const Late &) const; bool operator!=(const Late &) const = default; };
inline bool Late::operator==(const Late &) const = default;

struct Fraction {
  int top, bottom;
  HD std::weak_ordering operator<=>(int whole) const { return top <=> whole * bottom; }
  HD bool operator==(int whole) const { return top == whole * bottom; }
};
struct Written { HD int operator<=>(int) const { return -1; } HD bool operator<(int) const { return false; } };
template <class T> struct Box {};
template <class T, class U> HD bool operator==(const Box<T> &, const U &) { return true; }
template <class T> HD bool operator==(const Box<T> &, const Box<T> &) { return false; }
struct Careless { int value; HD bool operator==(const Careless &other) { return value > other.value; } };
struct Number { HD operator long() const { return 4; } };
enum class Size : unsigned char { SMALL, LARGE = 200 };

struct Parts { std::array<int, 2> numbers; std::pair<char, double> pair; auto operator<=>(const Parts &) const = default; };

HD void compute(Notes &notes) {
  int zero = notes.count, cells[2];
  float nan = 0.0f / zero;
  NOTE(all(zero, 1)), NOTE(all(~0u, 1ul)), NOTE(all(nan, 1)), NOTE(all(-0.0, zero));
  NOTE(all(Size::LARGE, Size::SMALL)), NOTE(all(cells + 0, cells + 1)), NOTE(all(Number(), 4));
  NOTE(code(zero++ <=> 0)), NOTE(zero);

  Record a{{1}, 5, {3, 4}, 1};
  for (Record b : {a, {{2}}, {{1}, 4}, {{1}, 5, {4, 0}, nan}, {{1}, 5, {3, 4}, nan}}) NOTE(all(a, b));
  static_assert(Base{1} < Base{2} && Base{3} == Base{3});
  NOTE(all(Wrapped(1), Wrapped(2))), NOTE(all(Wrapped(3), 2)), NOTE(isOrdered<Undecided>), NOTE(isOrdered<Record>);
  NOTE(Undecided{1} == Undecided{1}), NOTE(Late{1} != Late{2});

  NOTE(all(Fraction{7, 2}, 3)), NOTE(all(3, Fraction{7, 2})), NOTE(all(3, Fraction{6, 2}));
  NOTE(Written() < 1), NOTE(Written() <= 1), NOTE(1 > Written());
  NOTE(1 == Box<int>()), NOTE(Box<int>() != Box<int>());
  Careless two{2}, one{1};
  NOTE(two == one);

  NOTE(all(Parts{{1, 2}, {'a', 1}}, Parts{{1, 2}, {'a', nan}})), NOTE(all(Parts{{1, 3}}, Parts{{1, 2}}));
  NOTE(all(std::tuple(1, 2.0), std::tuple(1, 3))), NOTE(all(std::pair(Old{2}, 1), std::pair(Old{1}, 1)));
  NOTE(all(std::optional(1), std::optional<long>())), NOTE(all(2, std::optional(1))), NOTE(all(std::optional(1), std::nullopt));
  using Either = std::variant<int, float>;
  NOTE(all(Either(1), Either(2))), NOTE(all(Either(0.0f), Either(2)));
  NOTE(all(std::string_view("ab"), std::string_view("b"))), NOTE(code(std::compare_three_way()(1, 2.0)));
}
