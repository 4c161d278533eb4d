__device__ int calls;

__global__ void count(int *out) { *out = ++calls; }

extern "C" int answer() {
  int *device, value = 0;
  cudaMalloc(&device, sizeof value);
  count<<<1, 1>>>(device);
  cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
  cudaFree(device);
  return value;
}
