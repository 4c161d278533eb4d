// rocPRIM's sort, and its scan, which moves values between lanes with DPP.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <random>
#include <rocprim/rocprim.hpp>
#include <vector>

#include "../programs/library/check.h"

template <class Algorithm> void run(Algorithm algorithm) {
  size_t bytes = 0;
  void *storage = nullptr;
  EXPECT(algorithm(storage, bytes) == hipSuccess && hipMalloc(&storage, bytes) == hipSuccess);
  EXPECT(algorithm(storage, bytes) == hipSuccess && hipDeviceSynchronize() == hipSuccess);
}

int main() {
  const int n = 5000;
  std::mt19937 random(5);
  int *keys, *sorted;
  long long *sums;
  EXPECT(!hipMallocManaged(&keys, n * sizeof *keys) && !hipMallocManaged(&sorted, n * sizeof *sorted) && !hipMallocManaged(&sums, n * sizeof *sums));
  for (int i = 0; i < n; i++) keys[i] = random();
  run([&](void *storage, size_t &bytes) { return rocprim::radix_sort_keys(storage, bytes, keys, sorted, n); });
  auto widened = rocprim::make_transform_iterator(sorted, [] __host__ __device__(int key) { return (long long)key; });
  run([&](void *storage, size_t &bytes) { return rocprim::inclusive_scan(storage, bytes, widened, sums, n, rocprim::plus<long long>()); });
  std::sort(keys, keys + n);
  for (long long i = 0, sum = 0; i < n; i++) EXPECT(sums[i] == (sum += keys[i]));
  return finish();
}
