// Matrix products in two forms, and a kernel that runs short of registers.
#include <mma.h>

using namespace nvcuda;

__global__ void tiles(const half *a, const half *b, float *c, int depth) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.0f);
  for (int k = 0; k < depth; k += 16) {
    wmma::load_matrix_sync(left, a + k, depth);
    wmma::load_matrix_sync(right, b + k, depth);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

__global__ void words(const unsigned *in, float4 *out, int depth) {
  __shared__ unsigned tile[256];
  float4 d = {};
  for (int k = 0; k < depth; k++) {
    tile[threadIdx.x] = in[k * 256 + threadIdx.x];
    __syncthreads();
    unsigned a[4], row = __cvta_generic_to_shared(tile + threadIdx.x % 32 * 4);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(row));
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d.x), "+f"(d.y), "+f"(d.z), "+f"(d.w)
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(in[k]), "r"(tile[k]));
    __syncthreads();
  }
  out[threadIdx.x] = d;
}

__global__ void crowded(float *data, int rounds) {
  float values[150];
#pragma unroll
  for (int i = 0; i < 150; i++) values[i] = data[i * 1024 + threadIdx.x];
  for (int round = 0; round < rounds; round++) {
#pragma unroll
    for (int i = 0; i < 150; i++) values[i] *= values[(i + 7) % 150];
  }
#pragma unroll
  for (int i = 0; i < 150; i++) data[i * 1024 + threadIdx.x] = values[i];
}
