struct B { int a : 3; union { int u; float f; }; __device__ virtual int v() const { return a; } };
struct D final : B { int m = 1; __device__ D(int x) : m{x} {} __device__ ~D() {} __device__ operator int() { return m; }
  __device__ int v() const override { return B::v(); } friend __device__ D operator+(D a, D) { return a; } };
enum class E : char { X, Y = 2 };
__global__ void k(B *b, int n) { D d(n); int D::*p = &D::m; b->u = d + d + (d.*p) + int(E::Y) + b->v(); new (b) D{1}; }
