// Each function here runs on both sides, so the host compiler says what the device must compute.
#include <cstdio>
#include <initializer_list>
#include <utility>

#define HD __host__ __device__

struct Trace {
  unsigned long long hash = 0;
  HD Trace &operator<<(long long value) { hash = hash * 1000003 + value; return *this; }
};

struct Noisy {
  Trace &trace;
  int id;
  HD Noisy(Trace &t, int i) : trace(t), id(i) { trace << id; }
  HD Noisy(const Noisy &o) : trace(o.trace), id(o.id + 10) { trace << id; }
  HD Noisy(Noisy &&o) : trace(o.trace), id(o.id + 100) { trace << id; }
  HD Noisy &operator=(const Noisy &o) { trace << 1000 + o.id; return *this; }
  HD ~Noisy() { trace << -id; }
  HD explicit operator bool() const { return id % 2; }
};
struct Holder { Noisy first, rest[2]; };
struct Referrer { const Noisy &kept; int extra = kept.id + 1; };

HD Noisy named(Trace &trace, int n) {
  Noisy result(trace, n);
  if (n > 2) return result;
  result.id += 5;
  return result;
}
HD Noisy either(Trace &trace, int n) {
  Noisy a(trace, 1), b(trace, 2);
  if (n % 2) return a;
  return b;
}

HD void lifetimes(Trace &trace, int n) {
  Holder holder{{trace, 1}, {{trace, 2}, {trace, 3}}};
  Holder copy = holder, moved = static_cast<Holder &&>(copy);
  copy = moved;
  Referrer referrer{Noisy(trace, 4)};
  trace << referrer.extra << named(trace, n).id;
  trace << either(trace, n).id;
  const int &member = Noisy(trace, 5).id;
  trace << member << (n % 2 ? Noisy(trace, 6) : holder.first).id;
  for (int left = n % 4; Noisy turn{trace, left * 2 + (left > 0)};) --left;
  if (Noisy tested{trace, n}) trace << 7;
  auto closure = [holder, local = Noisy(trace, 8)] { return holder.rest[1].id + local.id; };
  trace << closure();
  std::initializer_list<Noisy> list = {{trace, 9}, {trace, 11}};
  for (const Noisy &element : list) trace << element.id;
}

enum Level : unsigned char { kLow = 1, kHigh = 200 };
struct Bits { unsigned three : 3; int five : 5; };

HD void arithmetic(Trace &trace, int n) {
  unsigned char byte = n * 37;
  short half = -n * 1000;
  Bits bits = {unsigned(n) & 7, -n % 16};
  byte += 1.75;
  half >>= 2u;
  byte -= half;
  bool flag = n & 2;
  flag |= n & 4;
  trace << byte << half << flag << (bits.three - 9 < 0) << -bits.three / 2 << (bits.five += 20) << (kHigh + byte) / 2;
  trace << (-n < 1u) << (-n < 1L) << (n ? -1 : 1u) << ~byte << (byte << 20) << 'a' * -n << sizeof(n ? byte : byte);
  int cells[2][3] = {n, 2, 3, 4};
  int *p = &cells[0][2];
  trace << *p-- << *--p << p[1u] << (&cells[1] - cells) << (p - &cells[0][2]) << cells[1][2];
  (n % 2 ? cells[0][0] : cells[1][0]) += 5;
  trace << cells[0][0] << cells[1][0] << (n ?: 9);
}

struct Shared { int base; HD Shared(int b = 3) : base(b) {} HD virtual int get() const { return base; } };
struct Left : virtual Shared { int left = 4; HD int get() const override { return base + left; } };
struct Right : virtual Shared { int right; HD Right(int r) : Shared(50), right(r) {} };
struct Joined : Left, Right { HD Joined(int n) : Shared(n), Right(n * 2) {} };
struct Mixed {
  union { struct { short low, high; }; int whole; };
  HD Mixed(int n) : low(n), high(low + 1) {}
};

HD void classes(Trace &trace, int n) {
  Joined joined(n), copy = joined;
  const Right &right = copy;
  int Right::*field = &Right::right;
  int Joined::*widened = field;
  trace << right.get() << right.base << copy.*widened << Right(1).get() << Mixed(n).high;
  std::pair<int, long> pair(n, 2);
  auto &[first, second] = pair;
  first += second;
  auto [x, y] = pair;
  x = 0;
  int (*twice)(int) = [](auto v) { return v + v; };
  trace << pair.first << x << y << twice(n);
  struct Counter { int count = 0; HD int operator()() { return ++count; } } counter;
  trace << counter() << counter();
}

HD void heap(Trace &trace, int n) {
  struct Slot { Trace *trace = nullptr; HD ~Slot() { *trace << 12; } };
  Slot *slots = new Slot[n % 3 + 1];
  for (int i = 0; i <= n % 3; ++i) slots[i].trace = &trace;
  delete[] slots;
  int *numbers = new int[n + 2]{5, 6};
  Noisy *one = new Noisy(trace, numbers[1] + numbers[n + 1]);
  delete one;
  delete[] numbers;
}

constexpr int kParts = 4, kThreads = 8;

HD unsigned long long run(int part, int n) {
  Trace trace;
  if (part == 0) lifetimes(trace, n);
  if (part == 1) arithmetic(trace, n);
  if (part == 2) classes(trace, n);
  if (part == 3) heap(trace, n);
  return trace.hash;
}

__global__ void runAll(unsigned long long *out) { out[blockIdx.x * kThreads + threadIdx.x] = run(blockIdx.x, threadIdx.x); }

int main() {
  unsigned long long *device, got[kParts * kThreads];
  cudaMalloc(&device, sizeof got);
  runAll<<<kParts, kThreads>>>(device);
  int errors = cudaMemcpy(got, device, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < kParts * kThreads; ++i)
    if (got[i] != run(i / kThreads, i % kThreads)) printf("part %d differs for %d\n", i / kThreads, i % kThreads), ++errors;
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
