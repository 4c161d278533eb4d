// What stands in for libcu++ and hipCUB in HIP:
// the warp, block and device algorithms, with an operator that does not commute where CUB allows one.
#include <algorithm>
#include <cuda/atomic>
#include <cuda/std/limits>
#include <hipcub/hipcub.hpp>
#include <numeric>
#include <random>
#include <vector>

#include "check.h"

// Composes affine maps.
struct Compose {
  __host__ __device__ uint2 operator()(uint2 f, uint2 g) const { return {f.x * g.x, f.y * g.x + g.y}; }
};

struct RunningTotal {
  int total;
  __device__ int operator()(int more) { return (total += more) - more; }
};

constexpr int THREADS = 80, ITEMS = 3, TILE = THREADS * ITEMS;
struct Results {
  int sum, partial_max, warp_sums[THREADS], warp_scan[THREADS], scan[2 * TILE], striped[TILE], differences[TILE], total;
  uint2 composed, prefixes[THREADS];
};

__global__ void in_block(const int *in, Results *out) {
  using Reduce = hipcub::BlockReduce<int, 16, hipcub::BLOCK_REDUCE_RAKING, 5>;
  using Scan = hipcub::BlockScan<int, 16, hipcub::BLOCK_SCAN_WARP_SCANS, 5>;
  using Load = hipcub::BlockLoad<int, 16, ITEMS, hipcub::BLOCK_LOAD_TRANSPOSE, 5>;
  using Store = hipcub::BlockStore<int, 16, ITEMS, hipcub::BLOCK_STORE_DIRECT, 5>;
  using Exchange = hipcub::BlockExchange<int, 16, ITEMS, false, 5>;
  __shared__ union {
    Reduce::TempStorage reduce;
    Scan::TempStorage scan;
    Load::TempStorage load;
    Exchange::TempStorage exchange;
  } shared;
  const int t = threadIdx.y * 16 + threadIdx.x;
  int items[ITEMS], other[ITEMS], total;
  Load(shared.load).Load(in, items);
  int sum = Reduce(shared.reduce).Sum(items), most = Reduce().Reduce(in[t], hipcub::Max(), 37);
  uint2 map = make_uint2(in[t] | 1, t), composed = hipcub::BlockReduce<uint2, 16, hipcub::BLOCK_REDUCE_RAKING, 5>().Reduce(map, Compose());
  if (t == 0) out->sum = sum, out->partial_max = most, out->composed = composed;
  hipcub::BlockScan<uint2, 16, hipcub::BLOCK_SCAN_RAKING, 5>().ExclusiveScan(map, out->prefixes[t], make_uint2(3, 4), Compose());
  out->warp_sums[t] = hipcub::WarpReduce<int, 8>().Sum(in[t]);
  hipcub::WarpScan<int, 16>().ExclusiveSum(in[t], out->warp_scan[t]);
  hipcub::BlockAdjacentDifference<int, 16, 5>().SubtractLeft(items, other, hipcub::Difference());
  Store().Store(out->differences, other);
  __syncthreads();
  Exchange(shared.exchange).BlockedToStriped(items, other);
  hipcub::StoreDirectStriped<THREADS>(t, out->striped, other);
  __syncthreads();
  Scan(shared.scan).InclusiveSum(in[t], sum, total);
  if (t == 41) out->total = total;
  RunningTotal running{100};
  for (int tile = 0; tile < 2; tile++) {
    __syncthreads();
    Load(shared.load).Load(in + tile * TILE, items, TILE - 7 * tile, 0);
    Scan(shared.scan).ExclusiveSum(items, items, running);
    Store().Store(out->scan + tile * TILE, items, TILE - 7 * tile);
  }
}

// Sorts by the bits from 3 on, so that equal keys show whether their order is kept.
__global__ void sort_in_block(const int *in, int *order) {
  using Sort = hipcub::BlockRadixSort<int, THREADS, ITEMS, short>;
  __shared__ Sort::TempStorage storage;
  int keys[ITEMS];
  short places[ITEMS];
  for (int i = 0; i < ITEMS; i++) keys[i] = in[places[i] = threadIdx.x * ITEMS + i];
  Sort(storage).SortDescendingBlockedToStriped(keys, places, 3);
  hipcub::StoreDirectStriped<THREADS>(threadIdx.x, order, places);
  hipcub::BlockRadixSort<int, THREADS, ITEMS>().Sort(keys);
  hipcub::StoreDirectBlocked(threadIdx.x, order + TILE, keys);
}

template <class T> T *managed(size_t count) {
  T *memory;
  hipMallocManaged(&memory, count * sizeof(T));
  return memory;
}

void test_block(const int *in) {
  Results *r = managed<Results>(1);
  *r = {};
  in_block<<<1, dim3(16, 5)>>>(in, r);
  EXPECT(hipDeviceSynchronize() == hipSuccess);
  EXPECT(r->sum == std::accumulate(in, in + TILE, 0) && r->total == std::accumulate(in, in + THREADS, 0));
  EXPECT(r->partial_max == *std::max_element(in, in + 37));
  uint2 all = {1, 0};
  for (int t = 0; t < THREADS; t++) {
    EXPECT(r->prefixes[t] == Compose()({3, 4}, all));
    all = Compose()(all, make_uint2(in[t] | 1, t));
    EXPECT(t % 8 || r->warp_sums[t] == std::accumulate(in + t, in + t + 8, 0));
    EXPECT(r->warp_scan[t] == std::accumulate(in + t / 16 * 16, in + t, 0));
  }
  EXPECT(r->composed == all);
  for (int i = 0; i < TILE; i++) EXPECT(r->striped[i] == in[i] && r->differences[i] == in[i] - (i ? in[i - 1] : 0));
  for (int i = 0; i < 2 * TILE; i++) EXPECT(r->scan[i] == (i < 2 * TILE - 7 ? std::accumulate(in, in + i, 100) : 0));
}

void test_block_sort(const int *in) {
  int *got = managed<int>(2 * TILE), order[TILE];
  sort_in_block<<<1, THREADS>>>(in, got);
  EXPECT(hipDeviceSynchronize() == hipSuccess);
  std::iota(order, order + TILE, 0);
  std::stable_sort(order, order + TILE, [&](int a, int b) { return in[a] >> 3 > in[b] >> 3; });
  EXPECT(std::equal(order, order + TILE, got));
  EXPECT(std::is_sorted(got + TILE, got + 2 * TILE) && std::is_permutation(in, in + TILE, got + TILE));
}

struct Positive {
  __host__ __device__ bool operator()(int x) const { return x > 0; }
};

// Runs an algorithm the way CUB asks: once for the size of its storage, and once for its result.
template <class Algorithm> void run(Algorithm algorithm) {
  size_t bytes = 0;
  void *storage = nullptr;
  EXPECT(algorithm(storage, bytes) == hipSuccess && hipMalloc(&storage, bytes) == hipSuccess);
  EXPECT(algorithm(storage, bytes) == hipSuccess && hipDeviceSynchronize() == hipSuccess);
  hipFree(storage);
}
#define RUN(function, ...) run([&](void *storage, size_t &bytes) { return hipcub::function(storage, bytes, __VA_ARGS__); })

void test_device(int *in, int n) {
  int *out = managed<int>(n + 1), *order = managed<int>(n + 1);
  RUN(DeviceReduce::Sum, in, out, n);
  EXPECT(*out == std::accumulate(in, in + n, 0));
  RUN(DeviceScan::ExclusiveSum, in, out, n);
  for (int i = 0, sum = 0; i < n; sum += in[i++]) EXPECT(out[i] == sum);
  std::vector<int> kept(n);
  kept.erase(std::copy_if(in, in + n, kept.begin(), Positive()), kept.end());
  RUN(DeviceSelect::If, in, out, order, n, Positive());
  EXPECT(*order == kept.size() && std::equal(kept.begin(), kept.end(), out));
  if (n == 0) return;
  auto *best = managed<hipcub::KeyValuePair<int, int>>(1);
  RUN(DeviceReduce::ArgMax, in, best, n);
  EXPECT(best->key == std::max_element(in, in + n) - in);

  uint2 *maps = managed<uint2>(n), all = {1, 0};
  for (int i = 0; i < n; i++) maps[i] = make_uint2(in[i] | 1, i);
  RUN(DeviceScan::InclusiveScan, maps, maps, Compose(), n);
  for (int i = 0; i < n; i++) EXPECT(maps[i] == (all = Compose()(all, make_uint2(in[i] | 1, i))));

  float *keys = managed<float>(2 * n);
  std::vector<int> expected(n);
  for (int i = 0; i < n; i++) keys[i] = in[i] / 3.0f, expected[i] = out[i] = i;
  std::stable_sort(expected.begin(), expected.end(), [&](int a, int b) { return keys[a] > keys[b]; });
  RUN(DeviceRadixSort::SortPairsDescending, keys, keys + n, out, order, n);
  for (int i = 0; i < n; i++) EXPECT(order[i] == expected[i] && keys[n + i] == keys[order[i]]);
  std::copy(in, in + n, out);
  hipcub::DoubleBuffer<int> buffers(out, order);
  RUN(DeviceRadixSort::SortKeys, buffers, n);
  EXPECT(std::is_sorted(buffers.Current(), buffers.Current() + n));
}

__global__ void count(cuda::atomic<int, cuda::thread_scope_device> *threads, float *most) {
  ++*threads;
  cuda::atomic_ref<float>(*most).fetch_max(threadIdx.x * 0.5f, cuda::memory_order_relaxed);
}

void test_atomics() {
  auto *threads = managed<cuda::atomic<int, cuda::thread_scope_device>>(1);
  float *most = managed<float>(1);
  *threads = 0, *most = cuda::std::numeric_limits<float>::lowest();
  count<<<1, 99>>>(threads, most);
  EXPECT(hipDeviceSynchronize() == hipSuccess && threads->load() == 99 && *most == 49);
}

int main() {
  test_atomics();
  std::mt19937 random(3);
  int *in = managed<int>(2500);
  for (int i = 0; i < 2500; i++) in[i] = int(random() % 2000) - 1000;
  test_block(in);
  test_block_sort(in);
  for (int n : {0, 1, 2500}) test_device(in, n);
  return finish();
}
