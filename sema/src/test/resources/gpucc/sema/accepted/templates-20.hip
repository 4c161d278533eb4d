// Concepts, abbreviated templates, lambda templates and template arguments of class type.
template <class A, class B> constexpr bool isSame = __is_same(A, B);
template <class A, class B> concept Same = isSame<A, B> && isSame<B, A>;
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Class = __is_class(T);
template <class T> concept SmallClass = Small<T> && Class<T>;
template <class T> concept Either = Small<T> || Class<T>;
template <class T> concept Nested = requires { typename T::type; } && Small<typename T::type>;
template <class T> concept Adds = requires(T a, const T b) {
  a + b;
  { a += b } noexcept -> Same<T &>;
  requires !Class<T>;
};
template <class... T> concept AllSmall = (Small<T> && ...);

struct Tiny { using type = char; };
struct Big { using type = long; long a; Big() = delete; };
static_assert(Same<int, int> && !Same<int, long> && Nested<Tiny> && !Nested<Big> && !Nested<int>);
static_assert(Adds<int> && !Adds<Tiny> && !Adds<void *> && AllSmall<> && !AllSmall<int, long>);
template <class T> concept Makes = requires { T(); };
static_assert(Makes<Tiny> && !Makes<Big>);

// Subsumption goes through concepts, conjunctions and disjunctions.
constexpr int rank(auto) { return 0; }
constexpr int rank(Either auto) { return 1; }
template <Small T> constexpr int rank(T) { return 2; }
template <class T> requires SmallClass<T> constexpr int rank(T);
template <class U> requires SmallClass<U> constexpr int rank(U) { return 3; }
struct Large { long a; };
static_assert(rank(1L) == 0 && rank(Large{}) == 1 && rank(1) == 2 && rank(Tiny{}) == 3);

// Atoms that only read alike are not the same.
template <class T> requires(sizeof(T) == 4) constexpr int twin(T) { return 1; }
template <class T> requires(sizeof(T) == 4) && true constexpr int twin(T) { return 2; }
template <class T> concept CallsTwin = requires(T t) { twin(t); };
static_assert(!CallsTwin<int>);

template <class T> struct Store { static constexpr int value = 0; };
template <Small T> struct Store<T> { static constexpr int value = 1; };
template <SmallClass T> struct Store<T> { static constexpr int value = 2; };
static_assert(Store<long>::value == 0 && Store<int>::value == 1 && Store<Tiny>::value == 2);
template <class T> constexpr int width = 0;
template <Small T> constexpr int width<T> = 1;
static_assert(width<long> == 0 && width<int> == 1);
template <Small T> struct OnlySmall;
template <class T> concept Fits = requires { typename OnlySmall<T>; };
static_assert(Fits<int> && !Fits<long>);

template <class T> struct Cell {
  T value;
  constexpr int get() const { return 0; }
  constexpr int get() const requires Small<T>;
  constexpr int get() const requires SmallClass<T> { return 2; }
  constexpr int add(Small auto more) const;
  ~Cell() requires Small<T> = default;
  constexpr ~Cell() {}
  friend constexpr int peek(Cell) requires Class<T> { return 5; }
};
template <class T> constexpr int Cell<T>::get() const requires Small<T> { return 1; }
template <class T> constexpr int Cell<T>::add(Small auto more) const { return value + more; }
static_assert(Cell<int>{}.get() == 1 && Cell<Tiny>{}.get() == 2 && Cell<int>{1}.add('\2') == 3 && peek(Cell<Tiny>{}) == 5);
static_assert(__is_trivially_destructible(Cell<int>) && !__is_trivially_destructible(Cell<long>));

template <Small auto N> constexpr int size() { return 1; }
template <auto N> requires(sizeof N > 4) constexpr int size() { return 2; }
static_assert(size<1>() == 1 && size<1L>() == 2);
template <class T, Same<T>... Rest> constexpr int count(T, Rest...) { return sizeof...(Rest); }
constexpr int count(...) { return -1; }
static_assert(count(1, 2, 3) == 2 && count(1, 2L) == -1);

struct Extent { int rows, columns; };
template <Extent E> struct Grid { static constexpr const Extent *where = &E; int cells[E.rows][E.columns]; };
template <Extent E> constexpr int rowsOf(const Grid<E> &) { return E.rows; }
constexpr Extent wide{2, 3};
static_assert(isSame<Grid<wide>, Grid<Extent{2, 3}>> && !isSame<Grid<wide>, Grid<Extent{3, 2}>>);
static_assert(rowsOf(Grid<wide>{}) == 2 && Grid<wide>::where->columns == 3);
template <auto V> constexpr auto valueOf = V;
static_assert(valueOf<wide>.rows == 2 && valueOf<0.5f> == 0.5f);
template <double> struct Real;
static_assert(!isSame<Real<0.0>, Real<-0.0>> && isSame<Real<0.5>, Real<1.0 / 2>>);

template <class T> struct Interval { T low, high; };
template <class T, int N> struct Row { T items[N]; };
template <class A, class B> struct Two { A a; B b; int c; };
template <class T> using Span = Interval<T>;
static_assert(isSame<decltype(Interval{1.0, 2.0}), Interval<double>> && isSame<decltype(Row{{1, 2, 3}}), Row<int, 3>>);
static_assert(isSame<decltype(Two{.a = 'a', .b = 1L}), Two<char, long>> && isSame<decltype(Span{1, 2}), Interval<int>>);

__device__ void lambdas() {
  constexpr auto first = []<class T, int N>(const T (&items)[N]) { return items[0] + N; };
  static_assert(first("ab") == 'a' + 3);
  auto small = []<Small T>(T, auto) { return 1; };
  static_assert(!requires { typename Tiny::type; requires Class<int>; });
  small(1, 2L);
  using Empty = decltype([] { return 4; });
  static_assert(Empty()() == 4);
  Small auto n = 1;
  const Class auto &tiny = Tiny{};
}
