// Runs `all` on both sides, so that the host compiler supplies the expected trace.
#include <cstdio>
#define HD __host__ __device__

struct Trace {
  long long items[300];
  int count;
  HD Trace& operator<<(long long item) { items[count++] = item; return *this; }
};

HD void all(Trace& t, int n);

__global__ void run(Trace* traces) {
  traces[threadIdx.x].count = 0;
  all(traces[threadIdx.x], threadIdx.x);
}

int main() {
  const int threads = 24;
  Trace* got;
  cudaMallocManaged(&got, threads * sizeof(Trace));
  run<<<1, threads>>>(got);
  int errors = cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
  for (int n = 0; n < threads && !errors; n++) {
    Trace want{};
    all(want, n);
    errors += want.count != got[n].count;
    for (int i = 0; i < want.count && errors < 5; i++)
      if (want.items[i] != got[n].items[i] && ++errors)
        printf("thread %d, item %d: %lld, expected %lld\n", n, i, got[n].items[i], want.items[i]);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
