// Atomics on managed, pinned and device memory, and through pointers that may be into shared memory.
#include <cstdio>

constexpr int THREADS = 192;

struct Cells {
  unsigned bits, highest, ticket;
  int left, lowest;
  unsigned long long mask;
  float sum;
  double total;
};

__device__ __noinline__ void update(Cells *cells) {
  unsigned id = threadIdx.x;
  atomicOr(&cells->bits, 1u << id % 20);
  atomicMax(&cells->highest, id * 7 % THREADS);
  atomicInc(&cells->ticket, 99);
  atomicSub(&cells->left, 2);
  atomicMin_system(&cells->lowest, -int(id));
  atomicXor(&cells->mask, 1ull << id % 63);
  atomicAdd(&cells->sum, 0.5f);
  atomicAdd(&cells->total, 0.25);
}

// Every call has lanes of both kinds, and each thread updates each object once.
__global__ void updateBoth(Cells *cells, Cells *copyOfShared) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = Cells{};
  __syncthreads();
  update(threadIdx.x % 2 ? cells : &shared);
  update(threadIdx.x % 2 ? &shared : cells);
  __syncthreads();
  if (threadIdx.x == 0) *copyOfShared = shared;
}

bool isRight(const Cells &c) {
  return c.bits == 0xfffff && c.highest == THREADS - 1 && c.ticket == THREADS % 100 && c.left == -2 * THREADS &&
         c.lowest == 1 - THREADS && c.mask == 0x7ffffffffffffff8 && c.sum == THREADS / 2 && c.total == THREADS / 4;
}

int main() {
  Cells *places[3], results[2];
  cudaMallocManaged(&places[0], sizeof results);
  cudaMallocHost(&places[1], sizeof results);
  cudaMalloc(&places[2], sizeof results);
  bool right = true;
  for (Cells *cells : places) {
    cudaMemset(cells, 0, sizeof results);
    updateBoth<<<1, THREADS>>>(cells, cells + 1);
    right &= cudaDeviceSynchronize() == cudaSuccess;
    right &= cudaMemcpy(results, cells, sizeof results, cudaMemcpyDefault) == cudaSuccess;
    right &= isRight(results[0]) && isRight(results[1]);
  }
  puts(right ? "PASS" : "FAIL");
  return !right;
}
