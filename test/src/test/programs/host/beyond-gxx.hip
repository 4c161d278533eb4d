// What nvcc or clang accept and g++ by itself does not, with the same meaning on both sides.
#include <hip/hip_runtime.h>

#include <cstdio>

namespace shapes {
template <class T> struct Box { T value; };
struct Point { int x; };
}
using namespace shapes;

template <class T> struct Holder {
  using Box = Box<T>;
  Point Point;
  Box box;

  template <class U, int N> struct Kind { static constexpr int value = 0; };
  template <> struct Kind<char, 1> { static constexpr int value = 1; };
  template <class U> __host__ __device__ int pick(U) const { return 100; }
  template <> __host__ __device__ int pick<shapes::Box<T>>(shapes::Box<T>) const { return 200; }

  __host__ __device__ int sum() const {
    return Point.x + Kind<char, 1>::value + Kind<char, 2>::value + pick(1) + pick(box) + pick<short>(1);
  }
};

template <int N> struct Counters {
  static constexpr int counts = N;
  struct Storage { int counts[counts]; };
};
static_assert(sizeof(Counters<3>::Storage) == 12);

typedef float Three __attribute__((ext_vector_type(3)));
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
struct Packed { char tag; Three three; Vector<__bf16, 4> narrow; };

__host__ __device__ float mix(Three v) { Three twice = v * 2 + v; return twice.x + twice[2]; }

template <class V> __global__ void last(V v, float *out) { out[2] = v.w; }
__global__ void sum(Holder<long> holder, Packed packed, __bf16 half, float *out) {
  out[0] = holder.sum();
  out[1] = mix(packed.three) + float(packed.narrow[3]) + float(half);
}

template <class T> __managed__ T total = T(10);
template <int N> static __managed__ int bins[N];
template <class T> __global__ void add() { total<T> += T(1), bins<2>[1] += total<char>; }

int main() {
  float *out;
  (void)hipMallocManaged(&out, 3 * sizeof *out);
  Holder<long> holder{{1000}, {}};
  // ROCm's hip_runtime.h brings these along.
  std::array<int, 2> order{2, 1};
  std::sort(order.begin(), order.end());
  std::this_thread::sleep_for(std::chrono::microseconds(order[0]));
  Packed packed{'p', {1, 2, 3}, {}};
  packed.narrow[3] = 257.5f;
  sum<<<1, 1>>>(holder, packed, __bf16(0.5f), out);
  last<<<1, 1>>>(Vector<int, 4>{1, 2, 3, 4}, out);
  total<float> += 0.5f;
  add<float><<<1, 1>>>();
  bool ok = hipDeviceSynchronize() == hipSuccess && out[0] == 1401 && holder.sum() == 1401;
  ok = ok && out[1] == 12 + 258.5f && mix(packed.three) == 12 && out[2] == 4 && total<float> == 11.5f && bins<2>[1] == 10;
  puts(ok ? "PASS" : "FAIL");
}
