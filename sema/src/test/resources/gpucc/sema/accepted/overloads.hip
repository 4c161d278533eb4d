// Name lookup and overload resolution; each overload returns a number of its own.
#include <initializer_list>

struct Base {};
struct Middle : Base {};
struct Leaf : Middle {};
struct FromInt { constexpr FromInt(int) {} };
struct ToFloat { constexpr operator float() const { return 2.5f; } };
struct Test { constexpr explicit operator bool() const { return true; } };
struct Anything { template <class T> constexpr operator T() const { return T(7); } };
struct Row { int cells[2]; constexpr operator const int *() const { return cells; } };
enum Flags : int { kRead = 1, kWrite = 2 };
enum Byte : unsigned char { kByte };
constexpr Flags operator|(Flags a, Flags b) { return Flags(int(a) | int(b) | 8); }

constexpr int number(int) { return 1; }
constexpr int number(double) { return 2; }
constexpr int number(unsigned char) { return 3; }
constexpr int pointer(const void *) { return 1; }
constexpr int pointer(const Base *) { return 2; }
constexpr int pointer(const Middle *) { return 3; }
constexpr int pointer(bool) { return 4; }
constexpr int category(int &) { return 1; }
constexpr int category(const int &) { return 2; }
constexpr int category(int &&) { return 3; }
constexpr int user(FromInt) { return 1; }
constexpr int user(...) { return 2; }
constexpr int list(std::initializer_list<int> values) { return 10 + values.size(); }
constexpr int list(int) { return 1; }
constexpr int defaults(int a, int b = 2, int c = 3);
constexpr int defaults(int a, int b, int c) { return a + b + c; }
constexpr int early(long) { return 1; }
constexpr int callsEarly() { return early(0); }
constexpr int early(int) { return 2; }

struct Methods {
  constexpr int which() & { return 1; }
  constexpr int which() const & { return 2; }
  constexpr int which() && { return 3; }
  static constexpr int shared() { return 4; }
  constexpr int operator()(int a, int b = 1) const { return a - b; }
  constexpr int operator[](int i) const { return i * 2; }
  constexpr const Methods *operator->() const { return this; }
  friend constexpr int operator+(Methods, int) { return 5; }
  friend constexpr int hidden(const Methods &) { return 6; }
};
struct Hiding : Methods { using Methods::shared; static constexpr int shared(int) { return 7; } };

namespace outer {
struct Thing {};
constexpr int found(Thing) { return 1; }
inline namespace version { constexpr int inlined() { return 2; } }
namespace inner { constexpr int value = 3; }
}
namespace { constexpr int unnamed = 4; }
namespace alias = outer::inner;
namespace later { constexpr int kBefore = outer::inner::value; namespace outer {} }
struct stat { int size; };
constexpr int stat(int) { return 5; }

constexpr int categories() {
  int i = 0;
  const int c = 0;
  Methods m;
  const Methods fixed;
  return category(i) * 100000 + category(c) * 10000 + category(1.0) * 1000 + m.which() * 100 + fixed.which() * 10 + Methods().which();
}

__device__ void check() {
  static_assert(number('a') == 1 && number(1.0f) == 2 && number(true) == 1 && number(kRead) == 1);
  static_assert(number(kByte) == 3 && number(ToFloat()) == 2);
  static_assert(pointer((Leaf *)nullptr) == 3 && pointer((Base *)nullptr) == 2 && pointer((int *)nullptr) == 1);
  static_assert(categories() == 123123);
  static_assert(user(1) == 1 && user('a') == 1 && user(ToFloat()) == 2 && user({1}) == 1);
  static_assert(list({1, 2, 3}) == 13 && list({1}) == 11 && list(1) == 1);
  static_assert(defaults(1) == 6 && defaults(1, 1) == 5 && callsEarly() == 1 && early(0) == 2);
  static_assert(ToFloat() * 2 == 5 && -ToFloat() < 0 && (true ? ToFloat() : 1.0f) == 2.5f);
  static_assert(Test() && !!Test() && (Test() ? 1 : 0) && static_cast<bool>(Test()));
  constexpr long any = Anything();
  static_assert(any == 7 && Row{{4, 5}}[1] == 5);
  static_assert((kRead | kWrite) == 11 && (kRead | 2) == 3 && kRead < kWrite);
  static_assert(Methods()(5) == 4 && Methods()[4] == 8 && Methods()->which() == 2 && Methods() + 1 == 5);
  static_assert(hidden(Hiding()) == 6 && Hiding::shared() == 4 && Hiding().shared(0) == 7);
  static_assert(found(outer::Thing()) == 1 && outer::inlined() == 2 && alias::value == 3 && unnamed == 4 && later::kBefore == 3);
  static_assert(stat(0) == 5 && sizeof(struct stat) == 4);
  constexpr int (*chosen)(double) = number;
  static_assert(chosen(0) == 2 && static_cast<int (*)(int)>(&number)(0) == 1);
  using namespace outer::inner;
  static_assert(value == 3);
}

namespace flags {
enum Bits { kOne = 1 };
template <class E> constexpr int operator|(E, E) { return 70; }
template <class E> constexpr int operator~(E) { return 80; }
template <class E> constexpr int operator<(E, E) { return 90; }
static_assert((kOne | kOne) == 70 && ~kOne == 80 && (kOne < kOne) == 0);
}

namespace builtin_candidates {
struct TextOrCount { operator const char *() const; operator unsigned(); };
struct HandleOrFlag { operator void *() const; operator bool(); };
__device__ void add(TextOrCount either, HandleOrFlag handle) {
  static_assert(sizeof(either + 1) == sizeof(unsigned) && sizeof(handle + handle) == sizeof(int));
}
}

// A conversion function that gives the class wins over one that gives a constructor's argument.
namespace converted {
struct Made {
  int how;
  constexpr Made(unsigned) : how(1) {}
  constexpr Made(int how, int) : how(how) {}
};
struct Source {
  constexpr operator unsigned() const { return 0; }
  constexpr explicit operator Made() const { return Made(2, 0); }
};
__global__ void check() {
  static_assert(Made(Source()).how == 2 && static_cast<Made>(Source()).how == 2, "");
  static_assert(Made{Source()}.how == 2, "");
}
}
