// Ends with work in flight, and uses the runtime in a destructor.
struct Buffer {
  int *memory;
  ~Buffer() { printf("freed with %d\n", cudaFree(memory)); }
} buffer;

__global__ void greet() { printf("from the kernel\n"); }

int main() {
  cudaMalloc(&buffer.memory, sizeof(int));
  printf("from the host\n");
  greet<<<1, 1>>>();
}
