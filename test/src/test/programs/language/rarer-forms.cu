// Rarely used parts of C++ and of its library give the device the same trace as the host.
#include <cstdio>
#include <new>
#include <optional>
#include <string_view>
#include <variant>

#define BOTH __host__ __device__
struct Trace {
  int count, items[256];
  BOTH int operator()(long item) { return items[count++] = item; }
};
struct Noisy {
  Trace *trace;
  int id;
  BOTH Noisy(Trace &t, int id) : trace(&t), id(id) { t(100 + id); }
  BOTH Noisy(const Noisy &o) : trace(o.trace), id(o.id + 1) { (*trace)(200 + id); }
  BOTH Noisy &operator=(const Noisy &o) { return (*trace)(300 + o.id), *this; }
  BOTH ~Noisy() { (*trace)(400 + id); }
  BOTH explicit operator bool() const { return id < 3; }
};

struct Bits { unsigned low : 3, high : 5; };
struct Arena { char *next; };
BOTH void *operator new(size_t bytes, Arena *arena) { return (arena->next += bytes) - bytes; }
struct Sized {
  Trace *trace;
  static BOTH void *operator new(size_t, void *place) noexcept { return place; }
  static BOTH void operator delete(void *object, size_t bytes) { *(char *)object = bytes; }
};
typedef int Loose __attribute__((aligned(1)));
struct Top { BOTH int which() { return 1; } };
struct Middle : virtual Top { BOTH int which() { return 2; } };
struct Side : virtual Top {};
struct Bottom : Side, Middle {};
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
BOTH int safe(int x) noexcept { return x + 1; }
struct Defaults { int a = 1, b = a + 1; int c[2] = {b, b + 1}; };
struct Counted { mutable int uses; };
namespace near { struct Thing {}; BOTH int found(Thing) { return 1; } }
BOTH int found(...) { return 2; }
template <class T> struct Wrap { BOTH Wrap(T) {} };
template <class T> Wrap(Wrap<T *>) -> Wrap<Wrap<T *>>;
struct Widened { template <int> BOTH char get() const { return 100; } };
template <> struct std::tuple_size<Widened> : std::integral_constant<size_t, 1> {};
template <> struct std::tuple_element<0, Widened> { using type = long; };
struct Holder { const Noisy &held; };

BOTH void language(Trace &t, int one) {
  Bits bits = {1, 2};
  (one ? bits.low : bits.high) = 12 + one;
  (!one ? bits.low : bits.high) += 3;
  t((one ? bits.high : bits.low)++), t(bits.low), t(bits.high);
  for (int i = 0; Noisy turn{t, i}; i++) {
    Noisy inner(t, 10);
    if (i == 1) continue;
    t(i);
  }
  alignas(8) char bytes[24] = {1, 2, 3, 4, 5, 6, 7, 8};
  t(*(Loose *)(bytes + one));
  Arena arena = {bytes};
  t(*new (&arena) int(5)), t(arena.next - bytes);
  delete new (bytes + 8) Sized{&t};
  t(bytes[8]);
  t(new (one ? nullptr : bytes) Sized{(t(1), &t)} == nullptr);
  t(Bottom().which());
  int (*weaker)(int) = safe;
  t(weaker(1)), t(weaker == safe);

  int a[3] = {}, i = 0;
  a[t(1)] = t(2);
  a[t(0)] += t(3);
  t(t(4) << t(1));
  (t(5), a)[t(2)] = 0;
  t(1)[(t(6), a)] = 0;
  int listed[] = {i++, i++, i++};
  t(listed[0] * 9 + listed[1] * 3 + listed[2]);
  Defaults partly = {5};
  t(partly.c[1]);
  {
    Holder holder = {Noisy(t, 20)};
    const int &part = Noisy(t, 30).id;
    using Two = Noisy[2];
    auto &&element = Two{{t, 40}, {t, 41}}[1];
    t(part + holder.held.id + element.id);
  }
  const Counted counted = {1};
  counted.uses += one;
  const int table[] = {counted.uses, 1, 2, 3, 4, 5};
  t(table[one - 1]), t(sizeof __func__), t( std::is_same_v<decltype(Wrap(Wrap(&i))), Wrap<int *>>);
  t([=] { return std::is_same_v<decltype((i)), const int &>; }());
  {
    BOTH int found(...);
    t(found(near::Thing()));
  }
  auto [wide] = Widened();
  const auto [alias, value] = std::pair<int &, int>(i, 2);
  t(sizeof wide), t(std::is_same_v<decltype(alias), int &>), t(std::is_same_v<decltype(value), const int>);
  auto counter = [n = one]() mutable { return n++; };
  auto copy = (counter(), counter);
  t(counter() * 10 + copy());
}

BOTH void library(Trace &t, int one) {
  std::optional<Noisy> maybe(std::in_place, t, 1), other = maybe, none;
  other = maybe, other = none, none = *maybe;
  maybe.emplace(t, 7);
  t(other.has_value()), t(sizeof maybe), t(std::is_trivially_copyable_v<std::optional<int>>);
  t(std::is_copy_assignable_v<std::pair<const int, int>>), t(std::is_default_constructible_v<std::pair<Noisy, int>>);

  std::variant<std::monostate, float, long, Noisy> any = one;
  t(any.index()), t(sizeof any), t(std::get<long>(any)), t(!std::get_if<float>(&any));
  any.emplace<Noisy>(t, 50);
  auto twin = any;
  twin = any, any = 2.5f;
  auto describe = Overloaded{[](const Noisy &n) { return n.id; }, [](const auto &) { return -1; }};
  t(std::visit(describe, twin)), t(std::visit(describe, any)), t(std::holds_alternative<float>(any));
  constexpr std::variant<int, double> half = 0.5;
  static_assert(std::get<1>(half) == 0.5 && half != std::variant<int, double>(1));
  std::variant<int, double> whole = 8 * one;
  t(std::visit([](auto x, auto y) -> int { return x * y; }, half, whole)), t(whole < half);

  std::string_view text = "one, two, three";
  text.remove_prefix(one);
  t(text.find("two")), t(text.rfind(',')), t(text.find_first_not_of("en")), t(text.find_last_of("ow"));
  t(text.substr(4, 3) == "two"), t(text < "nf"), t(text.find('x')), t(text.rfind("t")), t(text.back());
}

__global__ void run(Trace *trace, int one) { language(*trace, one), library(*trace, one); }

int main() {
  Trace host = {}, *device;
  cudaMallocManaged(&device, sizeof host);
  *device = host;
  run<<<1, 1>>>(device, 1);
  cudaDeviceSynchronize();
  language(host, 1), library(host, 1);
  for (int i = 0; i < 256; i++)
    if (host.items[i] != device->items[i]) return printf("item %d: %d, not %d\n", i, device->items[i], host.items[i]), 1;
  puts("PASS");
}
