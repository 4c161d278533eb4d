// Kernels that launch kernels.
#include "api.h"

struct Wide {
  char tag;
  double value;
};

__device__ int log_size, log_entries[16];

static __global__ void note(int entry, Wide wide = {1, 0.5}, short last = 3) {
  if (wide.tag == 1 && wide.value == 0.5 && last == 3) log_entries[log_size++] = entry;
}

template <int Depth> __global__ void nest(int entry) {
  if constexpr (Depth > 0) {
    note<<<1, 1, 0, cudaStreamTailLaunch>>>(entry + 2);
    nest<Depth - 1><<<1, 1>>>(10 * entry);
    auto kernel = note;
    kernel<<<1, 1>>>(entry + 1, {1, 0.5}, 3);
  }
}

__global__ void count_leaves(int *count, int depth) {
  extern __shared__ int room[];
  if (depth == 0) return room[99] = 1, (void)atomicAdd(count, room[99]);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  count_leaves<<<dim3(1, 2), 2, 400, stream>>>(count, depth - 1);
  cudaStreamDestroy(stream);
}

// It is far longer than any chain of nested grids may be.
__global__ void go_on(int *count) {
  if (++*count < 100) go_on<<<1, 1, 0, cudaStreamTailLaunch>>>(count);
}

__global__ void use_the_api(int *out) {
  add<<<1, 1024 + threadIdx.x>>>(out, 1);
  out[1 + threadIdx.x] = cudaGetLastError() + cudaGetLastError();
  if (threadIdx.x > 0) return;
  int *own, device;
  cudaMalloc(&own, 8);
  cudaMemsetAsync(own, 1, 8);
  add<<<1, 1>>>(own, 2);
  cudaMemcpyAsync(out + 3, own, 4, cudaMemcpyDeviceToDevice);
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(out + 4, cudaDevAttrWarpSize, device);
}

int main() {
  int *words, entries[4];
  OK(cudaMallocManaged(&words, 32));
  memset(words, 0, 32);
  nest<2><<<1, 1>>>(10);
  OK(cudaMemcpyFromSymbol(entries, log_entries, sizeof entries));
  EXPECT(std::vector(entries, entries + 4) == std::vector({101, 102, 11, 12}));
  count_leaves<<<1, 1>>>(words + 5, 3);
  go_on<<<1, 1>>>(words + 6);
  use_the_api<<<1, 2>>>(words);

  // The other kernels of such a program do not hold up the host.
  wait_for<<<1, 1>>>(words + 7);
  *(volatile int *)(words + 7) = 1;
  OK(cudaDeviceSynchronize());
  EXPECT(std::vector(words, words + 7) == std::vector<int>({1024, 0, cudaErrorInvalidConfiguration, 0x01010103, 32, 64, 100}));
  return finish();
}
