#include <type_traits>

enum class Axis { X, Y, Z };
namespace axes { using enum Axis; }
struct Named { using enum Axis; };
constexpr int stride(Axis axis) {
  switch (axis) {
    using enum Axis;
    case X: return 1;
    [[likely]] case Y: return (Y < Z) * 16;
    default: return 256;
  }
}
static_assert(stride(axes::Y) == 16 && stride(Named::Z) == 256);

namespace outer::inline inner::most { constexpr int depth = 3; }
static_assert(outer::most::depth == 3);

struct Flags {
  unsigned low : 3 = 5, high : 4 {9};
  int rest : 2;
};
static_assert(Flags{}.low == 5 && Flags{.low = 1}.high == 9);

constexpr int weighted() {
  int sum = 0, values[] = {3, 4, 5};
  for (int place = sum ? 0 : 1; int value : values) sum += place++ * value;
  return sum;
}
static_assert(weighted() == 26);

template <class T> struct Metres {
  template <class U> constexpr explicit(sizeof(U) > sizeof(T)) Metres(U) {}
  explicit(sizeof(T) > 4) operator T *() const;
};
static_assert(std::is_convertible_v<short, Metres<int>> && !std::is_convertible_v<long, Metres<int>>);
static_assert(std::is_constructible_v<Metres<int>, long>);
static_assert(std::is_convertible_v<Metres<int>, int *> && !std::is_convertible_v<Metres<long>, long *>);

static_assert(std::is_same_v<decltype(u8'a'), char8_t> && std::is_same_v<decltype(+u8'a'), int>);
static_assert(sizeof u8"\u00e9" == 3 && u8"\u00e9"[0] == 0xc3);

struct Declared { Declared() = default; int x; };
static_assert(!__is_aggregate(Declared));

__device__ constinit int counter = stride(Axis::Y);

__device__ int use() { return stride(Axis::X) + Flags().high + weighted(); }
