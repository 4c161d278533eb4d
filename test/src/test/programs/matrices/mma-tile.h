// mma.sync and ldmatrix on halves, as CUDA kernels wrap them.
#pragma once
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <vector>

__device__ inline void loadTiles(unsigned (&tiles)[4], const half *row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(tiles[0]), "=r"(tiles[1]), "=r"(tiles[2]), "=r"(tiles[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

// From 16 lines of 16 halves that are `stride` apart: one A, or two Bs.
__device__ inline void loadRows(unsigned (&a)[4], const half *tile, int stride) {
  const int lane = threadIdx.x % 32;
  loadTiles(a, tile + lane % 16 * stride + lane / 16 * 8);
}

__device__ inline void loadColumns(unsigned (&b)[4], const half *tile, int stride) {
  const int lane = threadIdx.x % 32;
  loadTiles(b, tile + (lane % 8 + lane / 16 * 8) * stride + lane / 8 % 2 * 8);
}

__device__ inline void multiply(float (&d)[4], const unsigned (&a)[4], const unsigned *b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

template <class T> static T *upload(const std::vector<T> &v) {
  T *p = nullptr;
  cudaMalloc(&p, v.size() * sizeof(T));
  cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice);
  return p;
}

// Eighths from -1 to 1, which are also added to a list of halves.
static float eighths(std::vector<half> &halves) {
  static unsigned seed = 1;
  const float value = (int(((seed = seed * 1664525u + 1013904223u) >> 8) % 17) - 8) / 8.0f;
  halves.push_back(value);
  return value;
}
