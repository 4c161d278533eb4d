// The runtime API beyond plain copies and launches, with device malloc, grid sync and coalesced groups.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>

#include <cassert>
#include <thread>
#include <vector>

#include "check.h"

namespace cg = cooperative_groups;
#define OK(call) EXPECT((call) == cudaSuccess)

__global__ void add(int *value, int amount) { atomicAdd(value, amount); }

void test_graph() {
  int *value, seen = -1;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaMallocManaged(&value, sizeof *value));
  OK(cudaStreamCreate(&stream));
  *value = 0;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 2, 0, stream>>>(value, 5);
  OK(cudaMemcpyAsync(&seen, value, sizeof seen, cudaMemcpyDeviceToHost, stream));
  cudaStreamCaptureStatus status;
  EXPECT(cudaStreamIsCapturing(stream, &status) == cudaSuccess && status == cudaStreamCaptureStatusActive);
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(*value == 0);
  OK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t status, void *p) { *(int *)p += 1 + status; }, &seen, 0));
  OK(cudaStreamSynchronize(stream));
  EXPECT(seen == 31);
}

// The nodes are added in the reverse of the order in which they must run.
void test_built_graph() {
  struct Sums { int *device, copy, total; } sums = {};
  auto gather = [](void *p) { ((Sums *)p)->total += ((Sums *)p)->copy; };
  cudaGraph_t graph, clone, captured;
  cudaGraphExec_t executable;
  cudaGraphNode_t nodes[4];
  cudaGraphExecUpdateResultInfo info;
  cudaStream_t stream;
  int amount = 1;
  size_t count;
  OK(cudaMalloc(&sums.device, sizeof(int)));
  OK(cudaStreamCreate(&stream));
  void *arguments[] = {&sums.device, &amount};
  cudaMemsetParams fill = {sums.device, 0, 1000, 4, 1, 1};
  cudaKernelNodeParams launch = {(void *)add, 2, 3, 0, arguments};
  cudaHostNodeParams callback = {gather, &sums};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddHostNode(&nodes[3], graph, nullptr, 0, &callback));
  OK(cudaGraphAddMemcpyNode1D(&nodes[2], graph, nullptr, 0, &sums.copy, sums.device, sizeof(int), cudaMemcpyDeviceToHost));
  OK(cudaGraphAddMemsetNode(&nodes[0], graph, nullptr, 0, &fill));
  OK(cudaGraphAddKernelNode(&nodes[1], graph, nodes, 1, &launch));
  OK(cudaGraphAddDependencies(graph, nodes + 1, nodes + 2, 2));
  OK(cudaGraphClone(&clone, graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  amount = 10;
  OK(cudaGraphExecKernelNodeSetParams(executable, nodes[1], &launch));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaGraphExecUpdate(executable, clone, &info));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaLaunchHostFunc(stream, gather, &sums));
  OK(cudaStreamEndCapture(stream, &captured));
  OK(cudaStreamSynchronize(stream));
  EXPECT(sums.total == 1060 + 1006 && cudaGraphGetNodes(captured, nullptr, &count) == cudaSuccess && count == 1);
  EXPECT(cudaGraphExecUpdate(executable, captured, &info) == cudaErrorGraphExecUpdateFailure && cudaGetLastError());
}

template <class T> __global__ void store(T *to, T value) { *to = value; }

// Memory that is allocated and freed inside a capture must outlive it.
void test_pool_and_extended_launch() {
  cudaMemPool_t pool;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
  cudaLaunchConfig_t config = {1, 1};
  unsigned long long threshold = ~0ull, used = 0;
  double *spare, *seen;
  unsigned flags;
  OK(cudaHostAlloc(&seen, sizeof *seen, cudaHostAllocMapped));
  EXPECT(cudaHostGetFlags(&flags, seen) == cudaSuccess && flags == cudaHostAllocMapped);
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  OK(cudaStreamCreate(&config.stream));
  OK(cudaMallocFromPoolAsync(&spare, 32 << 20, pool, config.stream));
  OK(cudaFreeAsync(spare, config.stream));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &used));
  EXPECT(used == 32 << 20);
  OK(cudaStreamBeginCapture(config.stream, cudaStreamCaptureModeGlobal));
  OK(cudaMallocAsync(&spare, sizeof *spare, config.stream));
  OK(cudaLaunchKernelEx(&config, store<double>, spare, 7));
  OK(cudaMemcpyAsync(seen, spare, sizeof *seen, cudaMemcpyDefault, config.stream));
  OK(cudaFreeAsync(spare, config.stream));
  OK(cudaStreamEndCapture(config.stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, config.stream));
  OK(cudaStreamSynchronize(config.stream));
  EXPECT(*seen == 7);
  cluster.val.clusterDim = {2, 1, 1};
  config.attrs = &cluster, config.numAttrs = 1;
  EXPECT(cudaLaunchKernelEx(&config, store<double>, seen, 1) == cudaErrorNotSupported && cudaGetLastError());
}

void test_boxes() {
  char host[3][4][5], back[3][4][5] = {};
  for (int i = 0; i < 60; i++) host[i / 20][i / 5 % 4][i % 5] = i;
  cudaPitchedPtr device;
  OK(cudaMalloc3D(&device, make_cudaExtent(5, 4, 3)));
  OK(cudaMemset3D(device, 99, make_cudaExtent(5, 4, 3)));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(host, 5, 5, 4), copy.srcPos = make_cudaPos(2, 0, 1);
  copy.dstPtr = device, copy.dstPos = make_cudaPos(1, 2, 0);
  copy.extent = make_cudaExtent(3, 2, 2), copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  OK(cudaMemcpy2D(back, 5, device.ptr, device.pitch, 5, 12, cudaMemcpyDeviceToHost));
  for (int z = 0; z < 3; z++)
    for (int y = 0; y < 4; y++)
      for (int x = 0; x < 5; x++) EXPECT(back[z][y][x] == (z < 2 && y >= 2 && x >= 1 && x < 4 ? host[z + 1][y - 2][x + 1] : 99));
  EXPECT(cudaMemcpy(device.ptr, host, 1 << 20, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  EXPECT(cudaFree(host) == cudaErrorInvalidValue && cudaGetLastError() == cudaErrorInvalidValue);
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, device.ptr));
  EXPECT(attributes.type == cudaMemoryTypeDevice);
  OK(cudaPointerGetAttributes(&attributes, host));
  EXPECT(attributes.type == cudaMemoryTypeUnregistered);
}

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

void test_cooperative_launch() {
  cudaDeviceProp properties;
  cudaFuncAttributes attributes;
  int lanes, perMultiprocessor, grid, block, *values;
  OK(cudaGetDeviceProperties(&properties, 0));
  OK(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
  OK(cudaFuncGetAttributes(&attributes, rotate));
  EXPECT(lanes == 32 && properties.cooperativeLaunch && attributes.maxThreadsPerBlock == 128 && attributes.sharedSizeBytes == 400);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, rotate));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perMultiprocessor, rotate, block, 0));
  EXPECT(block == 128 && grid == perMultiprocessor * properties.multiProcessorCount);
  OK(cudaMallocManaged(&values, 700 * sizeof(int)));
  for (int i = 0; i < 700; i++) values[i] = i;
  void *arguments[] = {&values};
  OK(cudaLaunchCooperativeKernel(rotate, 7, 100, arguments));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 700; i++) EXPECT(values[i] == (i + 300) % 700);
  EXPECT(cudaLaunchCooperativeKernel(rotate, 1 << 20, 100, arguments) == cudaErrorCooperativeLaunchTooLarge);
  cudaGetLastError();
}

// The heap is far smaller than all that is allocated, so freed blocks must come back.
__global__ void use_heap(int *wrong) {
  for (int round = 0; round < 20; round++) {
    int count = 1 + threadIdx.x * 7 % 200, *mine = new int[count];
    mine[0] = mine[count - 1] = threadIdx.x + round;
    __syncthreads();
    if (mine[0] != threadIdx.x + round || mine[count - 1] != mine[0] || (size_t)mine % 16) atomicAdd(wrong, 1);
    delete[] mine;
  }
  if (threadIdx.x == 0 && malloc(1 << 20)) atomicAdd(wrong, 1);
}

__global__ void use_groups(int *wrong) {
  const int lane = threadIdx.x % 32;
  if (lane % 3 == 1) {
    cg::coalesced_group some = cg::coalesced_threads(), side = cg::binary_partition(some, lane > 15);
    bool right = some.size() == 11 && some.thread_rank() == lane / 3 && some.shfl(lane, 4) == 13;
    right &= cg::reduce(some, lane, cg::plus<int>()) == 176 && some.ballot(lane > 24) == 0x700;
    right &= cg::inclusive_scan(some, 1) == lane / 3 + 1 && side.size() == (lane > 15 ? 6 : 5);
    if (!right) atomicAdd(wrong, 1);
  }
  cuFloatComplex z = make_cuFloatComplex(3, 4), one = cuCdivf(cuCmulf(z, cuConjf(z)), make_cuFloatComplex(25, 0));
  if (__reduce_max_sync(~0u, -lane) != 0 || cuCabsf(z) != 5 || fabsf(cuCrealf(one) - 1) > 1e-6f) atomicAdd(wrong, 1);
}

__global__ void fail(int *p, bool by_assertion) {
  assert(!by_assertion);
  p[1 << 20] = 1;
}

void test_sticky_errors() {
  for (cudaError_t error : {cudaErrorIllegalAddress, cudaErrorAssert}) {
    int *p;
    OK(cudaMalloc(&p, 4));
    fail<<<1, 1>>>(p, error == cudaErrorAssert);
    EXPECT(cudaDeviceSynchronize() == error && cudaGetLastError() == error && cudaMalloc(&p, 4) == error);
    OK(cudaDeviceReset());
    OK(cudaGetLastError());
  }
}

int main() {
  test_sticky_errors();
  test_graph();
  test_built_graph();
  test_pool_and_extended_launch();
  test_boxes();
  test_cooperative_launch();
  int *wrong;
  OK(cudaMallocManaged(&wrong, sizeof *wrong));
  *wrong = 0;
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 256 << 10));
  use_heap<<<2, 96>>>(wrong);
  use_groups<<<1, 64>>>(wrong);
  OK(cudaDeviceSynchronize());
  EXPECT(*wrong == 0);

  // Each thread has a last error of its own.
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++) threads.emplace_back([=] { add<<<1, i * 10>>>(wrong, 1); });
  for (std::thread &thread : threads) thread.join();
  OK(cudaDeviceSynchronize());
  EXPECT(*wrong == 60 && cudaGetLastError() == cudaSuccess);
  return finish();
}
