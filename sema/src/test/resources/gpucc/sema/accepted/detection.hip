// What detection idioms must see as the host compiler does: access, narrowing and noexcept.
#include <type_traits>
#include <utility>
using std::declval;

#define DETECT(name, ...)                                                                \
  template <class T, class = void> constexpr bool name = false;                          \
  template <class T> constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;

struct Base { int field; int method(); static int shared; using type = int; };
struct Private : private Base {};
struct Protected : protected Base {};
struct Reopened : private Base { using Base::field; using Base::method; using Base::type; };
struct Left : Base {};
struct Right : Base {};
struct Twice : Left, Right {};
static_assert(!std::is_convertible_v<Private *, Base *> && !std::is_convertible_v<Protected &, Base &>);
static_assert(!std::is_convertible_v<Private, Base> && !std::is_constructible_v<Base, Private>);
static_assert(!std::is_convertible_v<Twice *, Base *> && std::is_base_of_v<Base, Private>);
static_assert(!std::is_convertible_v<int Base::*, int Private::*> && !std::is_assignable_v<Base &, Private>);
DETECT(downcasts, decltype(static_cast<T *>(declval<Base *>())))
DETECT(forces, decltype((Base *)declval<T *>()))
static_assert(downcasts<Left> && !downcasts<Private> && forces<Private>);

DETECT(has_field, decltype(declval<T>().field))
DETECT(has_method, decltype(declval<T>().method()))
DETECT(has_address, decltype(&T::method))
DETECT(has_shared, decltype(T::shared))
DETECT(has_type, typename T::type)
template <class T> constexpr int kSeen = has_field<T> + has_method<T> + has_address<T> + has_shared<T> + has_type<T>;
class Friendly { friend struct Peer; int field; int method(); static int shared; using type = int; };
class Mixed { int method(); public: int method(int); };
static_assert(kSeen<Left> == 5 && kSeen<Private> == 0 && kSeen<Protected> == 0 && kSeen<Reopened> == 4);
static_assert(kSeen<Friendly> == 0 && kSeen<Mixed> == 0);
struct Peer {
  template <class T> static constexpr auto sees(int) -> decltype(declval<T>().field, true) { return true; }
  template <class T> static constexpr bool sees(...) { return false; }
};
static_assert(Peer::sees<Friendly>(0) && !Peer::sees<Private>(0));
template <class T> struct Trusting;
class Host { template <class> friend struct Trusting; template <class T> friend constexpr int peek(T); int secret = 4; };
template <class T> struct Trusting { static constexpr int value = T().secret; };
template <class T> constexpr int peek(T host) { return [&] { return host.secret; }(); }
static_assert(Trusting<Host>::value == 4 && peek(Host()) == 4);
class Guarded { protected: int field; Guarded() = default; static constexpr int kLimit = 2; };
struct Heir : Guarded {
  template <class T> static constexpr auto sees(int) -> decltype(declval<T>().field, true) { return true; }
  template <class T> static constexpr bool sees(...) { return false; }
  static constexpr int kOwn = Guarded::kLimit;
};
static_assert(Heir::sees<Heir>(0) && !Heir::sees<Guarded>(0) && Heir::kOwn == 2);
static_assert(std::is_default_constructible_v<Heir> && !std::is_default_constructible_v<Guarded>);

class NoCopy { NoCopy(const NoCopy &); operator int(); int operator+(int); public: NoCopy(); };
struct HoldsNoCopy { NoCopy part; };
class Immortal { ~Immortal(); };
struct HoldsImmortal { Immortal part; };
struct Constant { const int value; };
struct Copied { Copied(const Copied &); };
union Either { Copied copied; int number; };
DETECT(adds, decltype(declval<T>() + 1))
DETECT(deletes, decltype(delete declval<T *>()))
static_assert(!std::is_copy_constructible_v<HoldsNoCopy> && !std::is_convertible_v<NoCopy, int> && !adds<NoCopy>);
static_assert(!std::is_destructible_v<HoldsImmortal> && !deletes<Immortal> && !adds<void *>);
static_assert(!std::is_default_constructible_v<Constant> && !std::is_copy_constructible_v<Either>);

// A name that two bases have is ambiguous, which is how members were detected before decltype.
struct Fallback { int method; };
template <class T> struct Probe : T, Fallback {};
static_assert(!has_address<Probe<Base>> && has_address<Probe<Peer>>);
template <int> struct Tag {};
struct Tagged : Tag<1>, Tag<2> {};
template <int N> constexpr int tagOf(Tag<N> *) { return N; }
constexpr int tagOf(void *) { return 0; }
static_assert(tagOf((Tagged *)nullptr) == 0);
template <class T> constexpr auto late(T t, int) -> decltype(declaredLater(t)) { return 1; }
template <class T> constexpr int late(T, ...) { return 2; }
int declaredLater(int);
static_assert(late(0, 0) == 2);

template <class To, class From, class = void> constexpr bool braces = false;
template <class To, class From> constexpr bool braces<To, From, std::void_t<decltype(To{declval<From>()})>> = true;
struct Pair { char first; };
struct Built { Built(int); };
struct Real { operator double(); };
enum Small : char {};
static_assert(braces<long, int> && braces<double, float> && braces<int, bool> && braces<int, Small>);
static_assert(!braces<int, long> && !braces<float, double> && !braces<float, int> && !braces<unsigned, int>);
static_assert(!braces<int, unsigned> && !braces<bool, int *> && !braces<Small, int> && !braces<int, Real>);
static_assert(!braces<Pair, int> && braces<Pair, char> && !braces<Built, double> && braces<Built, short>);
DETECT(takes_100, decltype(T{100}))
DETECT(takes_300, decltype(T{300}))
DETECT(names_300, std::integral_constant<T, 300>)
DETECT(holds_pointer, decltype(reinterpret_cast<T>(declval<int *>())))
static_assert(takes_100<char> && !takes_300<char> && takes_300<float> && !takes_100<bool>);
static_assert(names_300<short> && !names_300<char> && holds_pointer<long> && !holds_pointer<int>);

void safe() noexcept;
void risky();
struct Methods { void safe() const noexcept(sizeof(int) == 4); void risky() const; ~Methods() noexcept(false); };
struct HoldsMethods { Methods part; };
using Safe = void (*)() noexcept;
using Risky = void (*)();
static_assert(!std::is_same_v<Safe, Risky> && std::is_same_v<decltype(&safe), Safe>);
static_assert(std::is_convertible_v<Safe, Risky> && !std::is_convertible_v<Risky, Safe>);
static_assert(std::is_same_v<decltype(true ? &safe : &risky), Risky> && std::is_convertible_v<decltype((safe)), void (&)()>);
static_assert(noexcept(declval<Safe>()()) && !noexcept(declval<Risky>()()) && noexcept(&risky));
static_assert(std::is_convertible_v<decltype(&Methods::safe), decltype(&Methods::risky)>);
static_assert(!std::is_same_v<decltype(&Methods::safe), decltype(&Methods::risky)>);
static_assert(!std::is_nothrow_destructible_v<HoldsMethods>);
constexpr int kind(Safe) { return 1; }
constexpr int kind(Risky) { return 2; }
template <class R> constexpr int result(R (*)()) { return 3; }
template <class> constexpr int kShape = 0;
template <class R> constexpr int kShape<R()> = 1;
template <class R> constexpr int kShape<R() noexcept> = 2;
template <class> constexpr int kCondition = -1;
template <bool B> constexpr int kCondition<void() noexcept(B)> = B;
template <Risky> constexpr bool kAccepts = true;
template <auto F> constexpr bool kIsSafe = noexcept(F());
static_assert(kind(safe) == 1 && kind(risky) == 2 && result(safe) == 3 && kAccepts<safe> && kIsSafe<safe> && !kIsSafe<risky>);
static_assert(kShape<decltype(safe)> == 2 && kShape<decltype(risky)> == 1);
static_assert(kCondition<decltype(safe)> == 1 && kCondition<decltype(risky)> == 0);
constexpr auto kLambda = []() noexcept {};
static_assert(std::is_same_v<decltype(+kLambda), Safe> && std::is_convertible_v<decltype(kLambda), Risky>);

typedef long Loose __attribute__((aligned(2)));
typedef int Strict __attribute__((aligned(16)));
struct Loosely { char c; Loose value; };
struct __attribute__((packed)) Tightly { char c; Strict value; };
static_assert(alignof(Loose) == 2 && sizeof(Loosely) == 10 && sizeof(Tightly) == 5 && __alignof__(Tightly().value) == 1);

constexpr int kWhere = 5;
template <class> struct Hiding { static constexpr int kWhere = 1; };
template <class T> constexpr int throughAlias() {
  using Parent = Hiding<T>;
  struct Local : Parent { constexpr int get() { return kWhere; } };
  return Local().get();
}
template <int N> constexpr int lengthOf(std::integral_constant<long, N>) { return N; }
constexpr int lengthOf(...) { return 0; }
template <class R> constexpr int resultSize(R (*)(int *)) { return sizeof(R); }
long overloaded(int *);
char overloaded(float);
static_assert(throughAlias<int>() == 5 && lengthOf(std::integral_constant<long, 1>()) == 0 && resultSize(overloaded) == 8);

struct __attribute__((aligned(16))) Announced;
struct Copycat { char c; decltype(Loosely::value) value; };
template <class... T> struct Storage { alignas(T...) char c; };
struct Announced {};
static_assert(sizeof(Copycat) == 10 && alignof(Storage<char, long>) == 8 && alignof(Announced) == 16);

// Only the literal is a null pointer.
constexpr bool takenAsPointer(char*) { return true; }
constexpr bool takenAsPointer(...) { return false; }
static_assert(takenAsPointer(0) && takenAsPointer((0)));
static_assert(!takenAsPointer(+0) && !takenAsPointer(int(0)) && !takenAsPointer((int)0));
static_assert(!takenAsPointer(static_cast<int>(0)));

namespace uncopyable_through_ellipsis {
struct Unique { Unique(const Unique &) = delete; };
char take(...);
Unique &some();
static_assert(sizeof(take(some())) == 1);
}
