// Two-pass reductions with warp shuffles and a functor: a float sum and an integer maximum.
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __NVCC__
#define SHFL_DOWN(...) __shfl_down_sync(0xffffffffu, __VA_ARGS__)
#else
#define SHFL_DOWN(...) __shfl_down(__VA_ARGS__)
#endif
#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr int BLOCK = 256;

struct Sum { __device__ float operator()(float a, float b) const { return a + b; } };
struct Max { __device__ int operator()(int a, int b) const { return a > b ? a : b; } };

template <class T, class Op> __device__ __forceinline__ T warpReduce(T v, Op op) {
#pragma unroll
  for (int d = warpSize / 2; d > 0; d /= 2) v = op(v, SHFL_DOWN(v, d));
  return v;
}

template <class T, class Op>
__global__ void __launch_bounds__(BLOCK) reduce(T *__restrict__ out, const T *__restrict__ in, int n, T identity) {
  __shared__ T partial[BLOCK / 32];
  const Op op{};
  const int stride = gridDim.x * BLOCK;
  T v = identity;
  int i = blockIdx.x * BLOCK + threadIdx.x;
  for (; i + 3 * stride < n; i += 4 * stride)
    v = op(v, op(op(in[i], in[i + stride]), op(in[i + 2 * stride], in[i + 3 * stride])));
  for (; i < n; i += stride) v = op(v, in[i]);

  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  v = warpReduce(v, op);
  if (lane == 0) partial[warp] = v;
  __syncthreads();
  if (warp == 0) {
    v = warpReduce(lane < BLOCK / warpSize ? partial[lane] : identity, op);
    if (lane == 0) out[blockIdx.x] = v;
  }
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }

template <class Op, class T> static T reduceOnDevice(const std::vector<T> &in, T identity) {
  const int blocks = 70;
  T *dIn = upload(in), *dPartial = upload(std::vector<T>(blocks + 1)), result;
  reduce<T, Op><<<blocks, BLOCK>>>(dPartial, dIn, int(in.size()), identity);
  reduce<T, Op><<<1, BLOCK>>>(dPartial + blocks, dPartial, blocks, identity);
  TRY(hipMemcpy(&result, dPartial + blocks, sizeof result, hipMemcpyDeviceToHost));
  return result;
}

int main() {
  // Small positive integers: the float sum is exact in any order, and a lost element shows.
  std::vector<float> values(400003);
  long long sum = 0;
  for (float &x : values) sum += int(x = float(1 + random24() % 31));
  std::vector<int> keys(200001);
  int largest = -(1 << 30);
  for (int &x : keys) {
    x = -1 - int(random24());
    if (x > largest) largest = x;
  }
  int wrong = reduceOnDevice<Sum>(values, 0.0f) != float(sum);
  wrong += reduceOnDevice<Max>(keys, -(1 << 30)) != largest;
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
