// Device function pointers in tables, in structs, and in a variable template that the host copies and passes back.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

template <class T> using fn_t = T (*)(T, T);

template <class T> __device__ T add(T a, T b) { return a + b; }
template <class T> __device__ T mul(T a, T b) { return a * b; }
static __device__ int difference(int a, int b) { return a - b; }
__device__ int larger(int a, int b) { return a > b ? a : b; }

template <class T> __device__ fn_t<T> p_add = add<T>;
template <class T> __device__ fn_t<T> p_mul = mul<T>;
__device__ fn_t<int> table[4] = {add<int>, difference, mul<int>, larger};

struct Step {
  fn_t<int> op;
  int operand;
};

template <class T> __global__ void apply(fn_t<T> op, T* data, T operand) { data[threadIdx.x] = (*op)(data[threadIdx.x], operand); }

// Neighbouring lanes call different functions.
__global__ void from_table(int* data) {
  int t = threadIdx.x;
  for (int k = 0; k <= t % 3; ++k) data[t] = table[(t + k) % 4](data[t], 5);
}

template <fn_t<int> Op> __global__ void fixed(int* data) { data[threadIdx.x] = Op(7, data[threadIdx.x]); }

__device__ fn_t<int> choose(int t) { return t % 5 < 2 ? &larger : &difference; }

__global__ void plan(Step* steps) { steps[threadIdx.x] = {choose(threadIdx.x), 40 - int(threadIdx.x)}; }

__global__ void follow(const Step* steps, int* data) {
  Step s = steps[threadIdx.x];
  data[threadIdx.x] = s.op(data[threadIdx.x], s.operand) + (s.op == table[3] ? 1000 : 0);
}

const int n = 100;

template <class T> bool check(const char* what, std::function<void(T*)> launch, std::function<T(int, T)> expected) {
  std::vector<T> data(n), got(n);
  for (int i = 0; i < n; ++i) data[i] = T(i * 7 % 31) - 9;
  T* d;
  CHECK(cudaMalloc(&d, n * sizeof(T)));
  CHECK(cudaMemcpy(d, data.data(), n * sizeof(T), cudaMemcpyHostToDevice));
  launch(d);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d));
  for (int i = 0; i < n; ++i)
    if (got[i] != expected(i, data[i])) return printf("%s: element %d is wrong\n", what, i), false;
  return true;
}

template <class T> bool through_the_host(T operand) {
  fn_t<T> h_add, h_mul;
  CHECK(cudaMemcpyFromSymbol(&h_add, p_add<T>, sizeof h_add));
  CHECK(cudaMemcpyFromSymbol(&h_mul, p_mul<T>, sizeof h_mul));
  auto launch = [&](T* d) {
    apply<T><<<1, n>>>(h_add, d, operand);
    apply<T><<<1, n>>>(h_mul, d, operand);
  };
  return check<T>("variable template", launch, [&](int, T v) { return (v + operand) * operand; });
}

int main() {
  bool ok = through_the_host(3) & through_the_host(1.5f) & through_the_host(-0.125);
  ok &= check<int>("table", [](int* d) { from_table<<<1, n>>>(d); }, [](int t, int v) {
    for (int k = t; k <= t + t % 3; ++k) v = k % 4 == 0 ? v + 5 : k % 4 == 1 ? v - 5 : k % 4 == 2 ? v * 5 : std::max(v, 5);
    return v;
  });
  ok &= check<int>("template argument", [](int* d) { fixed<difference><<<1, n>>>(d); }, [](int, int v) { return 7 - v; });

  Step* steps;
  CHECK(cudaMalloc(&steps, n * sizeof(Step)));
  plan<<<1, n>>>(steps);
  ok &= check<int>("stored", [&](int* d) { follow<<<1, n>>>(steps, d); },
                   [](int t, int v) { return t % 5 < 2 ? std::max(v, 40 - t) + 1000 : v - 40 + t; });
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
