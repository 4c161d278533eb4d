// Namespaces, ADL, enum class, unions, bit-fields, references, structured bindings, range-for, goto and an irreducible loop.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

namespace geometry::flat {
struct Point { int x, y; };
__device__ int size(Point p) { return abs(p.x) + abs(p.y); }
inline namespace v2 { __device__ Point turn(Point p) { return {-p.y, p.x}; } }
}
namespace counting {
struct Range {
  int first, last;
  struct Iterator {
    int at;
    __device__ int operator*() const { return at; }
    __device__ void operator++() { ++at; }
    __device__ bool operator!=(Iterator o) const { return at != o.at; }
  };
};
__device__ Range::Iterator begin(Range r) { return {r.first}; }
__device__ Range::Iterator end(Range r) { return {r.last}; }
__device__ int size(Range r) { return r.last - r.first; }
}
namespace flat = geometry::flat;

enum class Suit : unsigned char { Clubs = 1, Hearts = 100, Spades = 200 };
struct Card { unsigned rank : 4; int bonus : 5; bool face_up : 1; unsigned long long serial : 40; Suit suit; };
struct Value {
  bool is_real;
  union { float real; short halves[2]; };
};
struct Record { Card card; Value value; int numbers[5]; };

namespace {
__device__ int& smaller(int& a, int& b) { return b < a ? b : a; }

// The loop has two entries, and lanes of one warp use both.
__device__ int two_entries(int n) {
  int acc = 1;
  if (n % 3 == 0) goto second;
first:
  acc = acc * 3 % 1009;
  if (--n <= 0) goto done;
second:
  acc += n;
  if (--n > 0) goto first;
done:
  return acc;
}
}

namespace app {
__global__ void tour(Record* records) {
  const int t = threadIdx.x;
  auto& [card, value, numbers] = records[t];
  card.rank += 9;  // wraps at 16
  card.bonus = -card.bonus / 2;
  card.face_up = !card.face_up;
  card.serial = card.serial * 3 + card.rank;
  card.suit = card.suit > Suit::Hearts ? Suit::Clubs : static_cast<Suit>(2 * int(card.suit));
  if (value.is_real) value = Value{true, {value.real * 0.5f}};
  else value.halves[1] -= value.halves[0];

  auto [x, y] = turn(flat::Point{t, -7});
  numbers[0] = x * 1000 + y + size(flat::Point{-t, 2}) * size(counting::Range{3, 8});
  int cells[3] = {t % 7, 3, t % 5};
  smaller(cells[0], cells[2]) += 10;
  for (int& c : cells) c *= 2;
  numbers[1] = cells[0] * 10000 + cells[1] * 100 + cells[2];
  numbers[2] = two_entries(t);
  numbers[3] = 0;
  for (int k : counting::Range{t / 2, t}) numbers[3] += k;
  numbers[4] = -1;
  for (int a = 2; a < 10; ++a)
    for (int b = a; b < 10; ++b)
      if (int product = a * b; product == t) { numbers[4] = a; goto found; }
  return;
found:
  numbers[4] *= 11;
}
}

int main() {
  const int n = 90;
  std::vector<Record> in(n), out(n);
  for (int t = 0; t < n; ++t) {
    in[t].card = {unsigned(t % 16), t % 32 - 16, t % 3 == 0, 0x7000000000ULL + t, t % 2 ? Suit::Spades : Suit::Hearts};
    if ((in[t].value.is_real = t % 4 == 0)) in[t].value.real = t + 1.0f;
    else in[t].value.halves[0] = t, in[t].value.halves[1] = 50;
  }
  Record* d;
  CHECK(cudaMalloc(&d, n * sizeof(Record)));
  CHECK(cudaMemcpy(d, in.data(), n * sizeof(Record), cudaMemcpyHostToDevice));
  app::tour<<<1, n>>>(d);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out.data(), d, n * sizeof(Record), cudaMemcpyDeviceToHost));

  int errors = 0;
  for (int t = 0; t < n; ++t) {
    const auto& [c, v, got] = out[t];
    int acc = 1, left = t, factor = 0, low = t % 5 < t % 7;
    for (bool adding = t % 3 == 0; left == t || left > 0; adding = !adding, --left) acc = adding ? acc + left : acc * 3 % 1009;
    for (int a = 9; a >= 2; --a) factor = t % a == 0 && t / a >= a && t / a < 10 ? a : factor;
    bool ok = c.rank == (t + 9) % 16 && c.bonus == (16 - t % 32) / 2 && c.face_up == (t % 3 != 0) &&
              c.serial == 0x5000000000ULL + 3 * t + (t + 9) % 16 && c.suit == (t % 2 ? Suit::Clubs : Suit::Spades) &&
              (t % 4 ? v.halves[0] == t && v.halves[1] == 50 - t : v.real == (t + 1) / 2.0f) &&
              got[0] == 7010 + 6 * t && got[1] == (t % 7 + 10 * !low) * 20000 + 600 + (t % 5 + 10 * low) * 2 &&
              got[2] == acc && got[3] == (t - t / 2) * (t / 2 + t - 1) / 2 && got[4] == (factor ? 11 * factor : -1);
    if (!ok && errors++ < 5) printf("record %d is wrong\n", t);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
