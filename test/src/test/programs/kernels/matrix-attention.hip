// Attention with a running softmax on matrix cores. Each wave has 32 queries; it computes transposed scores, so that
// a lane's sums all belong to one query and serve as the next product's factor.
#include "matrix-tile.h"

constexpr int HEAD = 64, KEYS = 64, STRIDE = 64 + 8, THREADS = 4 * WAVE, COLUMNS = 2, QUERIES = 4 * COLUMNS * 16;

// The column of B that a lane's sums make.
__device__ inline Factor asFactor(Sums sums) {
  Factor factor;
#pragma unroll
  for (int k = 0; k < INPUTS; k++) {
    if (INPUTS == OUTPUTS) factor[k] = sums[k];
    else if (ROW_STEP == 2) factor[k] = __shfl(sums[k / 2], line() + k % 2 * 16);
    else factor[k] = __shfl(sums[k % OUTPUTS], line() + k / OUTPUTS * 16);
  }
  return factor;
}

// Queries, keys and the output have a row for each position; the values have one for each feature.
__global__ void __launch_bounds__(THREADS) attention(int length, float scale, const void *__restrict__ queries, const void *__restrict__ keys,
                                                     const void *__restrict__ values, float *__restrict__ out) {
  __shared__ __attribute__((aligned(16))) _Float16 ks[KEYS * STRIDE], vs[HEAD * STRIDE];
  const int t = threadIdx.x, first = blockIdx.x * QUERIES + t / WAVE * COLUMNS * 16;
  Factor q[COLUMNS][HEAD / 16];
  Sums o[COLUMNS][HEAD / 16] = {};
  float most[COLUMNS], total[COLUMNS] = {};
#pragma unroll
  for (int c = 0; c < COLUMNS; c++) {
    most[c] = -1e30f;
#pragma unroll
    for (int d = 0; d < HEAD / 16; d++) q[c][d] = loadFactor(static_cast<const _Float16 *>(queries) + (first + 16 * c) * HEAD + 16 * d, HEAD);
  }
  for (int key = 0; key < length; key += KEYS) {
#pragma unroll
    for (int i = 0; i < 64 * 8 / THREADS; i++) {
      const int row = t / 8 + i * (THREADS / 8), column = t % 8 * 8;
      *reinterpret_cast<Half8 *>(ks + row * STRIDE + column) = *reinterpret_cast<const Half8 *>(static_cast<const _Float16 *>(keys) + (key + row) * HEAD + column);
      *reinterpret_cast<Half8 *>(vs + row * STRIDE + column) = *reinterpret_cast<const Half8 *>(static_cast<const _Float16 *>(values) + row * length + key + column);
    }
    __syncthreads();
    Sums s[COLUMNS][KEYS / 16] = {};
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++)
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) {
        const Factor rows = loadFactor(ks + 16 * j * STRIDE + 16 * d, STRIDE);
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) s[c][j] = multiply(rows, q[c][d], s[c][j]);
      }
#pragma unroll
    for (int c = 0; c < COLUMNS; c++) {
      float next = most[c];
#pragma unroll
      for (int j = 0; j < KEYS / 16; j++)
#pragma unroll
        for (int r = 0; r < OUTPUTS; r++) next = fmaxf(next, s[c][j][r]);
#pragma unroll
      for (int apart = 16; apart < WAVE; apart *= 2) next = fmaxf(next, __shfl_xor(next, apart));
      const float shrink = __builtin_amdgcn_exp2f((most[c] - next) * scale), shift = -next * scale;
      most[c] = next;
      total[c] *= shrink;
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) o[c][d] *= shrink;
#pragma unroll
      for (int j = 0; j < KEYS / 16; j++)
#pragma unroll
        for (int r = 0; r < OUTPUTS; r++) total[c] += s[c][j][r] = __builtin_amdgcn_exp2f(s[c][j][r] * scale + shift);
    }
#pragma unroll
    for (int j = 0; j < KEYS / 16; j++) {
      Factor weights[COLUMNS];
#pragma unroll
      for (int c = 0; c < COLUMNS; c++) weights[c] = asFactor(s[c][j]);
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) {
        const Factor rows = loadFactor(vs + 16 * d * STRIDE + 16 * j, STRIDE);
#pragma unroll
        for (int c = 0; c < COLUMNS; c++) o[c][d] = multiply(rows, weights[c], o[c][d]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int c = 0; c < COLUMNS; c++) {
#pragma unroll
    for (int apart = 16; apart < WAVE; apart *= 2) total[c] += __shfl_xor(total[c], apart);
    const float inverse = 1 / total[c];
#pragma unroll
    for (int d = 0; d < HEAD / 16; d++)
#pragma unroll
      for (int r = 0; r < OUTPUTS; r++) out[(first + 16 * c + line()) * HEAD + 16 * d + rowOfSum(r)] = o[c][d][r] * inverse;
  }
}

int main() {
  const int length = 512;
  const float scale = 0.5f;  // of the exponent to base 2
  std::vector<unsigned short> halves[3];
  std::vector<float> q(length * HEAD), k(q.size()), v(q.size()), got(q.size()), weights(length);
  for (float &x : q) x = eighths(halves[0]);
  for (float &x : k) x = eighths(halves[1]);
  for (float &x : v) x = eighths(halves[2]);
  float *out = upload(got);
  attention<<<length / QUERIES, 4 * waveSize()>>>(length, scale, upload(halves[0]), upload(halves[1]), upload(halves[2]), out);
  TRY(hipMemcpy(got.data(), out, got.size() * sizeof(float), hipMemcpyDeviceToHost));
  int wrong = 0;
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
