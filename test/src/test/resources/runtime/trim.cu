int main() {
  cudaMemPool_t pool;
  void *memory;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  int trimmed = cudaMemPoolTrimTo(pool, 0);
  printf("%d %d\n", trimmed, cudaMalloc(&memory, 4));
}
