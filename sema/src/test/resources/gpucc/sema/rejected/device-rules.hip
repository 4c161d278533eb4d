// What device code may not do.
#include <regex>

int counter;
int setting(int key);
const int kRuntime = setting(1);
struct Owner { std::regex pattern; int count; }; // error: no member named 'regex'
struct HostOnly { HostOnly() {} };
__host__ __device__ int both() { return setting(2); } // error: host function 'setting'
__host__ __device__ int unreached() { return setting(3); }
__device__ int runtime(int);
__device__ int dynamic = runtime(1); // error: needs dynamic initialization
__global__ int returns(); // error: must return 'void'
__host__ __device__ std::istream *overloaded(float); // error: no member named 'istream'
__device__ int overloaded(double);
__global__ void other() { overloaded(1.0f); }
struct Shape { __device__ virtual void draw(); };
struct Circle : Shape {};

__global__ void kernel(Owner *owner, Shape *shape) {
  counter = 1; // error: host variable 'counter'
  int a = kRuntime; // error: host variable 'kRuntime'
  HostOnly object; // error: host function 'HostOnly::HostOnly'
  both();
  int size = sizeof counter + sizeof setting(0);
}

__global__ void misuse(Owner *owner, Shape *shape, int n) {
  owner->count = 1;
  __shared__ int tile = 1; // error: cannot have an initializer
  int variable[n]; // error: not a constant expression
  other(); // error: cannot be called from device code
  other<<<1, 1>>>(); // error: launching a kernel
  throw 1; // error: no exceptions
  try {} catch (...) {} // error: no exceptions
  dynamic_cast<Circle *>(shape); // error: run-time type information
  typeid(*shape); // error: run-time type information
  thread_local int slot; // error: thread_local
}

struct Friendly { friend virtual __device__ void visit(Friendly) {} }; // error: can be virtual
__global__ void befriend() { visit(Friendly()); }
struct alignas(8) Tag {};
struct __attribute__((packed)) Tight { char c; [[no_unique_address]] Tag tag; }; // error: member of a packed class
__global__ void tight(Tight) {}

namespace children {
__device__ int __gpucc_configure(int, int);
__device__ void plain();
__global__ void parent() { plain<<<1, 1>>>(); } // error: is not a kernel
}
