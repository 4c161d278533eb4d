// Compiled and run once, when gpucc is built, so that the AOT caches hold the classes that real
// programs need. It is meant to touch many features, not to compute anything useful.
#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>
#include <utility>

#define CHECK(call) do { if ((call) != cudaSuccess) { std::printf("%s:%d: %s\n", __FILE__, __LINE__, #call); return 1; } } while (0)

namespace tour {
enum class Kind : unsigned char { Small = 1, Large };
typedef struct { unsigned low : 4; int high : 12; union { float real; int whole; }; } Packed;
struct alignas(16) Particle { float4 position; double mass; short tags[4]; };
constexpr int square(int x) { return x * x; }
constexpr int TILE = square(4);
static_assert(TILE == 16 && sizeof(Particle) == 32, "layout");

struct Shape {
  __device__ virtual float area() const { return 1; }
  __device__ virtual ~Shape() {}
};
struct Disc : Shape {
  float radius;
  __device__ explicit Disc(float r) : radius(r) {}
  __device__ float area() const override { return 3.14159f * radius * radius; }
};

template <class T> struct Sum {
  T total{};
  __host__ __device__ Sum &operator+=(const T &value) { total += value; return *this; }
};

template <class T, class... Rest> __device__ auto largest(T first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) return first;
  else return max(first, largest(rest...));
}

template <class T, std::enable_if_t<std::is_floating_point<T>::value, int> = 0> __device__ T warpSum(T value) {
#pragma unroll
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(~0u, value, distance);
  return value;
}
}  // namespace tour

using namespace tour;
__constant__ float weights[2][3] = {{1, 2, 3}, {4, 5, 6}};
static __device__ unsigned counter = 1;
__managed__ int visits;

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__global__ void __launch_bounds__(256) multiply(const float *__restrict__ a, const float *__restrict__ b, float *c, int n) {
  __shared__ float left[TILE][TILE], right[TILE][TILE + 1];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * blockDim.x + x;
  float sum = 0;
  for (int k = 0; k < n; k += TILE) {
    left[y][x] = row < n && k + x < n ? a[row * n + k + x] : 0.0f;
    right[y][x] = b[(size_t)(k + y) * n + column];
    __syncthreads();
    for (int i = 0; i < TILE; ++i) sum += left[y][i] * right[i][x] * weights[i & 1][i % 3];
    __syncthreads();
  }
  sum = warpSum(fmaxf(expf(sum) / sqrtf(sum + 2), rsqrtf(fabsf(sum) + 1)));
  if (x == 0) atomicAdd(&c[row], sum);
}

__global__ void wander(Particle *particles, Packed packed, long long seed, Kind kind) {
  extern __shared__ int histogram[];
  const unsigned t = threadIdx.x;
  int stack[24], depth = 0;
  histogram[t] = 0;
  __syncthreads();
  uint64_t hash = seed * (t + 1) / (t % 7 + 1) % 1000003;
  while (depth < 24 && hash != 1) {
    switch (hash % 5) {
      case 0: stack[depth++] = int(hash >> 3); break;
      case 1: hash = hash << 7 | hash >> 57;
      default: stack[depth++] = t / packed.low;
    }
    hash = hash * 3 + 1;
  }
  Particle p = particles[t];
  auto scale = [&](auto factor) { p.position = make_float4(p.position.x * factor, sinf(p.mass), stack[t % depth], float(hash)); };
  scale(kind == Kind::Small ? 0.5 : std::numeric_limits<double>::epsilon());
  Disc disc(t);
  Shape plain, *shape = t & 1 ? &disc : &plain;
  p.mass = std::pow(p.mass, 2.0) + log(1.0 + t) / shape->area() + fibonacci(t % 4) + largest(1, packed.high, int(t));
  std::array<short, 2> pair{1, 2};
  for (auto tag : pair) p.tags[tag] = __popc(__ballot_sync(~0u, t & tag));
  particles[t] = p;
  atomicMax(&histogram[t % 4], atomicInc(&counter, 100));
  assert(depth > 0);
  if (seed == 0) printf("thread %u of %s: %f\n", t, "wander", p.mass);
  visits = 1;
}

template <class T, int N, class Body> __global__ void each(T *data, Body body) {
  Sum<T> sum;
  for (int i = threadIdx.x; i < N; i += blockDim.x * gridDim.x) sum += body(data[i]);
  data[threadIdx.x] = std::move(sum).total;
}

// Long enough for the emulator to compile the loop.
__global__ void repeat(float *data, int times) {
  __shared__ float last[32];
  for (int i = 0; i < times; i++) {
    float sum = data[threadIdx.x] + last[i & threadIdx.x];
    last[threadIdx.x] = sum > i ? sum / 3 : 1;
    data[(i + threadIdx.x) % 32] = i;
  }
}

int main() {
  const int n = 32;
  float *matrix, host[n * n] = {};
  Particle *particles;
  cudaEvent_t event;
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  CHECK(cudaMalloc(&matrix, 2 * sizeof host));
  CHECK(cudaMallocManaged(&particles, 64 * sizeof(Particle)));
  CHECK(cudaMemset(particles, 0, 64 * sizeof(Particle)));
  CHECK(cudaMemset(matrix, 0, 2 * sizeof host));
  CHECK(cudaMemcpy(matrix, host, sizeof host, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpyToSymbol(counter, &n, sizeof n));
  CHECK(cudaEventCreate(&event));
  multiply<<<dim3(2, 2), dim3(TILE, TILE)>>>(matrix, matrix, matrix + n * n, n);
  wander<<<1, 64, 64 * sizeof(int)>>>(particles, Packed{3, 5, {1.0f}}, 12345, Kind::Small);
  float offset = 2;
  each<float, n><<<1, n>>>(matrix, [=] __device__(float x) { return x + offset; });
  repeat<<<1, n>>>(matrix, 40001);
  CHECK(cudaEventRecord(event));
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaMemcpy(host, matrix, sizeof host, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(matrix));
  CHECK(cudaMalloc(&matrix, 64 << 20));
  CHECK(cudaFree(matrix));
  return 0;
}
