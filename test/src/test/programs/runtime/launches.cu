// Every form of launch, what is refused, and the questions about a kernel.
#include <cooperative_groups.h>

#include "api.h"

namespace cg = cooperative_groups;

template <class T> __global__ void store(T *to, T value) { *to = value; }

// Each round reads what the next block wrote in the round before.
__global__ void __launch_bounds__(128) rotate(int *values) {
  cg::grid_group grid = cg::this_grid();
  __shared__ int held[100];
  for (int round = 0; round < 3; round++) {
    held[threadIdx.x] = values[(grid.thread_rank() + blockDim.x) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = held[threadIdx.x];
    grid.sync();
  }
}

void test_forms() {
  double *seen, value = 2;
  void *arguments[] = {&seen, &value};
  cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
  cudaLaunchConfig_t config = {1, 1};
  OK(cudaMallocManaged(&seen, 3 * sizeof *seen));
  OK(cudaLaunchKernel((void *)store<double>, 1, 1, arguments, 0, 0));
  seen++, value++;
  OK(cudaLaunchKernelExC(&config, (void *)store<double>, arguments));
  OK(cudaLaunchKernelEx(&config, store<double>, seen + 1, 4));
  OK(cudaDeviceSynchronize());
  EXPECT(seen[-1] == 2 && seen[0] == 3 && seen[1] == 4);
  cluster.val.clusterDim = {2, 1, 1};
  config.attrs = &cluster, config.numAttrs = 1;
  FAILS(cudaErrorNotSupported, cudaLaunchKernelExC(&config, (void *)store<double>, arguments));
}

// None of them harms later work.
void test_refusals(const cudaDeviceProp &properties) {
  int *values = nullptr;
  void *arguments[] = {&values};
  FAILS(cudaErrorInvalidConfiguration, cudaLaunchKernel(rotate, 0, 1, arguments));
  FAILS(cudaErrorInvalidConfiguration, cudaLaunchKernel(rotate, 1, dim3(64, 32), arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(rotate, 1, 129, arguments));
  FAILS(cudaErrorInvalidValue, cudaLaunchKernel(rotate, 1, 1, arguments, properties.sharedMemPerBlockOptin - 399));
  FAILS(cudaErrorInvalidDeviceFunction, cudaLaunchKernel((void *)test_forms, 1, 1, arguments, 0, 0));
  FAILS(cudaErrorCooperativeLaunchTooLarge, cudaLaunchCooperativeKernel(rotate, 1 << 20, 100, arguments));
  OK(cudaDeviceSynchronize());
}

void test_questions(const cudaDeviceProp &properties) {
  cudaFuncAttributes attributes;
  int blocks, again, grid, block;
  OK(cudaFuncSetAttribute(rotate, cudaFuncAttributeMaxDynamicSharedMemorySize, 1000));
  FAILS(cudaErrorInvalidValue, cudaFuncSetAttribute(rotate, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  OK(cudaFuncSetCacheConfig(rotate, cudaFuncCachePreferL1));
  OK(cudaFuncSetSharedMemConfig(rotate, cudaSharedMemBankSizeFourByte));
  OK(cudaFuncGetAttributes(&attributes, rotate));
  EXPECT(attributes.maxThreadsPerBlock == 128 && attributes.sharedSizeBytes == 400 && attributes.numRegs > 0);
  EXPECT(attributes.maxDynamicSharedSizeBytes == 1000);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, rotate));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, rotate, block, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&again, rotate, block, 0, cudaOccupancyDefault));
  EXPECT(block == 128 && blocks > 0 && again == blocks && grid == blocks * properties.multiProcessorCount);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, rotate, 256, 0));
  EXPECT(blocks == 0);
}

// A captured one must not run at once.
void test_cooperative_launch() {
  int *values;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  void *arguments[] = {&values};
  OK(cudaStreamCreate(&stream));
  OK(cudaMallocManaged(&values, 700 * sizeof(int)));
  for (int i = 0; i < 700; i++) values[i] = i;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaLaunchCooperativeKernel(rotate, 7, 100, arguments, 0, stream));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaLaunchCooperativeKernel(rotate, 7, 100, arguments));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 700; i++) EXPECT(values[i] == (i + 300) % 700);
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 700; i++) EXPECT(values[i] == (i + 600) % 700);
}

int main() {
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  test_forms();
  test_refusals(properties);
  test_questions(properties);
  test_cooperative_launch();
  return finish();
}
