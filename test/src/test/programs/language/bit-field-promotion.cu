// Which expressions are promoted as the bit-field that they come from, and which by their type.
#include "same.h"

using Wide = unsigned long long;
enum Colour : unsigned { RED, GREEN };
struct Bits {
  Wide page : 20, full : 32, far : 40;
  unsigned age : 6;
  long long delta : 32;
  Colour colour : 2;
};
struct Five {
  HD operator int() const { return 5; }
};

template <class T> HD int kind(T) { return sizeof(T) * 2 + (T(-1) < T(0)); }
template <class T> HD T same(T x) { return x; }
HD Bits made() { return {0xabcde, 7, 9, 3, -2, GREEN}; }
#define PROMOTED(...) NOTE(kind(+(__VA_ARGS__))), NOTE((__VA_ARGS__) << 4), NOTE((__VA_ARGS__) - 0x1000000 < 0)

HD void compute(Notes &notes) {
  Bits s = made();
  const Bits fixed = s;
  bool yes = notes.count == 0;
  PROMOTED(s.page);
  PROMOTED(s.full);
  PROMOTED(s.far);
  PROMOTED(s.colour);
  PROMOTED(made().page);
  NOTE(kind(+s.delta));
  NOTE((Wide)s.page << 16);
  PROMOTED((Wide)s.page);
  PROMOTED(Wide(s.page));
  PROMOTED(Wide{s.page});
  PROMOTED(unsigned(s.age));
  PROMOTED(static_cast<Wide>(s.page));
  PROMOTED(decltype(s.page)(s.page));
  PROMOTED(static_cast<const Wide &>(s.page));
  PROMOTED(static_cast<Wide &&>(made().page));
  PROMOTED((Wide)(s.page = 5));
  PROMOTED(same(s.page));
  PROMOTED(s.page = 6);
  PROMOTED(s.page += 1);
  PROMOTED(++s.page);
  PROMOTED(s.page++);
  PROMOTED(s.age--);
  PROMOTED((void)yes, s.page);
  PROMOTED((void)yes, (Wide)s.page);
  PROMOTED((void)yes, yes ? s.page : s.full);
  PROMOTED(yes ? s.page : s.page);
  PROMOTED(yes ? s.page : fixed.page);
  PROMOTED(yes ? s.page : 0ull);
  PROMOTED(({ s.page; }));
  NOTE(kind(Five() - s.age));
  auto [page, full, far, age, delta, colour] = s;
  PROMOTED(page);
  PROMOTED((unsigned)age);
  s.age = 8;
  NOTE(s.age /= -2);
}
