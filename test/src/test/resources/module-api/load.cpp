// Runs the kernel of scale.cu through CUDA's driver API, and then through HIP's module calls.
#include <algorithm>
#include <cuda.h>
#include <hip/hip_runtime.h>
#include <string.h>

#include "../../programs/library/check.h"

#define OK(call) EXPECT((call) == 0)

static void with_driver(const char *path) {
  CUdevice device;
  CUcontext context, current;
  CUmodule module;
  CUfunction scale, missing;
  CUstream stream;
  CUdeviceptr values, factor;
  int lanes, most, five = 5, host[4];
  const char *name;
  OK(cuInit(0));
  OK(cuDeviceGet(&device, 0));
  OK(cuDeviceGetAttribute(&lanes, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));
  EXPECT(cuCtxCreate(&context, 0, 1) == CUDA_ERROR_INVALID_DEVICE);
  OK(cuCtxCreate(&context, CU_CTX_SCHED_AUTO, device));
  OK(cuCtxGetCurrent(&current));
  OK(cuModuleLoad(&module, path));
  OK(cuModuleGetFunction(&scale, module, "scale"));
  OK(cuFuncGetAttribute(&most, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, scale));
  EXPECT(lanes == 32 && current == context && most == 256);
  OK(cuGetErrorName(cuModuleGetFunction(&missing, module, "missing"), &name));
  EXPECT(strcmp(name, "CUDA_ERROR_NOT_FOUND") == 0 && cudaGetLastError() == cudaSuccess);

  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  OK(cuMemAlloc(&values, sizeof host));
  OK(cuMemsetD32(values, 7, 4));
  OK(cuCtxSynchronize());
  size_t size = sizeof values;
  void *arguments[] = {&values};
  void *packed[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &values, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  OK(cuLaunchKernel(scale, 1, 1, 1, 3, 1, 1, 0, stream, arguments, nullptr));
  OK(cuModuleGetGlobal(&factor, nullptr, module, "factor"));
  OK(cuMemcpyHtoDAsync(factor, &five, sizeof five, stream));
  OK(cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, packed));
  OK(cuStreamSynchronize(stream));
  OK(cuMemcpyDtoH(host, values, sizeof host));
  EXPECT(host[0] == 105 && host[2] == 21 && host[3] == 7);
  OK(cuMemFree(values));
  OK(cuModuleUnload(module));
  OK(cuCtxDestroy(context));
}

static void with_hip(const char *path) {
  static char image[1 << 16];
  FILE *file = fopen(path, "rb");
  EXPECT(fread(image, 1, sizeof image, file) < sizeof image);
  hipModule_t module;
  hipFunction_t scale;
  hipDeviceptr_t start;
  size_t size;
  int *values, grid, block, resident, host[2];
  OK(hipModuleLoadDataEx(&module, image, 0, nullptr, nullptr));
  OK(hipModuleGetFunction(&scale, module, "scale"));
  OK(hipModuleOccupancyMaxPotentialBlockSize(&grid, &block, scale, 0, 0));
  OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&resident, scale, block, 0));
  OK(hipMalloc(&values, sizeof host));
  OK(hipMemGetAddressRange(&start, &size, values + 1));
  EXPECT(block == 256 && grid % resident == 0 && start == values && size == sizeof host);
  void *arguments[] = {&values};
  OK(hipMemsetD16Async(values, 2, 4, nullptr));
  OK(hipModuleLaunchCooperativeKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments));
  OK(hipMemcpyDtoHAsync(host, values, sizeof host, nullptr));
  OK(hipDeviceSynchronize());
  EXPECT(host[0] == 0x60006 && host[1] == 0x20002);
  OK(hipModuleUnload(module));
  EXPECT(hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) == hipErrorInvalidHandle);

  // The program may reuse the image's memory, and each load has its own variables.
  hipModule_t second;
  hipDeviceptr_t factor;
  int most;
  OK(hipModuleLoad(&second, path));
  OK(hipModuleLoadData(&module, image));
  memset(image, 0, sizeof image);
  OK(hipModuleGetGlobal(&factor, &size, second, "factor"));
  OK(hipMemsetD32(factor, 100, 1));
  OK(hipModuleGetFunction(&scale, module, "scale"));
  OK(hipFuncGetAttribute(&most, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, scale));
  OK(hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(hipMemcpyDtoH(host, values, sizeof host));
  EXPECT(host[0] == 0x120012 && most == 256 && size == sizeof(int));
  EXPECT(hipModuleLoadData(&module, image) == hipErrorInvalidImage && hipModuleLoad(&module, "") == hipErrorFileNotFound);
}

static void as_library(const char *path) {
  static char image[1 << 16];
  EXPECT(fread(image, 1, sizeof image, fopen(path, "rb")) < sizeof image);
  cudaLibrary_t library, second;
  cudaKernel_t named, listed[8] = {};
  unsigned count;
  int *values, value = 5;
  void *factor, *arguments[] = {&values};
  size_t size;
  OK(cudaLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cudaLibraryLoadData(&second, image, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cudaLibraryGetKernel(&named, library, "scale"));
  OK(cudaLibraryGetKernelCount(&count, library));
  OK(cudaLibraryEnumerateKernels(listed, 8, library));
  OK(cudaLibraryGetGlobal(&factor, &size, library, "factor"));
  void *absent;
  EXPECT(cudaLibraryGetManaged(&absent, &size, second, "nothing") == cudaErrorSymbolNotFound);
  OK(cudaMalloc(&values, 4));
  OK(cudaMemcpy(values, &value, 4, cudaMemcpyDefault));
  OK(cudaMemcpy(factor, &value, 4, cudaMemcpyDefault));
  OK(cudaLaunchKernel(named, 1, 1, arguments));
  OK(cudaMemcpy(&value, values, 4, cudaMemcpyDefault));
  EXPECT(value == 25 && std::count(listed, listed + count, named) == 1);
  OK(cudaLibraryUnload(library));
}

int main(int, char **arguments) {
  with_driver(arguments[1]);
  with_hip(arguments[1]);
  as_library(arguments[1]);
  return finish();
}
