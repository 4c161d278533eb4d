// Thrust, CUB and libcu++ as gpucc ships them. Scans of 64-bit values publish each tile in one 128-bit access.
#include <cooperative_groups.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <algorithm>
#include <cub/cub.cuh>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/optional>
#include <numeric>
#include <random>

#include "../programs/library/check.h"

constexpr int THREADS = 64;

// Sums the products of a tile with its mirror image, which two kinds of asynchronous copy bring in.
__global__ void correlate(const int *in, int *total) {
  using Reduce = cub::BlockReduce<int, THREADS>;
  __shared__ Reduce::TempStorage storage;
  __shared__ int tile[THREADS], mirror[THREADS];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0) init(&barrier, THREADS);
  auto pipeline = cuda::make_pipeline(block, &state);
  in += blockIdx.x * THREADS;
  cuda::memcpy_async(block, tile, in, cuda::aligned_size_t<16>(sizeof tile), barrier);
  pipeline.producer_acquire();
  cuda::memcpy_async(&mirror[THREADS - 1 - threadIdx.x], in + threadIdx.x, sizeof(int), pipeline);
  pipeline.producer_commit();
  barrier.arrive_and_wait();
  pipeline.consumer_wait();
  cuda::std::optional<int> sum = Reduce(storage).Sum(tile[threadIdx.x] * mirror[threadIdx.x]);
  pipeline.consumer_release();
  if (threadIdx.x == 0) cuda::atomic_ref<int, cuda::thread_scope_device>(*total) += *sum;
}

int main() {
  const int n = 100 * THREADS;
  std::mt19937 random(5);
  std::vector<int> keys(n);
  for (int &key : keys) key = int(random() % 200) - 100;

  thrust::device_vector<int> device(keys.begin(), keys.end()), total(1);
  correlate<<<3, THREADS>>>(device.data().get(), total.data().get());
  int expected = 0;
  for (int i = 0; i < 3 * THREADS; i++) expected += keys[i] * keys[i ^ (THREADS - 1)];
  EXPECT(total[0] == expected);

  thrust::sort(device.begin(), device.end());
  thrust::device_vector<long long> sums(n);
  const long long scale = 1ll << 33;
  thrust::transform(device.begin(), device.end(), sums.begin(), [=] __device__(int key) { return key * scale + 1; });
  thrust::inclusive_scan(sums.begin(), sums.end(), sums.begin());
  thrust::host_vector<long long> got = sums;
  std::sort(keys.begin(), keys.end());
  for (long long i = 0, sum = 0; i < n; i++) EXPECT(got[i] == (sum += keys[i] * scale + 1));
  return finish();
}
