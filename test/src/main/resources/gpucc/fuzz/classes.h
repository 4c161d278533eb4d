// What the programs of the classes generator share.
#include <initializer_list>
#include <new>
#define DEVICE __device__

static DEVICE u64 trace;
static DEVICE __noinline__ void note(u64 value) { trace = mix(trace + 1, value); }

// Mixes in a value and its type.
template <class T> DEVICE constexpr u64 typed(u64 sum, T value) {
  return (sum * 31 + u64(value)) * 31 + 2 * sizeof(T) + (T(-1) < T(0));
}
enum Level { Low = -2, High = 70000 };

// The memory of classes with their own operator new.
alignas(64) static DEVICE char arena[1 << 20];
static DEVICE size_t used;
static DEVICE void *take(size_t bytes) {
  note(bytes);
  void *start = arena + used;
  used += (bytes + 63) / 64 * 64;
  return start;
}
static DEVICE void give(void *start, size_t bytes) { note(mix((char *)start - arena, bytes)); }

template <class T> using Same = T;
template <class A, class B> struct Pair { A first; B second; };
template <class T> DEVICE T &&moved(T &x) { return static_cast<T &&>(x); }
template <class T> DEVICE const T &constant(T &x) { return x; }
template <class T> DEVICE u64 byValue(T x) { return x.digest(); }
template <class T> DEVICE T passedOn(T x) { return x; }
template <class T> DEVICE T named() { T x; note(x.digest()); return x; }
template <class T> DEVICE u64 withDefault(const T &x = T()) { return x.digest(); }
template <class F, class... A> DEVICE auto apply(F f, A... arguments) { return f(arguments...); }

template <class Base, int N> struct Mixin : Base {
  char extra = N;
  DEVICE u64 digest() const { return Base::digest() + extra; }
  DEVICE u64 viaCopy() { return [*this]() mutable { return extra++, digest(); }() + extra; }
  DEVICE u64 viaThis() { return [this](auto step) { return extra += step, this->digest(); }(N); }
};

template <int, class T> struct Slot { T value{}; };
template <class... T> struct Pack : Slot<0, T>... {
  template <class U> static DEVICE u64 of(const U &x) {
    if constexpr (__is_class(U)) return x.digest(); else return x;
  }
  DEVICE u64 sum() const { return (of(Slot<0, T>::value) + ...); }
};

template <class T> DEVICE u64 traits() {
  u64 all = sizeof(T) * 128 + alignof(T);
  for (bool is : {__is_empty(T), __is_polymorphic(T), __is_aggregate(T), __is_trivially_copyable(T), __is_trivial(T),
                  __has_virtual_destructor(T), __is_trivially_assignable(T &, const T &), noexcept(T())})
    all = 2 * all + is;
  return all;
}

// Each of these gives 0 where its expression is invalid.
#define CALLER(f) \
  template <class T> DEVICE auto call_##f(T &&x, int) -> decltype(f((T &&)x)) { return f((T &&)x); } \
  template <class T> DEVICE int call_##f(T &&, long) { return 0; }
template <class T> T &&imagined();
template <class T> void accept(T);
template <class From, class To, class = decltype(accept<To>(imagined<From>()))> DEVICE int converts(int) { return 1; }
template <class, class> DEVICE int converts(long) { return 0; }
template <class To, class From> DEVICE auto convert(From &x, int) -> decltype(static_cast<To>(x), 1) {
  return static_cast<To>(x), 1;
}
template <class, class From> DEVICE int convert(From &, long) { return 0; }
template <class A, class B> DEVICE auto sum(A &a, B b, int) -> decltype(a + b, 1) { return a + b, sizeof(a + b); }
template <class A, class B> DEVICE int sum(A &, B, long) { return 0; }

template <class T> struct Makes { DEVICE operator T() const { return T(); } };
template <class T> struct Either {
  union { char none; T value; };
  DEVICE Either(const T &x) : value(x) {}
  DEVICE ~Either() { value.~T(); }
};
template <class Self> struct Totals {
  short start = 3;
  DEVICE u64 total() const { return start + static_cast<const Self *>(this)->digest(); }
};
template <class T> struct Counted : T, Totals<Counted<T>> {};
