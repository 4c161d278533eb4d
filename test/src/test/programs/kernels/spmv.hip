// CSR sparse matrix times vector with uneven rows: one thread a row, and eight lanes a row joined by shuffles.
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __NVCC__
#define SHFL_DOWN(...) __shfl_down_sync(0xffffffffu, __VA_ARGS__)
#else
#define SHFL_DOWN(...) __shfl_down(__VA_ARGS__)
#endif
#define TRY(call) do { if ((call) != hipSuccess) { puts("FAIL: " #call); exit(1); } } while (0)

struct Csr {
  int rows;
  const int *rowStart, *column;
  const float *value;
};

__global__ void __launch_bounds__(128) spmvScalar(Csr a, const float *__restrict__ x, float *__restrict__ y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= a.rows) return;
  const int end = a.rowStart[row + 1];
  float sum = 0;
#pragma unroll 4
  for (int i = a.rowStart[row]; i < end; i++) sum += a.value[i] * x[a.column[i]];
  y[row] = sum;
}

template <int LANES>
__global__ void __launch_bounds__(256) spmvVector(Csr a, const float *__restrict__ x, float *__restrict__ y) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / LANES, lane = thread % LANES;
  float sum = 0;
  if (row < a.rows) {
    const int end = a.rowStart[row + 1];
    for (int i = a.rowStart[row] + lane; i < end; i += LANES) sum += a.value[i] * __ldg(&x[a.column[i]]);
  }
#pragma unroll
  for (int d = LANES / 2; d > 0; d /= 2) sum += SHFL_DOWN(sum, d, LANES);
  if (row < a.rows && lane == 0) y[row] = sum;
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
  const int rows = 6001, columns = 5003;
  std::vector<int> rowStart(1, 0), column;
  std::vector<float> value, x(columns), got(2 * rows, 99.0f);
  for (int r = 0; r < rows; r++) {
    const int length = r % 97 == 0 ? 100 + random24() % 100 : random24() % 48;
    for (int i = 0; i < length; i++) {
      column.push_back(random24() % columns);
      value.push_back(uniform());
    }
    rowStart.push_back(int(column.size()));
  }
  for (float &v : x) v = uniform();
  const Csr a = {rows, upload(rowStart), upload(column), upload(value)};
  float *dX = upload(x), *dY = upload(got);
  spmvScalar<<<(rows + 127) / 128, 128>>>(a, dX, dY);
  spmvVector<8><<<(rows * 8 + 255) / 256, 256>>>(a, dX, dY + rows);
  TRY(hipMemcpy(got.data(), dY, got.size() * sizeof(float), hipMemcpyDeviceToHost));

  int wrong = 0;
  for (int r = 0; r < rows; r++) {
    double want = 0;
    for (int i = rowStart[r]; i < rowStart[r + 1]; i++) want += double(value[i]) * x[column[i]];
    wrong += !(std::fabs(got[r] - want) <= 1e-4) + !(std::fabs(got[rows + r] - want) <= 1e-4);
  }
  puts(wrong ? "FAIL" : "PASS");
  return wrong != 0;
}
