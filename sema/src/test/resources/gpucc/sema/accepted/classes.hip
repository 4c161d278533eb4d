// Constructors, special members, inheritance and lambdas.
#include <new>
#include <type_traits>
#include <utility>

struct Counted {
  int copies = 0, moves = 0;
  constexpr Counted() {}
  constexpr Counted(const Counted &o) : copies(o.copies + 1), moves(o.moves) {}
  constexpr Counted(Counted &&o) : copies(o.copies), moves(o.moves + 1) {}
  constexpr Counted &operator=(const Counted &o) { copies = o.copies + 10; return *this; }
};
struct Holder { Counted one, many[2]; int plain; };
struct Base {
  int a, b = a + 1;
  constexpr Base(int a) : a(a) {}
  constexpr Base() : Base(5) {}
  constexpr int get() const { return b; }
};
struct Derived : Base { using Base::Base; int c = 9; };
struct Variant {
  union { int number; float real; };
  constexpr Variant(float r) : real(r) {}
};
struct MoveOnly { MoveOnly() = default; MoveOnly(MoveOnly &&) = default; };
struct HasReference { int &r; };
struct Destructible { __device__ ~Destructible() {} };
struct Shape { __device__ virtual ~Shape() {} __device__ virtual int area() const = 0; };
struct Square final : Shape { __device__ int area() const override { return 1; } };
struct Left : virtual Base {};
struct Right : virtual Base {};
struct Diamond : Left, Right { __device__ Diamond() : Base(1) {} };
struct alignas(32) Aligned { char c; };
#pragma pack(push, 2)
struct Packed { char c; long l; };
#pragma pack(pop)
class Outer {
  int secret = 3;
 public:
  struct Nested { constexpr int peek(const Outer &o) const { return o.secret; } };
  constexpr int viaLambda() const { return [this] { return [=] { return secret; }(); }(); }
  constexpr int viaGeneric() const { return [=](auto x) { return secret + x; }(1); }
  constexpr int later() const;
  static constexpr int kSize = sizeof(int) * 2;
};
constexpr int Outer::later() const { return secret * 2; }

constexpr Counted make() { return Counted(); }
constexpr int copying() {
  Holder a{};
  Holder b = a;
  Holder c = std::move(b);
  a = c;
  return c.many[1].copies * 1000 + c.one.moves * 100 + a.many[0].copies;
}
constexpr int capturing(int n) {
  int total = 0, values[2] = {1, 2};
  auto add = [&](int v) { total += v; };
  auto snapshot = [=] { return total + values[1]; };
  auto counter = [next = n]() mutable { return next++; };
  add(counter());
  add(counter());
  values[1] = 50;
  auto generic = [&](auto... v) { (add(v), ...); return [=](auto w) { return total + w; }; };
  return generic(1, 2)(100) * 10 + snapshot();
}

__device__ void check(void *memory) {
  static_assert(make().moves == 0 && copying() == 1111 && capturing(3) == 1102);
  static_assert(Base().get() == 6 && Derived(2).b == 3 && Derived(2).c == 9 && Derived().a == 5 && Variant(1.5f).real == 1.5f);
  static_assert(!std::is_copy_constructible_v<MoveOnly> && std::is_trivially_move_constructible_v<MoveOnly>);
  static_assert(!std::is_copy_assignable_v<HasReference> && std::is_trivially_copyable_v<HasReference>);
  static_assert(!std::is_trivially_copyable_v<Holder> && !std::is_trivial_v<Base> && std::is_trivially_copyable_v<Derived>);
  static_assert(!std::is_trivially_destructible_v<Destructible[2]> && std::has_virtual_destructor_v<Square>);
  static_assert(std::is_abstract_v<Shape> && !std::is_abstract_v<Square> && std::is_base_of_v<Base, Diamond>);
  static_assert(std::is_convertible_v<Diamond *, Base *> && !std::is_convertible_v<Base *, Derived *>);
  static_assert(sizeof(Aligned) == 32 && sizeof(Packed) == 10 && sizeof(Diamond) == 24);
  static_assert(Outer::Nested().peek(Outer()) == 3 && Outer().viaLambda() == 3 && Outer().viaGeneric() == 4 && Outer().later() == 6);
  static_assert(noexcept(MoveOnly()) && !noexcept(make()) && Outer::kSize == 8);
  constexpr int (*plain)(int) = [](int x) { return x * x; };
  static_assert(plain(3) == 9);
  const int n = 4;
  static_assert([] { return n; }() == 4);
  struct Local { int v; constexpr int twice() const { return v * 2; } };
  static_assert(Local{4}.twice() == 8);
  Shape *shape = new (memory) Square;
  shape->area();
  shape->~Shape();
  Diamond diamond, other = diamond;
  other.a = diamond.get();
}
