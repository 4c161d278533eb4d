// Single and multiple inheritance with virtual calls, on objects that one kernel builds and later kernels use.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

__device__ int destroyed[2];

struct Shape {
  __device__ virtual ~Shape() { atomicAdd(&destroyed[0], 1); }
  __device__ virtual int area() const = 0;
  __device__ virtual int corners() const { return 4; }
  __device__ int score() const { return area() * 10 + corners(); }
};

struct Rectangle : Shape {
  int w, h;
  __device__ Rectangle(int w, int h) : w(w), h(h) {}
  __device__ int area() const override { return w * h; }
};

struct Triangle final : Rectangle {
  using Rectangle::Rectangle;
  __device__ int area() const override { return Rectangle::area() / 2; }
  __device__ int corners() const override { return 3; }
};

struct Labelled {
  long long label;
  __device__ explicit Labelled(long long l) : label(l) {}
  __device__ virtual long long describe() const { return label; }
};

// Shape is the second base here, so calls through a Shape* have to adjust `this`.
struct Frame : Labelled, Rectangle {
  __device__ Frame(int side, long long label) : Labelled(label), Rectangle(side, side) {}
  __device__ ~Frame() override { atomicAdd(&destroyed[1], (int)label); }
  __device__ int area() const override { return w * h - (int)label; }
  __device__ long long describe() const override { return label * 1000 + w; }
};

struct alignas(16) Slot { unsigned char bytes[48]; };
static_assert(sizeof(Frame) <= sizeof(Slot), "every shape fits in a slot");

__global__ void build(Slot* slots, Shape** shapes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i % 3 == 0) shapes[i] = new (slots + i) Rectangle(i, 3);
  else if (i % 3 == 1) shapes[i] = new (slots + i) Triangle(i, 5);
  else shapes[i] = new (slots + i) Frame(i, i % 7);
}

__global__ void measure(Shape* const* shapes, long long* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[3 * i] = shapes[i]->score();

  Labelled plain(-i);
  const Labelled* l = i % 3 == 2 ? static_cast<const Frame*>(shapes[i]) : &plain;
  out[3 * i + 1] = l->describe();

  Triangle local(i, 9);  // one call site sees objects on the stack and in global memory
  const Shape& either = i % 2 ? local : *shapes[i];
  int (Shape::*query)() const = i % 4 < 2 ? &Shape::area : &Shape::corners;
  out[3 * i + 2] = (either.*query)();
}

__global__ void destroy(Shape** shapes) { shapes[blockIdx.x * blockDim.x + threadIdx.x]->~Shape(); }

int main() {
  const int blocks = 2, threads = 80, n = blocks * threads;
  Slot* slots;
  Shape** shapes;
  long long* d_out;
  CHECK(cudaMalloc(&slots, n * sizeof(Slot)));
  CHECK(cudaMalloc(&shapes, n * sizeof(Shape*)));
  CHECK(cudaMalloc(&d_out, 3 * n * sizeof(long long)));
  build<<<blocks, threads>>>(slots, shapes);
  measure<<<blocks, threads>>>(shapes, d_out);
  destroy<<<blocks, threads>>>(shapes);
  CHECK(cudaGetLastError());

  std::vector<long long> out(3 * n);
  int counts[2], labels = 0, errors = 0;
  CHECK(cudaMemcpy(out.data(), d_out, 3 * n * sizeof(long long), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpyFromSymbol(counts, destroyed, sizeof counts));
  for (int i = 0; i < n; ++i) {
    const int areas[] = {3 * i, 5 * i / 2, i * i - i % 7}, corners[] = {4, 3, 4}, kind = i % 3;
    const int queries[] = {areas[kind], 9 * i / 2, corners[kind], 3};
    const long long want[] = {areas[kind] * 10 + corners[kind], kind == 2 ? i % 7 * 1000 + i : -i, queries[i % 4]};
    for (int k = 0; k < 3; ++k)
      if (out[3 * i + k] != want[k] && errors++ < 5) printf("shape %d.%d: %lld, expected %lld\n", i, k, out[3 * i + k], want[k]);
    if (kind == 2) labels += i % 7;
  }
  if (counts[0] != 2 * n || counts[1] != labels) printf("destructors counted %d and %d\n", counts[0], counts[1]), ++errors;
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
