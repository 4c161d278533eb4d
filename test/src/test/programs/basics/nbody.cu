// All-pairs gravity with float4 and float3, a shared tile of bodies and rsqrtf, over three time steps.
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

constexpr int kBlock = 64;
constexpr float kSoftening = 0.05f;

__device__ float3 attract(float4 self, float4 other, float3 acc) {
  float3 r = make_float3(other.x - self.x, other.y - self.y, other.z - self.z);
  float inverse = rsqrtf(r.x * r.x + r.y * r.y + r.z * r.z + kSoftening);
  float s = other.w * inverse * inverse * inverse;
  acc.x += r.x * s;
  acc.y += r.y * s;
  acc.z += r.z * s;
  return acc;
}

// The w component of a position is the body's mass.
__global__ void advance(const float4* pos, float4* next, float3* vel, int n, float dt) {
  __shared__ float4 tile[kBlock];
  const int i = blockIdx.x * kBlock + threadIdx.x;
  const float4 nothing = make_float4(0.0f, 0.0f, 0.0f, 0.0f);
  float4 self = i < n ? pos[i] : nothing;
  float3 acc = {0.0f, 0.0f, 0.0f};
  for (int base = 0; base < n; base += kBlock) {
    int j = base + threadIdx.x;
    tile[threadIdx.x] = j < n ? pos[j] : nothing;
    __syncthreads();
#pragma unroll 8
    for (int k = 0; k < kBlock; ++k) acc = attract(self, tile[k], acc);
    __syncthreads();
  }
  if (i >= n) return;
  float3 v = vel[i];
  v = make_float3(v.x + acc.x * dt, v.y + acc.y * dt, v.z + acc.z * dt);
  vel[i] = v;
  next[i] = make_float4(self.x + v.x * dt, self.y + v.y * dt, self.z + v.z * dt, self.w);
}

int main() {
  const int n = 200, steps = 3;
  const float dt = 0.05f;
  std::mt19937 rng(7);
  std::uniform_real_distribution<float> place(-1.0f, 1.0f), mass(0.005f, 0.02f);
  std::vector<float4> pos(n);
  std::vector<float3> vel(n);
  std::vector<std::array<double, 3>> p(n), v(n);
  for (int i = 0; i < n; ++i) {
    pos[i] = {place(rng), place(rng), place(rng), mass(rng)};
    p[i] = {pos[i].x, pos[i].y, pos[i].z};
  }

  float4* d_pos[2];
  float3* d_vel;
  for (auto& buffer : d_pos) CHECK(cudaMalloc(&buffer, n * sizeof(float4)));
  CHECK(cudaMalloc(&d_vel, n * sizeof(float3)));
  CHECK(cudaMemset(d_vel, 0, n * sizeof(float3)));
  CHECK(cudaMemcpy(d_pos[0], pos.data(), n * sizeof(float4), cudaMemcpyHostToDevice));
  for (int s = 0; s < steps; ++s) {
    advance<<<(n + kBlock - 1) / kBlock, kBlock>>>(d_pos[s % 2], d_pos[1 - s % 2], d_vel, n, dt);
    CHECK(cudaGetLastError());
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j) {
        double d2 = kSoftening;
        for (int c = 0; c < 3; ++c) d2 += std::pow(p[j][c] - p[i][c], 2);
        for (int c = 0; c < 3; ++c) v[i][c] += dt * pos[j].w * (p[j][c] - p[i][c]) / std::pow(d2, 1.5);
      }
    for (int i = 0; i < n; ++i)
      for (int c = 0; c < 3; ++c) p[i][c] += v[i][c] * dt;
  }
  CHECK(cudaMemcpy(pos.data(), d_pos[steps % 2], n * sizeof(float4), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(vel.data(), d_vel, n * sizeof(float3), cudaMemcpyDeviceToHost));

  int errors = 0;
  for (int i = 0; i < n; ++i) {
    double dp = std::hypot(pos[i].x - p[i][0], pos[i].y - p[i][1], pos[i].z - p[i][2]);
    double dv = std::hypot(vel[i].x - v[i][0], vel[i].y - v[i][1], vel[i].z - v[i][2]);
    if (!(dp < 1e-5 && dv < 1e-5) && errors++ < 5) printf("body %d is off by %g and %g\n", i, dp, dv);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
