// Static and plain __device__ variables, read and written from the host through the symbol API.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

#define EXPECT(condition) \
  if (!(condition)) printf("line %d: expected %s\n", __LINE__, #condition), ++errors

const int N = 96;
struct Settings {
  int scale;
  double shift;
};

static __device__ int launches = 10;
static __device__ int set_by_host;  // no kernel writes this, yet its value is not a constant
__device__ int table[N];
__device__ Settings settings = {3, 0.5};
__device__ double* destination;

__global__ void update() {
  int i = threadIdx.x;
  table[i] = table[i] * settings.scale + i + set_by_host;
  destination[i] = table[i] + settings.shift;
  if (i == 0) launches++;
}

__global__ void negate(int* p) { p[threadIdx.x] = -p[threadIdx.x]; }

int main() {
  int errors = 0, count = 0;
  std::vector<int> got(N, -1), want(N, 0);
  std::vector<double> shifted(N);

  // Initial values are visible before any launch.
  Settings s;
  size_t size = 0;
  CHECK(cudaMemcpyFromSymbol(&count, launches, sizeof count));
  CHECK(cudaMemcpyFromSymbol(&s, settings, sizeof s));
  CHECK(cudaMemcpyFromSymbol(got.data(), table, N * sizeof(int)));
  CHECK(cudaGetSymbolSize(&size, table));
  EXPECT(count == 10 && s.scale == 3 && s.shift == 0.5);
  EXPECT(got == want && size == N * sizeof(int));

  double* d_shifted;
  CHECK(cudaMalloc(&d_shifted, N * sizeof(double)));
  CHECK(cudaMemcpyToSymbol(destination, &d_shifted, sizeof d_shifted));
  std::iota(want.begin() + 40, want.begin() + 50, 1000);
  CHECK(cudaMemcpyToSymbol(table, &want[40], 10 * sizeof(int), 40 * sizeof(int)));

  for (int extra : {7, -20, 300}) {
    CHECK(cudaMemcpyToSymbol(set_by_host, &extra, sizeof extra));
    update<<<1, N>>>();
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(shifted.data(), d_shifted, N * sizeof(double), cudaMemcpyDeviceToHost));
    for (int i = 0; i < N; i++) {
      want[i] = want[i] * s.scale + i + extra;
      EXPECT(shifted[i] == want[i] + s.shift);
    }
    s = {s.scale - 4, s.shift * 2.5};
    CHECK(cudaMemcpyToSymbol(settings, &s, sizeof s));
  }

  // A symbol's address is an ordinary device pointer.
  void* address;
  CHECK(cudaGetSymbolAddress(&address, table));
  negate<<<1, N>>>((int*)address);
  for (int& v : want) v = -v;
  CHECK(cudaMemcpyFromSymbol(got.data(), table, N * sizeof(int)));
  EXPECT(got == want);
  CHECK(cudaGetSymbolAddress(&address, launches));
  CHECK(cudaMemcpy(&count, address, sizeof count, cudaMemcpyDeviceToHost));
  EXPECT(count == 13);

  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
