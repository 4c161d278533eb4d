// The types of expressions, conversions and initialisers.
#define SAME(expression, ...) static_assert(__is_same(decltype(expression), __VA_ARGS__), #expression)

enum Small { kOne = 1, kTwo };
enum Copied { kCopy = kOne, kBelow = (kCopy - 2) / 2.0 < 0 };
enum Wide { kBig = 1ull << 40 };
enum Top { kTop = 0x80000000u };
enum class Scoped : unsigned char { kA = 200, kB };
struct Bits { unsigned narrow : 5; unsigned full : 32; long long wide : 40; };
struct Point { int x, y; };
struct Line { Point from, to; int marks[2] = {7, 8}; };
union Either { int whole; float real; };
struct Tagged { int tag; union { int number; char letter; }; };
typedef struct { int value; } Plain;
typedef float Float4 __attribute__((ext_vector_type(4)));
typedef int Int4 __attribute__((ext_vector_type(4)));
typedef float Float2 __attribute__((ext_vector_type(2)));
constexpr int kTable[][2] = {1, 2, {3}, 5, 6};
const float kHalf = 0.5f;

constexpr int count(int n) {
  int total = 0;
  for (int i = 0; i < n; ++i) {
    switch (i % 3) {
      case 0: continue;
      case 1: total += i; break;
      default: total -= 1;
    }
  }
  int digits[] = {1, 2, 3};
  for (int &digit : digits) digit *= 2;
  auto [a, b, c] = digits;
  do total += a + b + c; while (false);
  return total;
}

__device__ void arithmetic(char c, unsigned u, long l, unsigned long ul, long long ll, float f, Bits bits) {
  SAME(c + c, int);
  SAME(u + c, unsigned);
  SAME(u + l, long);
  SAME(ul + ll, unsigned long long);
  SAME(ll * f, float);
  SAME(f * 2.0, double);
  SAME(c << l, int);
  SAME(-u, unsigned);
  SAME(!f, bool);
  SAME(c++, char);
  SAME(++c, char &);
  SAME(c += f, char &);
  SAME((c, f), float &);
  SAME(c ? c : c, char &);
  SAME(c ? c : u, unsigned);
  SAME(+bits.narrow, int);
  SAME(+bits.full, unsigned);
  SAME(+kOne, int);
  SAME(+kBig, long);
  SAME(+kTop, unsigned);
  SAME(bits.wide, long long);
  SAME(sizeof f, unsigned long);
  static_assert(sizeof(Wide) == 8 && sizeof(Scoped) == 1 && int(Scoped::kB) == 201 && kTwo == 2 && kBelow);
  static_assert(-1 > 1u && -1 < 1L && (unsigned char)300 == 44 && -7 / 2 == -3 && (int)2.9 == 2);
  static_assert(count(7) == 15);
  f = kHalf * (c ? kHalf : f);
}

__device__ void pointers(int *p, const int *q, void *v, int (&row)[3], int (*function)(int), const Point *point) {
  SAME(p - q, long);
  SAME(1 + p, int *);
  SAME(2[q], const int &);
  SAME(p ? p : q, const int *);
  SAME(p ? p : v, void *);
  SAME(p ? nullptr : p, int *);
  SAME(&row, int (*)[3]);
  SAME(+row, int *);
  SAME(**function, int (&)(int));
  SAME(point->x, int);
  SAME((point->x), const int &);
  SAME(Point{}.x, int);
  SAME((Point{}.x), int &&);
  SAME(&Point::y, int Point::*);
  SAME(point->*&Point::y, const int &);
  SAME("ab", const char (&)[3]);
  SAME(reinterpret_cast<float &>(*p), float &);
  SAME((char *)q, char *);
  SAME(const_cast<int *>(q), int *);
  p = 0;
  v = p == nullptr || !q ? 0 : p;
}

__device__ void initialisers() {
  static_assert(sizeof kTable == 24 && kTable[1][1] == 0 && kTable[2][0] == 5);
  constexpr Line line = {1, 2, {3}};
  static_assert(line.to.x == 3 && line.to.y == 0 && line.marks[1] == 8);
  constexpr Point named = {.y = 4};
  static_assert(named.x == 0 && named.y == 4);
  constexpr Tagged tagged = {1, {5}};
  static_assert(tagged.number == 5 && __builtin_offsetof(Tagged, letter) == 4);
  constexpr char text[8] = "abc";
  static_assert(text[2] == 'c' && text[7] == 0);
  static_assert(__builtin_offsetof(Line, marks[1]) == 20 && Either{3}.whole == 3 && Plain{}.value == 0);
  auto one{1};
  const auto &bound = 2.0;
  auto &&forwarded = one;
  decltype(auto) exact = (one);
  auto *pointer = &bound;
  SAME(one, int);
  SAME(bound, const double &);
  SAME(forwarded, int &);
  SAME(exact, int &);
  SAME(pointer, const double *);
  union { int whole; float real; };
  whole = ({ int twice = one * 2; twice + 1; });
}

__device__ void vectors(Float4 v) {
  SAME(v * 2.0f, Float4);
  SAME(v < v, Int4);
  SAME(+v.xy, Float2);
  v.hi = v.yx;
  v[1] = v.w + Float4{1, 2, 3, 4}.x;
}
