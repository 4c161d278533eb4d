// nvcuda::wmma in each shape, type and order, from shared and global memory, beside a plain product. Warp w multiplies w + 1
// times, or all multiply twice.
#include <mma.h>

#include <type_traits>
#include <vector>

#include "elements.h"

using namespace nvcuda::wmma;
using namespace nvcuda::wmma::experimental::precision;

constexpr int WARPS = 3, ROWS = 32;

template <class T> struct Traits;
#define TRAITS(T, Stored_, type_) template <> struct Traits<T> { using Stored = Stored_; static constexpr Type type = type_; };
TRAITS(half, half, F16) TRAITS(__nv_bfloat16, __nv_bfloat16, BF16) TRAITS(precision::tf32, float, TF32) TRAITS(float, float, F32)
TRAITS(double, double, F64) TRAITS(signed char, signed char, S8) TRAITS(unsigned char, unsigned char, U8) TRAITS(s4, char, S4)
TRAITS(u4, char, U4) TRAITS(b1, char, B1) TRAITS(int, int, S32)

// A matrix in rows of 160 bytes.
struct alignas(32) Slot { uint4 chunks[ROWS * 10]; };
struct Problem { Slot a[WARPS], b[WARPS], c, d; };
__host__ __device__ constexpr int stride_of(Type type) { return 160 * 8 / bits_of(type); }

template <int M, int N, int K, class T, class OrderA, class OrderB, class D, class C, bool together>
__global__ void multiply(Problem *problems, layout_t order, bool option) {
  using Stored = typename Traits<T>::Stored;
  __shared__ Slot staged[WARPS];
  const int warp = threadIdx.x / 32;
  Problem &p = problems[warp];
  fragment<matrix_a, M, N, K, T, OrderA> a;
  fragment<matrix_b, M, N, K, T, OrderB> b;
  fragment<accumulator, M, N, K, C> c;
  fragment<accumulator, M, N, K, D> d;
  auto step = [&](int at, const auto &addend) {
    __syncwarp();
    for (int i = threadIdx.x % 32; i < ROWS * 10; i += 32) staged[warp].chunks[i] = p.a[at].chunks[i];
    __syncwarp();
    load_matrix_sync(a, (const Stored *)&staged[warp], stride_of(Traits<T>::type));
    load_matrix_sync(b, (const Stored *)&p.b[at], stride_of(Traits<T>::type));
    if constexpr (std::is_same_v<T, b1>) bmma_sync(d, a, b, addend, option ? experimental::bmmaBitOpAND : experimental::bmmaBitOpXOR);
    else if constexpr (std::is_same_v<D, int>) mma_sync(d, a, b, addend, option);
    else mma_sync(d, a, b, addend);
  };
  load_matrix_sync(c, (const C *)&p.c, stride_of(Traits<C>::type) * (sizeof(C) == 8 ? 2 : 1), order);
  step(0, c);
  for (int at = 1; at <= (together ? 1 : warp); at++) step(at, d);
  store_matrix_sync((D *)&p.d, d, stride_of(Traits<D>::type) * (sizeof(D) == 8 ? 2 : 1), order);
}

double at(const Slot &slot, Type type, bool by_rows, int row, int column, int spread = 1) {
  const int stride = stride_of(type) * spread;
  return value_of(get(&slot, by_rows ? row * stride + column : column * stride + row, type), type);
}

template <int M, int N, int K, class T, class OrderA, class OrderB, class D, bool together, class C = D> void run(const char *name) {
  constexpr Type factor = Traits<T>::type, addend = Traits<C>::type, sum = Traits<D>::type;
  constexpr int spread = sizeof(D) == 8 ? 2 : 1;
  Problem *problems = managed<Problem>(WARPS);
  for (int round = 0; round < 2; round++) {
    const bool by_rows = round == 0, option = round == 1;
    for (int warp = 0; warp < WARPS; warp++) {
      Problem &p = problems[warp];
      fill(p.a, 8 * sizeof p.a / bits_of(factor), factor);
      fill(p.b, 8 * sizeof p.b / bits_of(factor), factor);
      fill(&p.c, 8 * sizeof p.c / bits_of(addend), addend);
      if (addend == S32) put(&p.c, 0, S32, INT32_MAX - 9), put(&p.c, 1, S32, INT32_MIN + 9);
      memset(&p.d, 0, sizeof p.d);
    }
    multiply<M, N, K, T, OrderA, OrderB, D, C, together><<<1, 32 * WARPS>>>(problems, by_rows ? mem_row_major : mem_col_major, option);
    cudaDeviceSynchronize();
    for (int warp = 0; warp < WARPS; warp++) {
      const Problem &p = problems[warp];
      for (int i = 0; i < ROWS / spread; i++)
        for (int j = 0; j < ROWS / spread; j++) {
          const bool inside = i < M && j < N;
          double wanted = inside ? at(p.c, addend, by_rows, i, j, spread) : 0;
          for (int step = 0; inside && step <= (together ? 1 : warp); step++) {
            for (int k = 0; k < K; k++) {
              const double x = at(p.a[step], factor, std::is_same_v<OrderA, row_major>, i, k);
              const double y = at(p.b[step], factor, std::is_same_v<OrderB, row_major>, k, j);
              wanted += factor == B1 && !option ? x != y : x * y;
            }
            wanted = fitted(wanted, sum, option && factor != B1);
          }
          expect(at(p.d, sum, by_rows, i, j, spread), wanted, name, warp, i, j);
        }
    }
  }
  cudaFree(problems);
}
#define RUN(...) run<__VA_ARGS__>(#__VA_ARGS__)

// Programs count on these, which are NVIDIA's.
static_assert(fragment<matrix_a, 16, 16, 16, half, row_major>::num_elements == 16);
static_assert(fragment<matrix_b, 32, 8, 16, half, row_major>::num_elements == 16);
static_assert(fragment<matrix_b, 32, 8, 16, __nv_bfloat16, row_major>::num_elements == 4);
static_assert(fragment<matrix_a, 8, 8, 32, s4, row_major>::num_elements == 8);
static_assert(fragment<matrix_b, 8, 8, 128, b1, col_major>::num_storage_elements == 1);
static_assert(fragment<accumulator, 8, 32, 16, half>::num_elements == 8);

__global__ void filled(int *sums) {
  fragment<matrix_a, 8, 8, 32, s4, row_major> a;
  fragment<matrix_b, 8, 8, 32, s4, col_major> b;
  fragment<accumulator, 8, 8, 32, int> c;
  fill_fragment(a, -3), fill_fragment(b, 5), fill_fragment(c, 7);
  mma_sync(c, a, b, c);
  store_matrix_sync(sums, c, 8, mem_row_major);
}

int main() {
  RUN(16, 16, 16, half, row_major, col_major, float, true);
  RUN(16, 16, 16, half, col_major, row_major, half, false);
  RUN(32, 8, 16, half, row_major, row_major, float, true, half);
  RUN(8, 32, 16, half, col_major, col_major, half, true, float);
  RUN(16, 16, 16, __nv_bfloat16, col_major, col_major, float, true);
  RUN(8, 32, 16, __nv_bfloat16, row_major, row_major, float, false);
  RUN(16, 16, 8, precision::tf32, row_major, row_major, float, true);
  RUN(16, 16, 8, precision::tf32, col_major, col_major, float, false);
  RUN(8, 8, 4, double, row_major, col_major, double, true);
  RUN(8, 8, 4, double, col_major, row_major, double, false);
  RUN(16, 16, 16, unsigned char, row_major, col_major, int, true);
  RUN(32, 8, 16, signed char, col_major, row_major, int, true);
  RUN(8, 32, 16, signed char, row_major, col_major, int, false);
  RUN(8, 8, 32, s4, row_major, col_major, int, true);
  RUN(8, 8, 32, u4, row_major, col_major, int, false);
  RUN(8, 8, 128, b1, row_major, col_major, int, true);
  int *sums = managed<int>(64);
  filled<<<1, 32>>>(sums);
  cudaDeviceSynchronize();
  for (int i = 0; i < 64; i++) expect(sums[i], 7 - 32 * 15, "filled", 0, i / 8, i % 8);
  return verdict();
}
