// Template kernels launched from host templates, with deduced, explicit, default and non-type arguments.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                   \
  do {                                                                                \
    cudaError_t status = (call);                                                      \
    if (status != cudaSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                        \
    }                                                                                 \
  } while (0)

template <typename T> class DeviceVector {
 public:
  explicit DeviceVector(const std::vector<T>& v) : size_(v.size()) {
    CHECK(cudaMalloc(&data_, size_ * sizeof(T)));
    CHECK(cudaMemcpy(data_, v.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  DeviceVector(const DeviceVector&) = delete;
  ~DeviceVector() { cudaFree(data_); }
  T* data() const { return data_; }
  int size() const { return size_; }
  std::vector<T> to_host() const {
    std::vector<T> v(size_);
    CHECK(cudaMemcpy(v.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
  }

 private:
  T* data_;
  int size_;
};

template <typename In, typename Out> __global__ void scale(const In* in, Out* out, Out factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = static_cast<Out>(in[i]) * factor;
}

// The specialisation does something else, so choosing the wrong one shows.
template <> __global__ void scale<short, int>(const short* in, int* out, int factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * factor + 1;
}

template <int Block, bool Reverse = false, typename T> __global__ void __launch_bounds__(Block) permute(T* data) {
  __shared__ T tile[Block];
  T* mine = data + blockIdx.x * Block;
  tile[threadIdx.x] = mine[threadIdx.x];
  __syncthreads();
  mine[threadIdx.x] = tile[Reverse ? Block - 1 - threadIdx.x : (threadIdx.x + 1) % Block];
}

template <typename T> struct Permuter {
  template <int Block> static void run(DeviceVector<T>& v) {
    permute<Block><<<v.size() / Block, Block>>>(v.data());
    permute<2 * Block, true><<<v.size() / (2 * Block), 2 * Block>>>(v.data());
  }
};

template <typename In, int Block, typename Out> bool test(Out factor, int extra = 0) {
  const int n = 6 * Block;
  std::vector<In> input(n);
  for (int i = 0; i < n; ++i) input[i] = In(i * 37 % 101);
  DeviceVector<In> in(input);
  DeviceVector out{std::vector<Out>(n)};

  scale<<<(n + 99) / 100, 100>>>(in.data(), out.data(), factor, n);
  Permuter<Out>::template run<Block>(out);
  CHECK(cudaGetLastError());

  auto got = out.to_host();
  for (int i = 0; i < n; ++i) {
    int mirrored = i / (2 * Block) * (2 * Block) + (2 * Block - 1 - i % (2 * Block));
    int source = mirrored / Block * Block + (mirrored + 1) % Block;
    if (got[i] != Out(input[source] * factor + extra)) {
      printf("%s: element %d is wrong\n", __PRETTY_FUNCTION__, i);
      return false;
    }
  }
  return true;
}

int main() {
  bool ok = test<int, 32>(1.5f);
  ok &= test<float, 64>(-0.25);
  ok &= test<unsigned char, 24>(1LL << 40);
  ok &= test<short, 128>(-3, 1);
  ok &= test<int, 128>(-3);
  ok &= test<double, 8>(static_cast<unsigned char>(2));
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
