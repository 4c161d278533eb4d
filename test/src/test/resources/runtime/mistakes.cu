// Makes the mistake that its first argument names, unless a second one asks for the mended form.
// Prints the error that it ends with.
#include <string>

__global__ void produce(int *values) { values[threadIdx.x] = threadIdx.x; }
__global__ void consume(const int *values, int *sum) { atomicAdd(sum, values[threadIdx.x]); }

__global__ void wait_for(volatile int *flag) {
  while (!*flag) {}
}

int main(int count, char **arguments) {
  const std::string mistake = arguments[1];
  const bool mended = count > 2;
  const size_t bytes = 64 * sizeof(int);
  int *values, *sum, *pinned;
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaMalloc(&values, bytes);
  cudaMalloc(&sum, sizeof(int));
  cudaMallocHost(&pinned, bytes);
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreate(&second);
  cudaEventCreate(&done);
  cudaMemset(values, 0, bytes);
  cudaMemset(sum, 0, sizeof(int));
  cudaDeviceSynchronize();
  *pinned = 0;

  if (mistake == "streams" || mistake == "default-stream") {
    cudaStream_t consumer = mistake == "streams" ? second : 0;
    produce<<<1, 64, 0, first>>>(values);
    cudaEventRecord(done, first);
    if (mended) cudaStreamWaitEvent(consumer, done);
    consume<<<1, 64, 0, consumer>>>(values, sum);
  } else if (mistake == "copy-and-kernel") {
    cudaMemcpyAsync(values, pinned, bytes, cudaMemcpyHostToDevice, first);
    if (mended) cudaStreamSynchronize(first);
    consume<<<1, 64, 0, second>>>(values, sum);
  } else if (mistake == "early-read") {
    cudaMemcpyAsync(pinned, values, bytes, cudaMemcpyDeviceToHost, first);
    cudaEventRecord(done, first);
    while (mended && cudaEventQuery(done) == cudaErrorNotReady) {}
    if (((volatile int *)pinned)[5]) return 1;
  } else if (mistake == "early-write") {
    cudaMemcpyAsync(values, pinned, bytes, cudaMemcpyHostToDevice, first);
    if (mended) cudaStreamSynchronize(first);
    ((volatile int *)pinned)[5] = 1;
  } else if (mistake == "overrun") {
    produce<<<1, mended ? 64 : 65>>>(values);
  } else if (mistake == "deadlock") {
    wait_for<<<1, 1, 0, first>>>(sum);
    if (mended) cudaMemsetAsync(sum, 1, 1, second);
  }
  int error = cudaDeviceSynchronize();
  printf("%d, then %d\n", error, cudaMalloc(&values, 4));
}
