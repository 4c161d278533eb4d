// Dynamic parallelism: the runtime API in device code. Work starts when its parent has ended, in the
// order in which it was asked for, so streams and events have nothing left to order.
#pragma once
#include <gpucc/api/cuda_host_enums.h>
#include <gpucc/child_work.h>
#include <gpucc/heap.h>

// The runtime sets this by its name when it loads a module that has it.
extern "C" {
inline __device__ __gpucc_child_queue *__gpucc_children;
}

namespace __gpucc::children {

inline unsigned long thread_number() {
  unsigned long block = blockIdx.x + (unsigned long)gridDim.x * (blockIdx.y + (unsigned long)gridDim.y * blockIdx.z);
  return block * 1024 + threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

inline volatile unsigned long &error_word() { return __gpucc_children->errors[thread_number() % 251]; }

inline cudaError_t fail(cudaError_t error) {
  error_word() = thread_number() << 16 | error;
  return error;
}

inline __attribute__((noinline)) __gpucc_child *reserve(unsigned long argument_bytes) {
  unsigned long size = sizeof(__gpucc_child) + (argument_bytes + 63) / 64 * 64;
  unsigned long at = __hip_atomic_fetch_add(&__gpucc_children->used, size, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
  if (at + size > __gpucc_children->capacity) return fail(cudaErrorLaunchPendingCountExceeded), nullptr;
  __gpucc_child *child = (__gpucc_child *)((char *)(__gpucc_children + 1) + at);
  child->size = size;
  child->kind = __GPUCC_UNUSED;
  return child;
}

inline cudaError_t rows(__gpucc_child_kind kind, void *to, size_t to_pitch, const void *from, size_t from_pitch,
                        int value, size_t width, size_t height, cudaStream_t stream) {
  __gpucc_child *child = reserve(0);
  if (!child) return cudaErrorLaunchPendingCountExceeded;
  child->kind = kind;
  child->is_tail = stream == cudaStreamTailLaunch;
  child->value = value;
  child->rows = {to, from, to_pitch, from_pitch, width, height};
  return cudaSuccess;
}

struct Configuration {
  dim3 grid, block;
  size_t shared_bytes;
  cudaStream_t stream;
};

template <class T> struct Same {
  using type = T;
};

template <class T> constexpr size_t place_for(size_t end) { return (end + alignof(T) - 1) / alignof(T) * alignof(T); }

}

inline void *cudaGetParameterBuffer(size_t alignment, size_t size) {
  __gpucc_child *child = __gpucc::children::reserve(size);
  return child ? child + 1 : nullptr;
}

inline cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block, unsigned shared_bytes,
                                    cudaStream_t stream) {
  if (!arguments && !(arguments = cudaGetParameterBuffer(1, 0))) return cudaErrorLaunchPendingCountExceeded;
  bool fits = grid.x && grid.y && grid.z && block.x - 1 < 1024 && block.y - 1 < 1024 && block.z - 1 < 1024 &&
              block.x * block.y * block.z <= 1024;
  if (!fits) return __gpucc::children::fail(cudaErrorInvalidConfiguration);
  __gpucc_child *child = (__gpucc_child *)arguments - 1;
  child->kind = __GPUCC_CHILD_KERNEL;
  child->is_tail = stream == cudaStreamTailLaunch;
  child->value = shared_bytes;
  child->kernel = {__gpucc_name_hash((const char *)kernel), {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}};
  return cudaSuccess;
}

// The compiler turns <<<...>>> into these two.
inline __gpucc::children::Configuration __gpucc_configure(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                          cudaStream_t stream = 0) {
  return {grid, block, shared_bytes, stream};
}

template <class... P>
void __gpucc_launch_child(__gpucc::children::Configuration c, void (*kernel)(P...),
                          typename __gpucc::children::Same<P>::type... values) {
  using __gpucc::children::place_for;
  size_t size = 0, at = 0;
  ((size = place_for<P>(size) + sizeof(P)), ...);
  char *arguments = (char *)cudaGetParameterBuffer(64, size);
  if (!arguments) return;
  ((__builtin_memcpy(arguments + (at = place_for<P>(at)), __builtin_addressof(values), sizeof(P)), at += sizeof(P)),
   ...);
  cudaLaunchDevice((void *)kernel, arguments, c.grid, c.block, c.shared_bytes, c.stream);
}

inline cudaError_t cudaPeekAtLastError() {
  unsigned long word = __gpucc::children::error_word();
  return word >> 16 == __gpucc::children::thread_number() ? cudaError_t(word & 0xffff) : cudaSuccess;
}

inline cudaError_t cudaGetLastError() {
  cudaError_t error = cudaPeekAtLastError();
  if (error != cudaSuccess) __gpucc::children::error_word() = 0;
  return error;
}

inline const char *cudaGetErrorName(cudaError_t error) {
  switch (error) {
#define __GPUCC_ROW(name, value) case name: return #name;
#include <gpucc/api/cuda_errors.def>
#undef __GPUCC_ROW
  }
  return "unrecognized error code";
}

inline const char *cudaGetErrorString(cudaError_t error) {
  return error == cudaSuccess ? "no error" : cudaGetErrorName(error);
}

inline cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                     size_t height, cudaMemcpyKind, cudaStream_t stream = 0) {
  return __gpucc::children::rows(__GPUCC_CHILD_COPY, to, to_pitch, from, from_pitch, 0, width, height, stream);
}
inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                                   cudaStream_t stream = 0) {
  return cudaMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}
inline cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                                     cudaStream_t stream = 0) {
  return __gpucc::children::rows(__GPUCC_CHILD_FILL, to, pitch, nullptr, 0, value, width, height, stream);
}
inline cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream = 0) {
  return cudaMemset2DAsync(to, size, value, size, 1, stream);
}

template <class T> cudaError_t cudaMalloc(T **pointer, size_t size) {
  return (*pointer = (T *)malloc(size)) ? cudaSuccess : __gpucc::children::fail(cudaErrorMemoryAllocation);
}
inline cudaError_t cudaFree(void *pointer) { return free(pointer), cudaSuccess; }

inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
  return *stream = cudaStreamFireAndForget, cudaSuccess;
}
inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
  return *event = (cudaEvent_t)1, cudaSuccess;
}
inline cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
inline cudaError_t cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t = 0, unsigned = 0) { return cudaSuccess; }
inline cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }

inline cudaError_t cudaGetDevice(int *device) { return *device = __gpucc_children->device, cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int *count) { return *count = __gpucc_children->device_count, cudaSuccess; }
inline cudaError_t cudaRuntimeGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }

inline cudaError_t cudaDeviceGetAttribute(int *value, int attribute, int device) {
  if (device != __gpucc_children->device) return __gpucc::children::fail(cudaErrorInvalidDevice);
  if (attribute <= 0 || attribute >= cudaDevAttrMax) return __gpucc::children::fail(cudaErrorInvalidValue);
  return *value = __gpucc_children->attributes[attribute], cudaSuccess;
}

#define __GPUCC_UNSUPPORTED(name) \
  template <class... A> cudaError_t name(A...) { return __gpucc::children::fail(cudaErrorNotSupported); }
__GPUCC_UNSUPPORTED(cudaDeviceGetCacheConfig)
__GPUCC_UNSUPPORTED(cudaDeviceGetLimit)
__GPUCC_UNSUPPORTED(cudaDeviceGetSharedMemConfig)
__GPUCC_UNSUPPORTED(cudaFuncGetAttributes)
__GPUCC_UNSUPPORTED(cudaLaunchDeviceV2)
__GPUCC_UNSUPPORTED(cudaMemcpy3DAsync)
__GPUCC_UNSUPPORTED(cudaMemset3DAsync)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxActiveBlocksPerMultiprocessor)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxPotentialBlockSize)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxPotentialBlockSizeWithFlags)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxPotentialBlockSizeVariableSMem)
__GPUCC_UNSUPPORTED(cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags)
#undef __GPUCC_UNSUPPORTED
void *cudaGetParameterBufferV2(void *kernel, dim3 grid, dim3 block, unsigned shared_bytes) = delete;
