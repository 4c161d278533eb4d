// A tiled matrix product with a block of results in each thread's registers.
constexpr int TILE = 64, DEPTH = 8, EACH = 4;

extern "C" __global__ void __launch_bounds__(256) product(const float *a, const float *b, float *c, int n) {
  __shared__ float left[DEPTH][TILE], right[DEPTH][TILE];
  const int x = threadIdx.x % 16 * EACH, y = threadIdx.x / 16 * EACH, row = blockIdx.y * TILE, column = blockIdx.x * TILE;
  float sums[EACH][EACH] = {};
  for (int start = 0; start < n; start += DEPTH) {
    for (int i = threadIdx.x; i < TILE * DEPTH; i += 256) {
      left[i % DEPTH][i / DEPTH] = a[(row + i / DEPTH) * n + start + i % DEPTH];
      right[i / TILE][i % TILE] = b[(start + i / TILE) * n + column + i % TILE];
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < DEPTH; k++)
      for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++) sums[i][j] += left[k][y + i] * right[k][x + j];
    __syncthreads();
  }
  for (int i = 0; i < EACH; i++)
    for (int j = 0; j < EACH; j++) c[(row + y + i) * n + column + x + j] = sums[i][j];
}
