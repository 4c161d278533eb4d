// Operands of the wrong kind.
namespace space {}
struct Number { __device__ operator int(); __device__ int operator+(long); __device__ void change(); };
__device__ int global;
__device__ void many(int *), many(char *), many(long *), many(float *), many(double *);
template <int N> struct Fixed {};
constexpr int broken() { return missing; } // error: undeclared identifier 'missing'
typedef void Callback(int);

__device__ void operands(Number number, const Number fixed, int local, Callback *callback) {
  local = space; // error: is not a value
  Number::change<int> instance; // error: expected ';'
  number + 1; // error: is ambiguous
  fixed.change(); // error: cannot be called on this object
  local->x; // error: is not a pointer
  callback(); // error: too few arguments
  many(1.0); // error: and 1 more candidates
  many(1, 2); // error: does not take 2 arguments
  __builtin_shufflevector(1); // error: invalid arguments
  [global] {}; // error: cannot be captured
  struct Inner { __device__ int get() { return local; } }; Inner().get(); // error: enclosing function
  Fixed<broken()> sized;
  local += {1}; // error: braced list
}
