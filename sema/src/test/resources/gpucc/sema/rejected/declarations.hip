// Ill-formed declarations and initializers in a function.
struct Pair { int a, b; };
struct Holder { int &reference; };
struct Either { __device__ operator long(); __device__ operator double(); };
struct Two { __device__ Two(long); __device__ Two(double); };
__device__ int twice(int);
__device__ long twice(int); // error: conflicting types
__device__ void gone() __attribute__((unavailable("use another")));
__device__ void overloaded(int), overloaded(float);

__device__ void declares(Pair pair, Either either) {
  int negative[-1]; // error: cannot have -1 elements
  int &*pointer; // error: cannot form a pointer to
  typedef int Vector __attribute__((vector_size())); // error: takes one argument
  typedef int Wide __attribute__((mode(DI))); // error: the attribute 'mode'
  enum Huge : __int128 { kHuge = (__int128)1 << 64 }; // error: of more than 64 bits
  const int fixed; // error: needs an initializer
  int several(1, 2); // error: single expression
  Holder holder = {}; // error: must be initialized
  Pair unknown = {.c = 1}; // error: names no part
  Pair again = {.a = 1, .a = 2}; // error: one object twice
  Pair pairs[2] = {[0].a = 1, 2}; // error: without a designator
  auto [low, high] = 1; // error: cannot decompose
  auto *star = 1; // error: cannot deduce
  auto list = {1, 2}; // error: <initializer_list>
  int number = overloaded; // error: cannot convert the overloaded function
  overloaded; // error: which overload
  int chosen = either; // error: is ambiguous
  Two two(1); // error: is ambiguous
  gone(); // error: unavailable: use another
}
