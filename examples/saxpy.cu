// y = a * x + y on the GPU, checked on the CPU.
#include <cstdio>
#include <vector>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

int main() {
  const int n = 1 << 16;
  const size_t bytes = n * sizeof(float);
  std::vector<float> x(n), y(n, 1.0f);
  for (int i = 0; i < n; i++) x[i] = float(i);

  float *deviceX, *deviceY;
  cudaMalloc(&deviceX, bytes);
  cudaMalloc(&deviceY, bytes);
  cudaMemcpy(deviceX, x.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(deviceY, y.data(), bytes, cudaMemcpyHostToDevice);
  saxpy<<<(n + 255) / 256, 256>>>(n, 2.0f, deviceX, deviceY);
  cudaMemcpy(y.data(), deviceY, bytes, cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    std::printf("CUDA error: %s\n", cudaGetErrorString(error));
    return 1;
  }

  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += y[i] != 2.0f * x[i] + 1.0f;
  std::printf("saxpy: %d of %d results are right\n", n - wrong, n);
  return wrong != 0;
}
