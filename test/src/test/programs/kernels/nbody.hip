// All-pairs gravitational n-body step: float4 bodies tiled through dynamic LDS, rsqrtf, a partly unrolled inner loop.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

constexpr float SOFTENING = 0.01f;

__device__ __forceinline__ float3 attract(float4 self, float4 other, float3 acc) {
  const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
  const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
  const float pull = other.w * inverse * inverse * inverse;
  return make_float3(acc.x + dx * pull, acc.y + dy * pull, acc.z + dz * pull);
}

// A body's w is its mass; n is a multiple of the block size.
__global__ void advance(float4 *__restrict__ next, const float4 *__restrict__ bodies, float4 *__restrict__ velocity, int n, float dt) {
  extern __shared__ float4 tile[];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 self = bodies[i];
  float3 acc = make_float3(0, 0, 0);
  for (int first = 0; first < n; first += blockDim.x) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (unsigned j = 0; j < blockDim.x; j++) acc = attract(self, tile[j], acc);
    __syncthreads();
  }
  float4 v = velocity[i];
  v.x += acc.x * dt, v.y += acc.y * dt, v.z += acc.z * dt;
  velocity[i] = v;
  next[i] = make_float4(self.x + v.x * dt, self.y + v.y * dt, self.z + v.z * dt, self.w);
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p;
  TRY(hipMalloc(&p, v.size() * sizeof(T)));
  TRY(hipMemcpy(p, v.data(), v.size() * sizeof(T), hipMemcpyHostToDevice));
  return p;
}
static unsigned random24() { static unsigned s = 1; return (s = s * 1664525u + 1013904223u) >> 8; }
static float uniform() { return random24() / 8388608.0f - 1; }

int main() {
  const int n = 768, block = 128;
  const float dt = 0.5f;
  std::vector<float4> bodies(n), velocity(n), gotBodies(n), gotVelocity(n);
  for (float4 &b : bodies) b.x = uniform(), b.y = uniform(), b.z = uniform(), b.w = (1.5f + uniform()) / n;
  for (float4 &v : velocity) v.x = uniform(), v.y = uniform(), v.z = uniform(), v.w = 0;
  float4 *dBodies = upload(bodies), *dNext = upload(velocity), *dVelocity = upload(velocity);
  advance<<<n / block, block, block * sizeof(float4)>>>(dNext, dBodies, dVelocity, n, dt);
  TRY(hipMemcpy(gotBodies.data(), dNext, gotBodies.size() * sizeof(float4), hipMemcpyDeviceToHost));
  TRY(hipMemcpy(gotVelocity.data(), dVelocity, gotVelocity.size() * sizeof(float4), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int i = 0; i < n; i++) {
    const double p[3] = {bodies[i].x, bodies[i].y, bodies[i].z};
    double v[3] = {velocity[i].x, velocity[i].y, velocity[i].z};
    for (const float4 &b : bodies) {
      const double d[3] = {b.x - p[0], b.y - p[1], b.z - p[2]};
      const double r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFTENING;
      for (int c = 0; c < 3; c++) v[c] += dt * b.w * d[c] / (r2 * std::sqrt(r2));
    }
    const float gotP[3] = {gotBodies[i].x, gotBodies[i].y, gotBodies[i].z};
    const float gotV[3] = {gotVelocity[i].x, gotVelocity[i].y, gotVelocity[i].z};
    for (int c = 0; c < 3; c++)
      wrong += !(std::fabs(gotV[c] - v[c]) <= 2e-5) + !(std::fabs(gotP[c] - (p[c] + v[c] * dt)) <= 2e-5);
    wrong += gotBodies[i].w != bodies[i].w;
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
