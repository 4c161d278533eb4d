// Ends only if each thread has a default stream of its own.
#include "../../programs/runtime/api.h"

int main() {
  int *flag, one = 1, *device;
  OK(cudaMallocHost(&flag, sizeof(int)));
  OK(cudaMalloc(&device, sizeof(int)));
  *flag = 0;
  wait_for<<<1, 1>>>(flag);
  std::thread([&] {
    OK(cudaMemcpy(device, &one, sizeof one, cudaMemcpyHostToDevice));
    OK(cudaStreamSynchronize(0));
    add<<<1, 1>>>(flag, 1);
  }).join();
  OK(cudaStreamSynchronize(0));
  return finish();
}
