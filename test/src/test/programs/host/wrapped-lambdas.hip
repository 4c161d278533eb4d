// An unmarked lambda reaches a kernel inside an iterator, and one that only seems to stays as it is.
#include <hip/hip_runtime.h>

#include "../library/check.h"

namespace library {
template <class F> struct Computed {
  F function;
  size_t first;
  __host__ __device__ Computed operator+(size_t more) const { return {function, first + more}; }
  __device__ auto operator[](size_t i) const { return function(first + i); }
};

template <class F> Computed<F> computed(F function) { return Computed<F>{function, 0}; }
template <class In> __global__ void copy_kernel(In in, int *out) { out[threadIdx.x] = in[threadIdx.x]; }
template <class In> void copy(In in, int *out, int count) { copy_kernel<<<1, count>>>(in + 1, out); }

template <class T> void sample(const T *in, int *out, int stride) {
  using Value = T;
  const auto starts = computed([=, base = in + 2](size_t i) -> Value { return base[i * stride]; });
  ::library::copy(starts, out, 3);
}
}

template <class F> int *offset(int *p, F function) { return p + static_cast<int (*)()>(function)(); }

int main() {
  int *data;
  EXPECT(hipMallocManaged(&data, 20 * sizeof *data) == hipSuccess);
  for (int i = 0; i < 20; i++) data[i] = 100 + i;
  library::sample(data, data + 16, 3);
  library::copy(offset(data, [] { return 4; }), data + 19, 1);
  EXPECT(hipDeviceSynchronize() == hipSuccess && data[16] == 105 && data[18] == 111 && data[19] == 105);
  return finish();
}
