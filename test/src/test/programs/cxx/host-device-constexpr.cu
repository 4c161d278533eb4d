// __host__ __device__ functions that branch on __CUDA_ARCH__, and tables computed by constexpr functions.
#include <cstdint>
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

#define HD __host__ __device__

HD inline int side() {
#ifdef __CUDA_ARCH__
  return 'D';
#else
  return 'H';
#endif
}

HD inline int count_bits(uint32_t v) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 200
  return __popc(v);
#else
  int n = 0;
  for (; v; v &= v - 1) ++n;
  return n;
#endif
}

template <class T> HD T tagged(T v) { return v * 256 + side(); }  // one template, two bodies

struct CrcTable {
  uint32_t entry[256];
  HD constexpr CrcTable(uint32_t polynomial) : entry() {
    for (uint32_t i = 0; i < 256; ++i) {
      uint32_t c = i;
      for (int k = 0; k < 8; ++k) c = c & 1 ? polynomial ^ (c >> 1) : c >> 1;
      entry[i] = c;
    }
  }
};

constexpr CrcTable host_table(0xEDB88320u);
__constant__ constexpr CrcTable device_table(0xEDB88320u);
static_assert(host_table.entry[255] == 0x2D02EF8Du, "the table is built at compile time");

HD uint32_t crc32(const char* text, int length) {
  uint32_t c = ~0u;
#ifdef __CUDA_ARCH__
  for (int i = 0; i < length; ++i) c = device_table.entry[(c ^ text[i]) & 255] ^ (c >> 8);
  return ~c;
#else
  for (int i = 0; i < length; ++i) c = host_table.entry[(c ^ text[i]) & 255] ^ (c >> 8);
  return ~c;
#endif
}

HD constexpr uint32_t binomial(uint32_t n, uint32_t k) { return k == 0 ? 1 : binomial(n - 1, k - 1) * n / k; }
HD constexpr bool is_prime(int n) {
  for (int d = 2; d * d <= n; ++d)
    if (n % d == 0) return false;
  return n > 1;
}
template <int N> constexpr int next_prime = is_prime(N) ? N : next_prime<N + 1>;
template <> constexpr int next_prime<100> = 101;
constexpr int kThreads = next_prime<38>;  // 41
#define TEXT "123456789 and then some more bytes to hash"

__global__ void evaluate(uint32_t (*out)[5]) {
  constexpr uint32_t row[] = {binomial(10, 0), binomial(10, 1), binomial(10, 2), binomial(10, 3), binomial(10, 5)};
  static constexpr char digits[] = "0123456789abcdef";
  static_assert(kThreads == 41 && row[4] == 252, "constants fold in device code too");
  const int t = threadIdx.x;
  out[t][0] = crc32(TEXT, t);
  out[t][1] = tagged(count_bits(out[t][0]));
  out[t][2] = row[t % 5];
  out[t][3] = digits[t % 16];
  out[t][4] = is_prime(t) ? kThreads : binomial(t, 1 + t / 21 * 2 - (t == 0));
}

int main() {
  uint32_t out[kThreads][5], (*d_out)[5];
  CHECK(cudaMalloc(&d_out, sizeof out));
  evaluate<<<1, kThreads>>>(d_out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));

  int errors = out[9][0] != 0xCBF43926u;  // CRC-32's check value
  errors += tagged(1) != 256 + 'H';
  for (uint32_t t = 0; t < kThreads; ++t) {
    const uint32_t crc = crc32(TEXT, t), row[] = {1, 10, 45, 120, 252};
    const uint32_t want[5] = {crc, count_bits(crc) * 256u + 'D', row[t % 5], t % 16 < 10 ? '0' + t % 16 : 'a' + t % 16 - 10,
                              is_prime(t) ? 41 : t == 0 ? 1 : t < 21 ? t : t * (t - 1) * (t - 2) / 6};
    if (memcmp(out[t], want, sizeof want) && errors++ < 5) printf("thread %u is wrong\n", t);
  }
  puts(errors ? "FAIL" : "PASS");
  return errors != 0;
}
