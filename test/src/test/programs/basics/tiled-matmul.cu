// Tiled matrix multiplication with 2-D blocks and 2-D __shared__ arrays, on sizes that do not divide by the tile.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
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

#define TILE 16

__global__ void matmul(const float* A, const float* B, float* C, int M, int N, int K) {
  __shared__ float As[TILE][TILE];
  __shared__ float Bs[TILE][TILE + 1];
  const int tx = threadIdx.x, ty = threadIdx.y;
  const int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float acc = 0.0f;
  for (int k0 = 0; k0 < K; k0 += TILE) {
    As[ty][tx] = (row < M && k0 + tx < K) ? A[row * K + k0 + tx] : 0.0f;
    Bs[ty][tx] = (k0 + ty < K && col < N) ? B[(k0 + ty) * N + col] : 0.0f;
    __syncthreads();
#pragma unroll
    for (int k = 0; k < TILE; ++k) acc += As[ty][k] * Bs[k][tx];
    __syncthreads();
  }
  if (row < M && col < N) C[row * N + col] = acc;
}

static float* upload(const std::vector<float>& v) {
  float* p = nullptr;
  CHECK(cudaMalloc((void**)&p, v.size() * sizeof(float)));
  CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(float), cudaMemcpyHostToDevice));
  return p;
}

static bool run(int M, int N, int K) {
  std::mt19937 rng(M * N + K);
  std::uniform_real_distribution<float> dist(-1.0f, 1.0f);
  std::vector<float> A(M * K), B(K * N), C(M * N, NAN);
  std::generate(A.begin(), A.end(), [&] { return dist(rng); });
  std::generate(B.begin(), B.end(), [&] { return dist(rng); });
  float *dA = upload(A), *dB = upload(B), *dC = upload(C);

  dim3 block(TILE, TILE), grid((N + TILE - 1) / TILE, (M + TILE - 1) / TILE);
  matmul<<<grid, block>>>(dA, dB, dC, M, N, K);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(C.data(), dC, C.size() * sizeof(float), cudaMemcpyDeviceToHost));
  for (float* p : {dA, dB, dC}) CHECK(cudaFree(p));

  for (int i = 0; i < M; ++i)
    for (int j = 0; j < N; ++j) {
      double want = 0;
      for (int k = 0; k < K; ++k) want += double(A[i * K + k]) * B[k * N + j];
      if (!(std::fabs(C[i * N + j] - want) <= 1e-4)) {
        printf("%dx%dx%d: C[%d][%d] = %g, expected %g\n", M, N, K, i, j, C[i * N + j], want);
        return false;
      }
    }
  return true;
}

int main() {
  bool ok = run(32, 32, 32) && run(45, 70, 53) && run(1, 17, 100);
  puts(ok ? "PASS" : "FAIL");
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
