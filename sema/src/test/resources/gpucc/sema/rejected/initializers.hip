// Ill-formed calls, initialisers and lambdas.
struct Point { int x, y; };
struct Explicit { __device__ explicit Explicit(int); };
struct Unique { Unique(const Unique &) = delete; };
struct Abstract { __device__ virtual void run() = 0; };
__device__ void overloaded(long);
__device__ void overloaded(double);

__device__ int initializers(int a, const int fixed, int *p, Point point, Unique &unique) {
  overloaded(1); // error: ambiguous
  overloaded(p); // error: no matching function
  Explicit implicit = 1; // error: cannot convert
  Explicit none; // error: no matching constructor
  Unique copy = unique; // error: deleted function
  Abstract abstract; // error: abstract class
  Point three = {1, 2, 3}; // error: excess elements
  auto [only] = point; // error: decomposes into 2 elements
  constexpr int late = fixed; // error: constant expression
  static_assert(sizeof(Point) == 4, "too big"); // error: static assertion failed: too big
  [] { return a; }; // error: 'a' is not captured
  [=] { a = 1; }; // error: cannot modify
  this; // error: non-static member function
  return; // error: should return a value
}
