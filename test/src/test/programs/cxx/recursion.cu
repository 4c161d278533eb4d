// Direct and mutual recursion to a depth that differs by lane, and __noinline__ calls with large arguments.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

constexpr int kRow = 16, kResults = 5;

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__device__ int male(int n);
__device__ __noinline__ int female(int n) { return n ? n - male(female(n - 1)) : 1; }
__device__ __noinline__ int male(int n) { return n ? n - female(male(n - 1)) : 0; }

// Every frame has a buffer of its own; `v` points into the kernel's frame.
__device__ void merge_sort(int* v, int n) {
  if (n < 2) return;
  int half = n / 2, left[kRow / 2];
  for (int k = 0; k < half; ++k) left[k] = v[k];
  merge_sort(left, half);
  merge_sort(v + half, n - half);
  for (int a = 0, b = half, k = 0; a < half; ++k) v[k] = b < n && v[b] < left[a] ? v[b++] : left[a++];
}

struct Matrix { unsigned long long m[3][3]; };

__device__ __noinline__ Matrix multiply(Matrix a, const Matrix& b) {
  Matrix c = {};
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      for (int k = 0; k < 3; ++k) c.m[i][j] += a.m[i][k] * b.m[k][j];
  return c;
}

__device__ Matrix power(const Matrix& a, int e) {
  if (e == 1) return a;
  Matrix root = power(a, e / 2);
  return e % 2 ? multiply(multiply(root, root), a) : multiply(root, root);
}

// Called with private, shared and global pointers.
__device__ __noinline__ long long total(const int* p, int n) { return n ? *p + 2 * total(p + 1, n - 1) : 0; }

__global__ void recurse(int* rows, unsigned long long* results) {
  __shared__ int common[kRow];
  const int t = threadIdx.x;
  int *row = rows + t * kRow, local[kRow];
  if (t < kRow) common[t] = t * t;
  __syncthreads();
  for (int k = 0; k < kRow; ++k) local[k] = row[k];
  merge_sort(local, t % kRow + 1);

  unsigned long long* out = results + t * kResults;
  out[0] = fibonacci(t % 13);
  out[1] = female(t % 9) * 100 + male(t % 10);
  out[2] = power(Matrix{{{1, 1, 1}, {1, 0, 0}, {0, 1, 0}}}, t + 1).m[0][0];
  out[3] = total(local, kRow);
  out[4] = total(t % 2 ? common : row, t % 7);
  for (int k = 0; k < kRow; ++k) row[k] = local[k];
}

int main() {
  const int n = 96;
  std::mt19937 rng(18);
  std::vector<int> rows(n * kRow), sorted(n * kRow);
  for (int& v : rows) v = rng() % 1000;
  std::vector<unsigned long long> got(n * kResults), fib = {0, 1}, trib = {1, 1, 2}, f = {1}, m = {0};
  int* d_rows;
  unsigned long long* d_results;
  CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
  CHECK(cudaMalloc(&d_rows, rows.size() * sizeof(int)));
  CHECK(cudaMalloc(&d_results, got.size() * sizeof got[0]));
  CHECK(cudaMemcpy(d_rows, rows.data(), rows.size() * sizeof(int), cudaMemcpyHostToDevice));
  recurse<<<1, n>>>(d_rows, d_results);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(sorted.data(), d_rows, rows.size() * sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(got.data(), d_results, got.size() * sizeof got[0], cudaMemcpyDeviceToHost));

  for (int k = 1; k <= n; ++k) {
    fib.push_back(fib[k] + fib[k - 1]);
    trib.push_back(std::accumulate(trib.end() - 3, trib.end(), 0ULL));
    m.push_back(k - f[m[k - 1]]);
    f.push_back(k - m[f[k - 1]]);
  }
  int errors = 0;
  for (int t = 0; t < n; ++t) {
    int* row = &rows[t * kRow];
    unsigned long long want[kResults] = {fib[t % 13], f[t % 9] * 100 + m[t % 10], trib[t + 1]};
    for (int k = 0; k < t % 7; ++k) want[4] += (t % 2 ? k * k : row[k]) << k;
    std::sort(row, row + t % kRow + 1);
    for (int k = 0; k < kRow; ++k) want[3] += row[k] << k;
    if (!std::equal(want, want + kResults, &got[t * kResults]) && errors++ < 5) printf("thread %d is wrong\n", t);
  }
  errors += sorted != rows;
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
