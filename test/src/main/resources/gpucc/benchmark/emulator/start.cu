// The least that a program can do on a device: one allocation, one launch and one copy.
__global__ void set(int *word) { *word = 1; }

int main() {
  int *word, copy = 0;
  cudaMalloc(&word, sizeof copy);
  set<<<1, 1>>>(word);
  cudaMemcpy(&copy, word, sizeof copy, cudaMemcpyDeviceToHost);
  return copy != 1;
}
