// The finer points of substitution failure and of ordering, which detection idioms rely on.
template <int N> constexpr int nonZero(char (*)[N]) { return 1; }
template <int N> constexpr int nonZero(...) { return 0; }
template <class T> constexpr auto hasValue(int) -> decltype(T::member, 1) { return 1; }
template <class T> constexpr int hasValue(...) { return 0; }
template <class T> constexpr int namesValue(decltype(T::member) *) { return 1; }
template <class T> constexpr int namesValue(...) { return 0; }
struct WithType { typedef int member; void run(); };
struct Inherits : WithType {};
template <class U, U> struct Exactly;
template <class T> constexpr int declaresRun(Exactly<void (T::*)(), &T::run> *) { return 1; }
template <class T> constexpr int declaresRun(...) { return 0; }

template <class T> struct Strict { typedef typename T::type type; };
template <class T> typename Strict<T>::type neverSubstituted(void *, T);
constexpr int neverSubstituted(double, int) { return 2; }
template <class T> constexpr auto countDown(T) { return 0; }
template <class T> constexpr auto countDown(T *p) -> decltype(countDown(*p)) { return 1; }

template <int N> struct Int {};
template <class A, class B> struct Opposite;
template <int N> struct Opposite<Int<N>, Int<-N>> { enum { value = 1 }; };
template <int N, int M> struct Opposite<Int<N>, Int<M>> { enum { value = 0 }; };
__device__ short narrow(int, char);
template <auto> struct ResultSize;
template <class R, class... A, R (*F)(A...)> struct ResultSize<F> { enum { value = sizeof(R) }; };
template <class... U> constexpr int constness(U &...) { return 0; }
template <class... U> constexpr int constness(const U &...) { return 1; }
template <class T, class = void> struct Defaulted {};
template <template <class...> class C, class T> constexpr int element(C<T>) { return sizeof(T); }
constexpr int fits(const int (&)[2]) { return 2; }
constexpr int fits(const int (&)[3]) { return 3; }

template <class T> struct View {
  using size_type = unsigned;
  using pointer = T *;
  constexpr View(pointer, size_type) {}
};
struct Root { constexpr int get() const { return id; } int id; };
struct First : Root {};
struct Second : Root {};
struct Both : First, Second { constexpr int second() const { return Second::get(); } };
struct Befriends { friend __device__ int elsewhere(Befriends); };
template <class T> struct Endless : Defaulted<Endless<T *>> {};
template <class T> __device__ void searchEnds(Endless<T>);

__device__ void check() {
  constexpr int fixed = 0;
  static_assert(nonZero<1>(0) && !nonZero<0>(0) && !hasValue<WithType>(0) && !namesValue<WithType>(0));
  static_assert(declaresRun<WithType>(0) && !declaresRun<Inherits>(0));
  static_assert(neverSubstituted(1, 1) == 2 && countDown("") == 1);
  static_assert(Opposite<Int<1>, Int<-1>>::value && !Opposite<Int<1>, Int<2>>::value);
  static_assert(ResultSize<&narrow>::value == 2);
  static_assert(constness(fixed) == 1 && element(Defaulted<short>()) == 2 && fits({1, 2}) == 2);
  static_assert(__is_same(decltype(View("", 1)), View<const char>) && Both{{{1}}, {{2}}}.second() == 2);
  [fixed] { constexpr int copy = fixed; };
  searchEnds(Endless<int>());
  elsewhere(Befriends());
}
