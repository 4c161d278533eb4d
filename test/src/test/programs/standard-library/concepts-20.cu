// The standard concepts, beside the host's.
#include "../language/same.h"
#include <compare>
#include <concepts>
#include <initializer_list>

struct Base { int id; auto operator<=>(const Base &) const = default; };
struct Derived : Base { Derived(Derived &&); };
struct Hidden : private Base { explicit operator bool() const; bool operator()(int, int) const; };
struct Throws { ~Throws() noexcept(false); };

template <class T> HD int answers() {
  int all = 0;
  for (bool holds : {std::same_as<T, int>, std::derived_from<T, Base>, std::convertible_to<T, bool>, std::integral<T>,
                     std::signed_integral<T>, std::unsigned_integral<T>, std::floating_point<T>, std::destructible<T>,
                     std::constructible_from<T, int>, std::default_initializable<T>, std::move_constructible<T>,
                     std::copy_constructible<T>, std::equality_comparable<T>, std::totally_ordered<T>,
                     std::invocable<T, int, char>, std::predicate<T, int, int>, std::strict_weak_order<T, int, long>})
    all = 2 * all + holds;
  return all;
}
template <class T> HD int closest(T) { return 0; }
HD int closest(std::integral auto) { return 1; }
HD int closest(std::unsigned_integral auto) { return 2; }

HD void compute(Notes &notes) {
  NOTE(answers<int>()), NOTE(answers<const bool>()), NOTE(answers<float>()), NOTE(answers<int &>()), NOTE(answers<int[2]>());
  NOTE(answers<Base>()), NOTE(answers<Derived>()), NOTE(answers<Hidden>()), NOTE(answers<Throws>());
  NOTE(answers<void>()), NOTE(answers<void (*)(int, int)>());
  NOTE(closest(1.0)), NOTE(closest(1)), NOTE(closest(1u));
}
