// Padded structs passed and returned by value, __device__ helpers, and a private array indexed at run time.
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

#define MAX_WINDOW 15

struct Signal {
  const short* samples;
  int length;
};

struct Filter {
  char window;
  double gain;
  bool wrap;
  short offsets[3];
};

struct Summary {
  short low, median, high;
  double scaled_sum;
  unsigned char negatives;
};

__device__ int sample_at(Signal s, int i, bool wrap) {
  if (i < s.length) return s.samples[i];
  return wrap ? s.samples[i - s.length] : 0;
}

__device__ void insert_sorted(int* values, int* count, int v) {
  int k = (*count)++;
  for (; k > 0 && values[k - 1] > v; k--) values[k] = values[k - 1];
  values[k] = v;
}

__device__ Summary summarize(const int* sorted, int count, double gain) {
  Summary s = {(short)sorted[0], (short)sorted[count / 2], (short)sorted[count - 1], 0.0, 0};
  for (int k = 0; k < count; k++) {
    s.scaled_sum += gain * sorted[k];
    s.negatives += sorted[k] < 0;
  }
  return s;
}

__global__ void summarize_windows(char skip, Filter f, Signal s, Summary* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= s.length) return;
  f.window -= i % skip;  // each thread changes its own copy of the argument
  int values[MAX_WINDOW], count = 0;
  for (int k = 0; k < f.window; k++) insert_sorted(values, &count, sample_at(s, i + k, f.wrap) + f.offsets[(i + k) % 3]);
  out[i] = summarize(values, count, f.gain);
}

int main() {
  const int n = 1500;
  std::mt19937 rng(9);
  std::vector<short> samples(n);
  for (short& v : samples) v = short(int(rng() % 60001) - 30000);
  short* d_samples;
  Summary* d_out;
  CHECK(cudaMalloc(&d_samples, n * sizeof(short)));
  CHECK(cudaMalloc(&d_out, n * sizeof(Summary)));
  CHECK(cudaMemcpy(d_samples, samples.data(), n * sizeof(short), cudaMemcpyHostToDevice));

  const Filter filters[] = {{MAX_WINDOW, 0.375, true, {5, -700, 31}}, {6, -2.5, false, {-1, 0, 1000}}};
  int errors = 0;
  for (const Filter& f : filters) {
    Signal signal = {d_samples, n};
    summarize_windows<<<(n + 95) / 96, 96>>>(4, f, signal, d_out);
    CHECK(cudaGetLastError());
    std::vector<Summary> got(n);
    CHECK(cudaMemcpy(got.data(), d_out, n * sizeof(Summary), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++) {
      std::vector<int> w;
      for (int j = i; j < i + f.window - i % 4; j++) w.push_back((j < n || f.wrap ? samples[j % n] : 0) + f.offsets[j % 3]);
      std::sort(w.begin(), w.end());
      const Summary& s = got[i];  // the gains are short binary fractions, so the sums are exact
      bool ok = s.low == w.front() && s.median == w[w.size() / 2] && s.high == w.back() &&
                s.scaled_sum == f.gain * std::accumulate(w.begin(), w.end(), 0) &&
                s.negatives == std::lower_bound(w.begin(), w.end(), 0) - w.begin();
      if (!ok && errors++ < 5) printf("window %d of width %d is wrong\n", i, f.window);
    }
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
