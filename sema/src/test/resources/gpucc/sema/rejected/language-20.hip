__device__ int waits(int x) {
  co_await x; // error: no coroutines
  co_yield x; // error: no coroutines
  co_return x; // error: no coroutines
}
__device__ void enumerations() {
  struct Plain {};
  using enum Plain; // error: 'using enum'
}

#include <stdlib.h>
consteval int positive(int x) { return x > 0 ? x : throw 1; }
constexpr int leaks() { return *new int(1); }
constexpr int dangles() {
  int *p = new int(1);
  delete p;
  return *p;
}
constexpr int refuses(int x) {
  if (x) throw x; // error: no exceptions
  return 0;
}
struct Refers { int &to; bool operator==(const Refers &) const = default; };
__device__ void evaluates(int x, Refers r) {
  constexpr int leaked = leaks(); // error: not freed
  constexpr int freed = dangles(); // error: after its lifetime
  r == r; // error: deleted function
  true <=> 1; // error: invalid operands
}
__device__ void calls(int x) {
  positive(x); // error: consteval function 'positive'
  positive(0); // error: an exception is thrown
  constexpr int harmless = refuses(0);
  refuses(x);
}

template <class T> concept Narrow = sizeof(T) < 4;
__device__ void constrained() {
  Narrow auto wide = 1L; // error: this constraint is not satisfied
}
