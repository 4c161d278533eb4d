// Deduction, specialization, substitution failure and packs.
#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

template <class T> constexpr int shape(T) { return 1; }
template <class T> constexpr int shape(T *) { return 2; }
template <class T> constexpr int shape(const T *) { return 3; }
template <class A, class B> constexpr int shape(std::pair<A, B>) { return 4; }
template <class A> constexpr int shape(std::pair<A, A>) { return 5; }
template <> constexpr int shape(char) { return 6; }
constexpr int shape(long) { return 7; }

template <class T, int N> constexpr int length(T (&)[N]) { return N; }
template <class T> struct Box { T value; using type = T; };
struct Boxed : Box<short> {};
template <class T> constexpr int inside(const Box<T> &) { return sizeof(T); }
template <class T> constexpr T larger(T a, T b) { return a < b ? b : a; }
template <class T> constexpr int declaredFirst(T, int = 2);
template <class U> constexpr int declaredFirst(U a, int b) { return a * b; }

template <class T, class = void> struct HasType : std::false_type {};
template <class T> struct HasType<T, std::void_t<typename T::type>> : std::true_type {};
template <class T> struct HasValue {
  template <class U> static char test(decltype(&U::value));
  template <class U> static long test(...);
  static constexpr bool result = sizeof(test<T>(nullptr)) == 1;
};
template <int N, std::enable_if_t<(N > 0), int> = 0> constexpr int sign() { return 1; }
template <int N, std::enable_if_t<(N <= 0), int> = 0> constexpr int sign() { return -1; }
template <class T> constexpr auto sum(T a, T b) -> decltype(a + b) { return a + b; }
constexpr int sum(...) { return -1; }

template <int N> struct Factorial { enum { value = N * Factorial<N - 1>::value }; };
template <> struct Factorial<0> { enum { value = 1 }; };
template <class T> struct Arity;
template <class R, class... A> struct Arity<R (*)(A...)> { static const int value = sizeof...(A); };
template <class R, class C, class... A> struct Arity<R (C::*)(A...) const> { static const int value = -int(sizeof...(A)); };
template <class T> constexpr int kRank = 0;
template <class T, std::size_t N> constexpr int kRank<T[N]> = 1 + kRank<T>;
template <template <class> class Holder, class T> using Applied = Holder<T>;
template <class T> struct Rebind;
template <template <class...> class H, class... T> struct Rebind<H<T...>> { using type = H<T *...>; };
template <auto V> constexpr auto kTwice = V + V;
template <int (*F)(long)> constexpr int through() { return F(0); }

template <class... T> constexpr int sizes() { return (0 + ... + sizeof(T)); }
template <class... T> constexpr int subtract(T... v) { return (v - ... - 100); }
template <class T> constexpr int depth(T) { return 1; }
template <class T, class... R> constexpr int depth(T, R... rest) { return 1 + depth(rest...); }
template <std::size_t... I> constexpr int digits(std::index_sequence<I...>) {
  int result = 0;
  int unused[] = {0, (result = result * 10 + int(I) + 1)...};
  return result;
}
template <class... T> constexpr int nested(T... v) { return subtract(depth(v...) * v...); }
template <class... B> struct All : B... { constexpr All(B... b) : B(b)... {} using B::operator()...; };

template <class T, int N = 2> struct Vector {
  T cells[N];
  constexpr T sum() const;
  template <class U> constexpr U as() const;
  struct Inner;
  static const int kCount;
  template <class U> struct Other { static constexpr int value = sizeof(U) * N; };
  friend constexpr bool operator==(Vector a, Vector b) { return a.sum() == b.sum(); }
};
template <class U, int M> constexpr U Vector<U, M>::sum() const { U s = 0; for (U c : cells) s += c; return s; }
template <class T, int N> template <class V> constexpr V Vector<T, N>::as() const { return V(sum()); }
template <class T, int N> struct Vector<T, N>::Inner { T twice[2 * N]; };
template <class T, int N> const int Vector<T, N>::kCount = N;
template <> constexpr char Vector<char>::sum() const { return 'c'; }

constexpr int helper() { return 1; }
template <class T> struct Parent { static constexpr int helper() { return 2; } };
template <class T> struct Child : Parent<T> { static constexpr int value = helper() * 10 + Parent<T>::helper(); };
template <class T> constexpr auto pick(T v) { if constexpr (std::is_pointer_v<T>) return *v; else return v + 0.5; }
template <class T> struct Wrapper { T value; constexpr Wrapper(T v) : value(v) {} };
Wrapper(const char *) -> Wrapper<const void *>;

__device__ void check() {
  constexpr int numbers[3] = {};
  static_assert(shape(1) == 1 && shape((int *)0) == 2 && shape("") == 3 && shape('a') == 6 && shape(1L) == 7);
  static_assert(shape(std::pair<int, char>()) == 4 && shape(std::make_pair(1, 2)) == 5 && shape<>(1L) == 1);
  static_assert(length(numbers) == 3 && inside(Boxed()) == 2 && larger<double>(1, 2.5f) == 2.5 && declaredFirst(4) == 8);
  static_assert(HasType<Boxed>::value && !HasType<int>() && HasValue<Boxed>::result && !HasValue<int>::result);
  static_assert(sign<3>() == 1 && sign<0>() == -1 && sum(1, 2) == 3 && sum(Boxed(), Boxed()) == -1);
  static_assert(Factorial<5>::value == 120 && Arity<void (*)(int, char)>::value == 2 && kRank<int[2][3]> == 2);
  static_assert(std::is_same_v<Applied<Box, int>, Box<int>> && kTwice<21> == 42 && through<shape>() == 7);
  static_assert(std::is_same_v<Rebind<std::tuple<int, char>>::type, std::tuple<int *, char *>>);
  static_assert(sizes<>() == 0 && sizes<char, long>() == 9 && subtract(1, 2) == 99 && depth(1, 'a', 2.0) == 3);
  static_assert(digits(std::make_index_sequence<4>()) == 1234 && nested(1, 2) == 98);
  constexpr Vector<int> vector = {{3, 4}};
  static_assert(vector.sum() == 7 && vector.as<double>() == 7.0 && vector == Vector<int>{7} && Vector<char>().sum() == 'c');
  static_assert(sizeof(Vector<int, 3>::Inner) == 24 && Vector<int, 5>::kCount == 5 && Vector<int>::Other<long>::value == 16);
  static_assert(Child<int>::value == 12 && pick(1) == 1.5 && pick("a") == 'a');
  constexpr All both([](int) { return 1; }, [](const char *) { return 2; });
  static_assert(both(0) == 1 && both("") == 2);
  auto lambda = [](int, int) { return 0; };
  static_assert(Arity<decltype(&decltype(lambda)::operator())>::value == -2);
  static_assert(std::is_same_v<decltype(Wrapper(1.0)), Wrapper<double>> && std::is_same_v<decltype(Wrapper{""}), Wrapper<const void *>>);
  constexpr std::tuple tuple(1, 'b', 2.5);
  constexpr std::array array = {1, 2, 3};
  static_assert(std::get<1>(tuple) == 'b' && std::get<double>(tuple) == 2.5 && array.size() == 3 && array[2] == 3);
  static_assert(std::apply([](auto... v) { return (v + ...); }, tuple) == 101.5);
  auto [first, second, third] = tuple;
  static_assert(std::is_same_v<decltype(second), char>);
}

template <class> struct Nest { template <class> struct Egg { static constexpr int kSize = 1; }; };
template <class T> template <class U> struct Nest<T>::Egg<U *> { static constexpr int kSize = 2; };
template <> template <class> struct Nest<char>::Egg { static constexpr int kSize = 3; };
static_assert(Nest<int>::Egg<int *>::kSize == 2 && Nest<char>::Egg<int>::kSize == 3 && Nest<char>::Egg<int *>::kSize == 3);
constexpr int copiesByName(int x) {
  decltype(auto) braced{x};
  decltype(auto) direct(x);
  return braced++, direct++, x;
}
static_assert(copiesByName(1) == 1);

namespace members_in_guides {
template <bool> struct If {};
template <> struct If<true> { using type = int; };
template <class T, int N = 0> struct Holder {
  using Value = T;
  template <class U> using IfSmall = typename If<sizeof(U) <= sizeof(T)>::type;
  static constexpr int limit = 2 * sizeof(T);
  template <class U> static constexpr bool fits() { return sizeof(U) == limit; }
  template <class U, IfSmall<U> = 0> Holder(const Value &, U);
  template <class U, typename If<fits<U>()>::type = 0> Holder(Value *, U, int);
};
__global__ void deduce() {
  static_assert(__is_same(decltype(Holder(1, 'c')), Holder<int>));
  static_assert(__is_same(decltype(Holder((short *)0, 1, 1)), Holder<short>));
}
}

namespace ordering_with_defaults {
template <class A, class B = int, class C = int> struct Three {};
template <class T> struct Count;
template <template <class> class X, class A> struct Count<X<A>> { static const int value = 1; };
template <template <class, class, class> class X, class A, class B, class C> struct Count<X<A, B, C>> { static const int value = 3; };
template <class A> struct One {};
static_assert(Count<Three<char>>::value == 3 && Count<One<char>>::value == 1);
}

namespace comparison_among_arguments {
template <int> struct num {};
template <class T, T V> struct Constant { static const T value = V; };
template <class A, class B> struct Less : Constant<bool, A::num < B::num> {};
template <int N> struct Ratio { static const int num = N; };
static_assert(Less<Ratio<1>, Ratio<2>>::value && !Less<Ratio<2>, Ratio<2>>::value);
}

namespace specialized_around_inline {
inline namespace version {
template <class T> struct Trait { static const int value = 0; };
template <class T> constexpr int variable = 0;
template <class T> constexpr int function(T) { return 0; }
template <class T> constexpr int all = Trait<T>::value + variable<T>;
template <class T> constexpr int call() { return function(T()); }
}
template <class T> struct Trait<T *> { static const int value = 1; };
template <> struct Trait<char> { static const int value = 2; };
template <> constexpr int variable<char> = 20;
template <> constexpr int function(char) { return 3; }
static_assert(version::all<int *> == 1 && version::all<char> == 22 && version::call<char>() == 3);
}
