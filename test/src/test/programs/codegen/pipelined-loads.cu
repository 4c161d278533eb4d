// Loops whose loads start a trip early. Each input ends where its last load does, so the emulator
// reports a load of a trip that never runs.
#include <initializer_list>

#include "../library/check.h"

constexpr int TILE = 16;

__global__ void multiply(const float *a, const float *b, float *c, int rows, int columns, int depth) {
  __shared__ float as[TILE][TILE], bs[TILE][TILE];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
  float sum = 0;
  for (int k = 0; k < depth; k += TILE) {
    as[y][x] = row < rows && k + x < depth ? a[row * depth + k + x] : 0;
    bs[y][x] = column < columns && k + y < depth ? b[(k + y) * columns + column] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) sum += as[y][i] * bs[i][x];
    __syncthreads();
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

__global__ void gather(const int *starts, const int *indices, const float *values, float *sums) {
  float sum = 0;
  for (int i = starts[threadIdx.x]; i < starts[threadIdx.x + 1]; i++) sum += values[indices[i]];
  sums[threadIdx.x] = sum;
}

// Each trip reads what another thread wrote in the one before.
__global__ void relay(float *data, int trips) {
  __shared__ float tile[64];
  for (int trip = 0; trip < trips; trip++) {
    tile[threadIdx.x] = data[trip * 64 + threadIdx.x];
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 64; i++) sum += tile[i];
    data[(trip + 1) * 64 + 63 - threadIdx.x] = sum / 64 + 1;
    __syncthreads();
  }
}

template <class T, class F> T *filled(int count, F element) {
  T *data;
  cudaMallocManaged(&data, count * sizeof(T));
  for (int i = 0; i < count; i++) data[i] = element(i);
  return data;
}

int main() {
  const auto small = [](int i) { return i * 7 % 11; };
  for (const int depth : {1, 16, 17, 250}) {
    const int rows = 21, columns = 30;
    float *a = filled<float>(rows * depth, small), *b = filled<float>(depth * columns, small);
    float *c = filled<float>(rows * columns, small);
    multiply<<<dim3(2, 2), dim3(TILE, TILE)>>>(a, b, c, rows, columns, depth);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    for (int i = 0; i < rows * columns; i++) {
      float sum = 0;
      for (int k = 0; k < depth; k++) sum += a[i / columns * depth + k] * b[k * columns + i % columns];
      EXPECT(c[i] == sum);
    }
  }

  int *starts = filled<int>(41, [](int i) { return i * i / 5; }), *indices = filled<int>(starts[40], small);
  float *values = filled<float>(11, small), *sums = filled<float>(40, small);
  gather<<<1, 40>>>(starts, indices, values, sums);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int row = 0; row < 40; row++) {
    float sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[indices[i]];
    EXPECT(sums[row] == sum);
  }

  float *data = filled<float>(6 * 64, [](int) { return 0; });
  relay<<<1, 64>>>(data, 5);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(data[5 * 64] == 5);
  return finish();
}
