// Ill-formed classes, and misuse of well-formed ones.
struct Base { int value; __device__ void method(); __device__ static void shared(); };
struct Left : Base { int twin; };
struct Right : Base { int twin; };
struct Both : Left, Right {};
struct Hidden : private Base {};
struct Virtual : virtual Base {};
struct Other {};
struct Doubled { int a; int a; __device__ Doubled(); }; // error: redefinition of 'a'
struct Stray { __device__ void run() override; }; // error: overrides no virtual function
struct Lazy { __device__ void run() = default; }; // error: only special member functions
struct alignas(3) Odd { __device__ Odd(); }; // error: not a power of 2
struct Wrong { __device__ Wrong() : nothing(1) {} }; // error: not a field or base
__device__ void Base::absent() {} // error: does not match any declaration
struct Copied { __device__ Copied(const Copied &); };
union Either { Copied copied; int number; };
struct Kernels { __global__ void run(); }; // error: must be a free function
struct Explicit { __device__ explicit Explicit(int, int); };

__global__ void misuse(Both *both, Hidden *hidden, Base *base, Either *either) {
  sizeof(Doubled);
  sizeof(Stray);
  sizeof(Odd);
  both->twin = 1; // error: it could mean 'Right::twin'
  base = both; // error: ambiguous base
  base = hidden; // error: inaccessible base
  static_cast<Virtual *>(base); // error: through a virtual base
  base->Other::~Other, both->Other::operator=({}); // error: not a base
  Base::method(); // error: without an object
  auto bound = &base->method; // error: can only be called
  Either copy = *either; // error: cannot be copied or destroyed trivially
  Explicit listed = {1, 2}; // error: is explicit
}
