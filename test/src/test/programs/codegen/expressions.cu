// Corners of expressions and initialisation: new and delete, aggregates, conversions, vectors.
#include <initializer_list>
#include <new>
#include <tuple>
#include <utility>
#include "trace.h"

struct Noisy {
  Trace* t;
  int id;
  HD Noisy(Trace& t, int id) : t(&t), id(id) { t << id; }
  HD Noisy(const Noisy& other) : t(other.t), id(other.id + 100) { *t << id; }
  HD Noisy& operator=(const Noisy& other) { *t << 1000 + other.id; return *this; }
  HD ~Noisy() { *t << -id; }
};
struct Seven { int v; HD Seven() : v(7) {} HD ~Seven() { v = 0; } };
struct Base { int a = 3; HD virtual ~Base() {} };
struct Derived : Seven, Base { Trace& t; HD Derived(Trace& t) : t(t) {} HD ~Derived() { t << 55; } };

HD void allocation(Trace& t, int n) {
  Noisy* one = new Noisy(t, 1);
  Seven* sevens = new Seven[n + 1];
  int* zeros = new int[n + 2]();
  Base* base = new Derived(t);
  t << one->id << sevens[n].v << zeros[n] << base->a;
  delete one;
  delete[] sevens;
  delete[] zeros;
  delete base;
  alignas(Noisy) char buffer[sizeof(Noisy)];
  (new (buffer) Noisy(t, 9))->~Noisy();
}

struct Members { Noisy a; int x[3]; Noisy b[2]; };
struct Tagged {
  int tag;
  union { int whole; struct { short low, high; }; };
  HD Tagged(int n) : tag(1), low(n), high(2) {}
};
struct Defaults { int a = 1, b = a + 1; int* self = &a; int& alias = b; };
struct Big { int v[40]; };
struct Empty {};
struct Overlaid { [[no_unique_address]] Empty empty; int x; };

HD Big every_third(int n) { Big big{}; for (int i = 0; i < 40; i += 3) big.v[i] = i * n; return big; }
HD Big mirrored(Big in) { Big out; for (int i = 0; i < 40; i++) out.v[i] = in.v[39 - i]; in.v[0] = 9; return out; }
HD int digits(std::initializer_list<int> list) { int sum = 0; for (int x : list) sum = sum * 3 + x; return sum; }

HD void aggregates(Trace& t, int n) {
  Members members{{t, 2}, {n}, {{t, 3}, {t, 4}}}, copy = members;
  copy = members;
  auto closure = [members] { return members.b[1].id; };
  t << copy.x[0] << closure();
  Defaults plain, given{n};
  t << Tagged(n).whole << *plain.self << given.b << *given.self << given.alias;
  Big big = every_third(n);
  big = mirrored(big);
  t << big.v[0] << big.v[36] << (n & 1 ? big : every_third(3)).v[3] << digits({1, n, 3}) << digits({});
  Overlaid overlaid{{}, n};
  overlaid.empty = Empty{};
  auto tuple = std::make_tuple(1, n);
  auto& [first, second] = tuple;
  second += first;
  t << overlaid.x << sizeof overlaid << std::get<1>(tuple);
  Noisy grid[2][2] = {{{t, 11}, {t, 12}}, {{t, 13}, {t, 14}}};
}

HD int duff(int n) {
  int sum = 0, rounds = (n + 3) / 4;
  switch (n % 4) {
    case 0: do { sum += 1;
    case 3: sum *= 2;
    case 2: sum += 3;
    case 1: sum ^= 5; } while (--rounds > 0);
  }
  switch (n * 10) {
    case 0 ... 5: return sum;
    case 6 ... 70: return -sum;
    default: return 0;
  }
}

typedef int Lanes __attribute__((vector_size(16)));

HD void numbers(Trace& t, int n) {
  bool flag = n;
  unsigned char byte = 250;
  short half = -n;
  int scaled = n, i = n, j = 0;
  t << (flag ^= n & 2) << (byte += n) << (half /= 3u) << (scaled *= 2.5) << duff(n);
  (++i += 2) *= 3;
  (n & 1 ? i : j) = 0;
  t << i << j << ({ int square = n * n; square + 1; }) << (n ?: 5);
  Lanes lanes = {1, 2, n, 4};
  lanes = lanes * lanes + 3;
  lanes[n & 3] = 9;
  lanes = lanes > 8 ? lanes : -lanes;
  t << lanes[0] << lanes[1] << lanes[2] << lanes[3];
  __int128 wide = (__int128)n << 100 | 12345;
  t << (long long)(wide / 1000003 >> 32) << (long long)((double)wide / 1e20) << (long long)((__int128)(1e25 * n) >> 40);
  t << (long long)(1000 * __builtin_sinf(n)) << (long long)(1000 * __builtin_pow(1.1, n)) << (long long)__builtin_exp(n);
  int rows[3][4] = {}, (*row)[4] = rows + n % 3;
  (*row)[1] = 5;
  t << &rows[2][3] - *row << row - rows << 2 [rows][1] << L"ab"[n % 3] << u"xyz"[n % 4];
}

HD void all(Trace& t, int n) {
  allocation(t, n);
  aggregates(t, n);
  numbers(t, n);
}
