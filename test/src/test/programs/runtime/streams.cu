// Work is asynchronous, and is ordered by streams and events and by nothing else.
#include "api.h"

volatile int *flags;
int *value;

__global__ void set(volatile int *flag) { *flag = 1; }
__global__ void triple(int *value) { *value *= 3; }

// A kernel that holds its stream until the end of the block.
struct Gate {
  explicit Gate(cudaStream_t stream) {
    OK(cudaDeviceSynchronize());
    flags[0] = 0;
    wait_for<<<1, 1, 0, stream>>>(flags);
  }
  ~Gate() { flags[0] = 1; }
};

void test_queries(cudaStream_t stream) {
  cudaEvent_t start, stop, untimed;
  float milliseconds = -1;
  OK(cudaEventCreate(&start));
  OK(cudaEventCreateWithFlags(&stop, cudaEventBlockingSync));
  OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  OK(cudaEventQuery(start));
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, start, stop));
  OK(cudaEventRecord(start, stream));
  {
    Gate gate(stream);
    OK(cudaEventRecordWithFlags(stop, stream));
    OK(cudaEventRecord(untimed, stream));
    EXPECT(cudaStreamQuery(stream) == cudaErrorNotReady && cudaEventQuery(stop) == cudaErrorNotReady);
    EXPECT(cudaEventElapsedTime(&milliseconds, start, stop) == cudaErrorNotReady && cudaGetLastError() == cudaSuccess);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  OK(cudaEventSynchronize(untimed));
  OK(cudaEventSynchronize(stop));
  OK(cudaEventElapsedTime(&milliseconds, start, stop));
  EXPECT(milliseconds >= 19);
  FAILS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&milliseconds, start, untimed));
  OK(cudaStreamSynchronize(stream));
  OK(cudaStreamQuery(stream));
  OK(cudaEventDestroy(start));
}

void test_order(cudaStream_t blocking, cudaStream_t independent) {
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  *value = 0;
  {
    Gate gate(blocking);
    add<<<1, 1, 0, blocking>>>(value, 1);
    triple<<<1, 1>>>(value);
    add<<<1, 1, 0, blocking>>>(value, 1);
    OK(cudaEventRecord(event, blocking));
    OK(cudaStreamSynchronize(independent));
    OK(cudaStreamWaitEvent(independent, event));
    triple<<<1, 1, 0, independent>>>(value);
    OK(cudaLaunchHostFunc(independent, [](void *) { *value += 1; }, nullptr));
    OK(cudaStreamAddCallback(independent, [](cudaStream_t, cudaError_t status, void *) { *value *= 2 + status; }, nullptr, 0));
    OK(cudaEventDestroy(event));
    EXPECT(*(volatile int *)value == 0);
  }
  OK(cudaStreamSynchronize(independent));
  EXPECT(*value == 26);
}

void test_kernels_wait_for_each_other(cudaStream_t first, cudaStream_t second) {
  flags[1] = 0;
  wait_for<<<1, 1, 0, first>>>(flags + 1);
  set<<<1, 1, 0, second>>>(flags + 1);
  OK(cudaDeviceSynchronize());
}

void test_handles() {
  int least, greatest, priority;
  unsigned kind = 9;
  cudaStream_t stream;
  OK(cudaStreamGetFlags(0, &kind));
  EXPECT(kind == cudaStreamDefault);
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  OK(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, greatest - 5));
  OK(cudaStreamGetFlags(stream, &kind));
  OK(cudaStreamGetPriority(stream, &priority));
  EXPECT(greatest < least && priority == greatest && kind == cudaStreamNonBlocking);
  *value = 0;
  add<<<1, 1, 0, stream>>>(value, 1);
  OK(cudaStreamDestroy(stream));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(stream));
  FAILS(cudaErrorInvalidResourceHandle, cudaStreamDestroy(0));
  OK(cudaDeviceSynchronize());
  EXPECT(*value == 1);
}

void test_threads() {
  std::vector<std::thread> threads;
  *value = 0;
  for (int i = 0; i < 4; i++) {
    threads.emplace_back([i] {
      for (int round = 0; round < 25; round++) add<<<1, i * 10, 0, i % 2 ? cudaStreamPerThread : cudaStreamLegacy>>>(value, 1);
      cudaStreamSynchronize(cudaStreamPerThread);
    });
  }
  for (std::thread &thread : threads) thread.join();
  OK(cudaDeviceSynchronize());
  EXPECT(*value == 25 * 60);
}

int main() {
  cudaStream_t blocking, independent;
  OK(cudaMallocHost((void **)&flags, 2 * sizeof(int)));
  OK(cudaMallocHost(&value, sizeof(int)));
  OK(cudaStreamCreate(&blocking));
  OK(cudaStreamCreateWithFlags(&independent, cudaStreamNonBlocking));
  test_queries(blocking);
  test_order(blocking, independent);
  test_kernels_wait_for_each_other(blocking, independent);
  test_handles();
  test_threads();
  return finish();
}
