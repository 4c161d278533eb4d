// matrix-attention.hip with mma.sync. Each warp has 16 queries, and its scores serve as the next product's A.
#include "mma-tile.h"

constexpr int HEAD = 64, KEYS = 64, STRIDE = 64 + 8, THREADS = 256, QUERIES = THREADS / 32 * 16;

__device__ inline unsigned pack(float low, float high) {
  const half2 pair = __floats2half2_rn(low, high);
  return *reinterpret_cast<const unsigned *>(&pair);
}

__device__ inline float power(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

// Queries, keys and the output have a row for each position; the values have one for each feature.
__global__ void __launch_bounds__(THREADS) attention(int length, float scale, const half *__restrict__ queries, const half *__restrict__ keys,
                                                     const half *__restrict__ values, float *__restrict__ out) {
  __shared__ __align__(16) half ks[KEYS * STRIDE], vs[HEAD * STRIDE];
  const int t = threadIdx.x, first = (blockIdx.x * QUERIES + t / 32 * 16 + t % 32 / 4) * HEAD + t % 4 * 2;
  unsigned q[HEAD / 16][4], b[4];
  float o[HEAD / 8][4] = {}, most[2] = {-1e30f, -1e30f}, total[2] = {};
#pragma unroll
  for (int i = 0; i < HEAD / 4; i++) q[i / 4][i % 4] = *reinterpret_cast<const unsigned *>(queries + first + i % 2 * 8 * HEAD + i / 2 * 8);
  for (int key = 0; key < length; key += KEYS) {
#pragma unroll
    for (int i = 0; i < 64 * 8 / THREADS; i++) {
      const int row = t / 8 + i * (THREADS / 8), column = t % 8 * 8;
      *reinterpret_cast<uint4 *>(ks + row * STRIDE + column) = *reinterpret_cast<const uint4 *>(keys + (key + row) * HEAD + column);
      *reinterpret_cast<uint4 *>(vs + row * STRIDE + column) = *reinterpret_cast<const uint4 *>(values + row * length + key + column);
    }
    __syncthreads();
    float s[KEYS / 8][4] = {};
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++)
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) {
        loadColumns(b, ks + 16 * j * STRIDE + 16 * d, STRIDE);
        multiply(s[2 * j], q[d], b);
        multiply(s[2 * j + 1], q[d], b + 2);
      }
#pragma unroll
    for (int r = 0; r < 2; r++) {
      float next = most[r];
#pragma unroll
      for (int j = 0; j < KEYS / 4; j++) next = fmaxf(next, s[j / 2][2 * r + j % 2]);
#pragma unroll
      for (int apart = 1; apart < 4; apart *= 2) next = fmaxf(next, __shfl_xor_sync(~0u, next, apart));
      const float shrink = power((most[r] - next) * scale), shift = -next * scale;
      most[r] = next;
      total[r] *= shrink;
#pragma unroll
      for (int d = 0; d < HEAD / 4; d++) o[d / 2][2 * r + d % 2] *= shrink;
#pragma unroll
      for (int j = 0; j < KEYS / 4; j++) total[r] += s[j / 2][2 * r + j % 2] = power(s[j / 2][2 * r + j % 2] * scale + shift);
    }
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++) {
      unsigned weights[4];
#pragma unroll
      for (int i = 0; i < 4; i++) weights[i] = pack(s[2 * j + i / 2][i % 2 * 2], s[2 * j + i / 2][i % 2 * 2 + 1]);
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) {
        loadColumns(b, vs + 16 * d * STRIDE + 16 * j, STRIDE);
        multiply(o[2 * d], weights, b);
        multiply(o[2 * d + 1], weights, b + 2);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int r = 0; r < 2; r++) {
#pragma unroll
    for (int apart = 1; apart < 4; apart *= 2) total[r] += __shfl_xor_sync(~0u, total[r], apart);
    const float inverse = 1 / total[r];
#pragma unroll
    for (int d = 0; d < HEAD / 8; d++) *reinterpret_cast<float2 *>(out + first + r * 8 * HEAD + 8 * d) = {o[d][2 * r] * inverse, o[d][2 * r + 1] * inverse};
  }
}

int main() {
  const int length = 512;
  const float scale = 0.5f;  // of the exponent to base 2
  std::vector<half> halves[3];
  std::vector<float> q(length * HEAD), k(q.size()), v(q.size()), got(q.size()), weights(length);
  for (float &x : q) x = eighths(halves[0]);
  for (float &x : k) x = eighths(halves[1]);
  for (float &x : v) x = eighths(halves[2]);
  float *out = upload(got);
  attention<<<length / QUERIES, THREADS>>>(length, scale, upload(halves[0]), upload(halves[1]), upload(halves[2]), out);
  int wrong = cudaMemcpy(got.data(), out, got.size() * sizeof(float), cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < length; i++) {
    double total = 0;
    for (int j = 0; j < length; j++) {
      float score = 0;
      for (int d = 0; d < HEAD; d++) score += q[i * HEAD + d] * k[j * HEAD + d];
      total += weights[j] = std::exp2(score * scale);
    }
    for (int d = 0; d < HEAD; d++) {
      double want = 0;
      for (int j = 0; j < length; j++) want += weights[j] * v[d * length + j];
      wrong += !(std::fabs(got[i * HEAD + d] - want / total) < 1e-3);
    }
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
