// Lambdas inside device code: value, reference, init and this captures; mutable, generic and nested forms.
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

constexpr int kRow = 12, kResults = 8;

template <class F> __device__ void repeat(int n, F&& f) {
  for (int k = 0; k < n; ++k) f(k);
}

template <class F, class G> __device__ auto compose(F f, G g) {
  return [=](auto x) { return f(g(x)); };
}

struct Account {
  int balance;
  __device__ int deposit_twice(int amount) {
    auto snapshot = [*this] { return balance; };
    auto deposit = [this, amount] { balance += amount; };
    deposit();
    deposit();
    return balance * 3 - snapshot();
  }
};

__global__ void analyse(const int* data, int* results) {
  __shared__ int totals[64];
  const int t = threadIdx.x, row = blockIdx.x * blockDim.x + t;
  auto at = [=](int k) { return data[row * kRow + k]; };
  auto result = [&](int k) -> int& { return results[row * kResults + k]; };

  int sum = 0;
  auto sum_when_captured = [sum] { return sum; };
  repeat(kRow, [&](int k) { sum += at(k); });
  result(0) = sum + 1000000 * sum_when_captured();

  auto counter = [next = at(0), step = at(1)]() mutable { return next += step; };
  repeat(t % 5, [&counter](int) { counter(); });
  auto fork = counter;
  fork();
  result(1) = fork() * 2 - counter();

  int values[kRow], inversions = 0;
  repeat(kRow, [&](auto k) { values[k] = at(k); });
  auto original = [values](int k) { return values[k]; };  // copies the whole array
  repeat(kRow, [&](int a) { repeat(a, [&, a](int b) { inversions += values[b] > values[a]; }); });
  repeat(kRow, [&](int k) { values[k] = 0; });
  result(2) = inversions;
  result(3) = original(t % kRow) + values[t % kRow];

  auto twice = [](auto x) { return x + x; };
  auto both = compose(twice, [offset = at(2)](auto x) { return x + offset; });
  result(4) = both(t) + int(both(0.75f) * 10);

  int (*plain)(int) = [](int x) { return x * x; };
  if (t % 3 == 0) plain = [](int x) { return -x; };
  result(5) = plain(at(3));
  result(6) = Account{at(4)}.deposit_twice(t);

  auto neighbour = [&](int value) {  // a barrier inside a lambda
    totals[t] = value;
    __syncthreads();
    return totals[(t + 1) % 64];
  };
  result(7) = neighbour(sum);
}

int main() {
  const int rows = 192;
  std::mt19937 rng(16);
  std::vector<int> data(rows * kRow), got(rows * kResults);
  for (int& v : data) v = int(rng() % 2001) - 1000;
  int *d_data, *d_results, errors = 0;
  CHECK(cudaMalloc(&d_data, data.size() * sizeof(int)));
  CHECK(cudaMalloc(&d_results, got.size() * sizeof(int)));
  CHECK(cudaMemcpy(d_data, data.data(), data.size() * sizeof(int), cudaMemcpyHostToDevice));
  analyse<<<rows / 64, 64>>>(d_data, d_results);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got.data(), d_results, got.size() * sizeof(int), cudaMemcpyDeviceToHost));

  for (int row = 0; row < rows; ++row) {
    const int t = row % 64, *v = &data[row * kRow], *next = &data[(row - t + (t + 1) % 64) * kRow];
    int inversions = 0;
    for (int a = 0; a < kRow; ++a) inversions += std::count_if(v + a, v + kRow, [&](int x) { return x < v[a]; });
    const int want[kResults] = {std::accumulate(v, v + kRow, 0), v[0] + (t % 5 + 3) * v[1], inversions, v[t % kRow],
                                2 * t + 22 * v[2] + 15, t % 3 ? v[3] * v[3] : -v[3], 2 * v[4] + 6 * t,
                                std::accumulate(next, next + kRow, 0)};
    for (int k = 0; k < kResults; ++k)
      if (got[row * kResults + k] != want[k] && errors++ < 8)
        printf("row %d, result %d: %d, expected %d\n", row, k, got[row * kResults + k], want[k]);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
