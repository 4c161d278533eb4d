// Object lifetimes, virtual bases, member pointers and bit-fields.
#include "trace.h"

struct Guard {
  Trace& trace;
  int id;
  HD Guard(Trace& t, int id) : trace(t), id(id) { trace << id; }
  HD Guard(const Guard& other) : trace(other.trace), id(other.id + 100) { trace << id; }
  HD ~Guard() { trace << -id; }
  HD explicit operator bool() const { return id % 2; }
};
HD int by_value(Guard guard) { return guard.id; }
HD Guard either(Trace& t, int n) { return n % 2 ? Guard(t, 31) : Guard(t, 32); }
struct Holder { Guard pair[2]; };

HD void lifetimes(Trace& t, int n) {
  for (int i = 0; i < 2; i++) t << ((n + i) % 2 && Guard(t, 1) ? by_value(Guard(t, 2)) : 0);
  int rounds = 0;
again: {
    Guard outer(t, 3);
    switch (n % 4) {
      case 0: { Guard inner(t, 4); if (rounds++ == 0) goto again; }
      case 1: { Guard inner(t, 5); goto out; }
      case 2: break;
      default: return;
    }
    Holder holder{{{t, 6}, {t, 7}}};
    const int& kept = Guard(t, 8).id;
    t << kept;
    t << by_value(holder.pair[1]) << either(t, n / 4).id;
  }
out:
  while (Guard condition{t, 9 + rounds}) if (++rounds > n % 3) continue;
}

struct Root {
  Trace& trace;
  int root;
  HD Root(Trace& t, int r) : trace(t), root(r) { trace << name(); }
  HD virtual ~Root() { trace << -name(); }
  HD virtual int name() const { return 1; }
  HD virtual Root* self() { return this; }
};
struct Left : virtual Root {
  int left = 20;
  HD Left(Trace& t) : Root(t, 2) { trace << name() << root; }
  HD ~Left() { trace << -name() << root; }
  HD int name() const override { return left; }
};
struct Right : virtual Root {
  int right = 30;
  HD Right(Trace& t) : Root(t, 3) { trace << static_cast<Root*>(this)->name() << root; }
  HD virtual int scaled(int by) const { return right * by + root; }
  HD Right* self() override { return this; }
};
struct Diamond : Left, Right {
  HD Diamond(Trace& t, int n) : Root(t, n), Left(t), Right(t) { trace << name(); }
  HD int scaled(int by) const override { return Right::scaled(by) + left; }
};
struct Deeper : Diamond {
  long long spacer = 5;
  HD Deeper(Trace& t) : Root(t, 4), Diamond(t, 0) { trace << scaled(2); }
  HD int name() const override { return 77; }
};

HD void inheritance(Trace& t, int n) {
  Diamond diamond(t, n);
  Right alone(t);
  Deeper deeper(t);
  Right* right = n % 3 == 0 ? &alone : n % 3 == 1 ? &diamond : nullptr;
  Root* root = right;
  t << (root ? root->self()->name() + root->root + right->scaled(n) : -1) << sizeof(Diamond);
}

struct First { int a = 1; HD int twice() const { return 2 * a; } };
struct Second { int b = 2, c = 3; HD virtual int sum() const { return b + c; } HD int plain() const { return c; } };
struct Third { int d = 4; HD virtual int other() const { return d; } };
struct Joined : Third, First, Second { HD int sum() const override { return a + b + c; } };
struct Selector { int Second::*field; char tag; };

HD void member_pointers(Trace& t, int n) {
  Joined joined;
  int Second::*fields[] = {&Second::b, &Second::c, nullptr};
  int Joined::*field = fields[n % 3];
  if (field) joined.*field += 10;
  int (Joined::*methods[])() const = {&First::twice, &Second::sum, &Second::plain, nullptr};
  auto method = methods[n % 4];
  Selector cleared{};
  t << (method ? (joined.*method)() : -1) << (method == &Second::sum) << (cleared.field == nullptr);
}

struct __attribute__((packed)) Packed { char tag; unsigned long long wide : 61; int narrow : 9; short word; };
struct Flags { bool on : 1; unsigned : 3; int small : 5; unsigned : 0; unsigned long long big : 33; char after; };
struct Padded { int i; char c; HD Padded() : i(1), c(2) {} };
struct InPadding : Padded { char d = 3; };
union Word { unsigned char bytes[4]; unsigned whole; };
HD Word reversed(Word w) { return {{w.bytes[3], w.bytes[2], w.bytes[1], w.bytes[0]}}; }

HD void layouts(Trace& t, int n) {
  Packed packed = {1, 0x123456789abcdefull * n, n * 37 - 200, 7};
  packed.wide += packed.narrow--;
  Flags flags = {n % 2 == 0, n - 9, 0x1ffffffffull - n, 'x'};
  t << (flags.small *= 3) << (flags.big += 5) << flags.on << flags.after;
  t << packed.tag << packed.wide << packed.narrow << packed.word;
  InPadding derived;
  derived.d = n;
  static_cast<Padded&>(derived) = Padded();
  Word word;
  word.whole = 0x01020304u * n;
  __int128 wide = (__int128)0x7fffffffffffffff * (n - 8);
  t << derived.d << reversed(word).whole << (long long)(wide >> 60);
  int grid[3][40] = {{n}, {1, 2}};
  char text[8] = "abc";
  int &low = n < 5 ? grid[0][0] : grid[1][1], product;
  low += text[n % 8];
  t << grid[0][0] << grid[1][1] << grid[2][n] << __builtin_mul_overflow(n, 0x20000000, &product) << product;
}

HD void initializers(Trace& t, int n) {
  Guard afterComma = (t << n, Guard(t, 41));
  Guard fromBlock = ({ Guard local(t, 42); Guard(t, local.id + n); });
  struct { char text[5]; int rest[3]; } padded = {"ab"};
  int Holder::* none[3] = {};
  t << afterComma.id << fromBlock.id << padded.text[n % 5] << padded.rest[n % 3] << (none[n % 3] == nullptr);
}

HD void all(Trace& t, int n) {
  lifetimes(t, n);
  inheritance(t, n);
  member_pointers(t, n);
  layouts(t, n);
  initializers(t, n);
}
