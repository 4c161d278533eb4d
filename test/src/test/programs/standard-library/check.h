// Runs a program's checks() on the device and on the host, where the host's own library answers.
#include <cstdio>

// Leaves the line of the first check that fails.
#define CHECK(...) if (!(__VA_ARGS__)) return __LINE__

// "one" is 1, but the compiler does not know it.
__host__ __device__ int checks(int one);

__global__ void run_checks(int *line, int one) { *line = checks(one); }

static int report() {
  int *line, on_device = -1;
  cudaMalloc(&line, sizeof(int));
  run_checks<<<1, 1>>>(line, 1);
  cudaMemcpy(&on_device, line, sizeof(int), cudaMemcpyDeviceToHost);
  int on_host = checks(1);
  if (on_device || on_host) printf("FAIL: line %d on the device, line %d on the host\n", on_device, on_host);
  else puts("PASS");
  return on_device || on_host;
}
