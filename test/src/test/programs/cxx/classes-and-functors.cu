// Functors, overloaded operators and conversions, and the order in which constructors and destructors run.
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

class Gaussian {  // a complex number with integer parts
  int re_, im_;

 public:
  __host__ __device__ Gaussian(int re = 0, int im = 0) : re_(re), im_(im) {}
  __host__ __device__ int operator[](int k) const { return k ? im_ : re_; }
  __device__ Gaussian& operator+=(const Gaussian& o) { re_ += o.re_; im_ += o.im_; return *this; }
  __device__ Gaussian operator-() const { return {-re_, -im_}; }
  __device__ Gaussian operator++(int) { Gaussian old = *this; ++re_; return old; }
  __device__ explicit operator bool() const { return re_ || im_; }
  friend __device__ Gaussian operator+(Gaussian a, const Gaussian& b) { return a += b; }
  friend __device__ Gaussian operator*(const Gaussian& a, const Gaussian& b) {
    return Gaussian(a.re_ * b.re_ - a.im_ * b.im_, a.re_ * b.im_ + a.im_ * b.re_);
  }
};

struct Quadratic {
  Gaussian a, b;
  __device__ Gaussian operator()(Gaussian z) const {
    Gaussian before = z++;
    return before ? a * before * z + -b + 2 * z : Gaussian(99);
  }
};

template <class F> __global__ void tabulate(Gaussian* out, F f) { out[threadIdx.x] = f(Gaussian(threadIdx.x % 9, threadIdx.x / 9)); }

struct Log {
  char text[40];
  int length = 0;
  __device__ Log& operator<<(char c) { text[length++] = c; text[length] = 0; return *this; }
};

// Writes its letter in upper case when born, in lower case when it dies, '+' when copied and '>' when moved.
struct Tracer {
  Log& log;
  char name;
  __device__ Tracer(Log& l, char n) : log(l), name(n) { log << name; }
  __device__ Tracer(const Tracer& o) : log(o.log), name(o.name) { log << '+'; }
  __device__ Tracer(Tracer&& o) : log(o.log), name(o.name) { o.name = 'Z'; log << '>'; }
  __device__ ~Tracer() { log << char(name + 'a' - 'A'); }
};

struct Pair {
  Tracer first, second;
  __device__ explicit Pair(Log& l) : Pair(l, 'P') { l << '.'; }
  __device__ Pair(Log& l, char n) : first(l, n), second(l, n + 1) {}
};

__device__ Tracer make_tracer(Log& log, char name) { return Tracer(log, name); }

__global__ void lifetimes(Log* logs) {
  Log& log = *new (&logs[threadIdx.x]) Log;
  Tracer a = make_tracer(log, 'A');
  if (threadIdx.x % 4 == 0) return;
  for (unsigned k = 1;; ++k) {
    Tracer b(log, 'B');
    if (k == threadIdx.x % 4) break;
    if (k == 1) continue;
    Pair pair(log);
    Tracer copy(a), moved(static_cast<Tracer&&>(b));
  }
  const Tracer& extended = Tracer(log, 'E');
  Tracer(log, 'T').log << extended.name;
}

int main() {
  const int n = 72;
  Gaussian *d_values, values[n];
  Log *d_logs, logs[n];
  CHECK(cudaMalloc(&d_values, sizeof values));
  CHECK(cudaMalloc(&d_logs, sizeof logs));
  tabulate<<<1, n>>>(d_values, Quadratic{{3, -2}, {7, 11}});
  lifetimes<<<1, n>>>(d_logs);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(values, d_values, sizeof values, cudaMemcpyDeviceToHost));
  CHECK(cudaMemcpy(logs, d_logs, sizeof logs, cudaMemcpyDeviceToHost));

  const char* stories[] = {"Aa", "ABbETEtea", "ABbBbETEtea", "ABbBPQ.+>baqpzBbETEtea"};
  int errors = 0;
  for (int i = 0; i < n; ++i) {
    using C = std::complex<double>;
    C z(i % 9, i / 9), want = i ? C(3, -2) * z * (z + 1.0) - C(7, 11) + 2.0 * (z + 1.0) : C(99);
    if (C(values[i][0], values[i][1]) != want && errors++ < 5) printf("value %d is wrong\n", i);
    if (strncmp(logs[i].text, stories[i % 4], 40) && errors++ < 5) printf("%d: %.40s, expected %s\n", i, logs[i].text, stories[i % 4]);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
