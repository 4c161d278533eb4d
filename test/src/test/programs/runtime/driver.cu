// CUDA's driver API, on a kernel that the runtime API has registered.
#include <cudaTypedefs.h>
#include <dlfcn.h>

#include "api.h"

__global__ void sample(CUtexObject texture, CUsurfObject surface, float *out) {
  out[0] = tex2D<float>(texture, 0.75f, 0.75f);
  out[1] = surf2Dread<float>(surface, 4, 0);
}

CUstream stream;
CUfunction adder;
CUdeviceptr words;

int word(int index) {
  int value;
  OK(cuMemcpyDtoH(&value, words + 4 * index, 4));
  return value;
}

void contexts() {
  CUcontext primary, created, current;
  CUdevice device;
  CUdevprop properties;
  CUuuid uuid;
  unsigned flags;
  int active, value;
  size_t limit;
  const char *text;
  OK(cuInit(0));
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuDevicePrimaryCtxGetState(0, &flags, &active));
  OK(cuCtxCreate(&created, nullptr, 0, 0));
  OK(cuCtxGetDevice_v2(&device, created));
  OK(cuCtxPopCurrent(&current));
  OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  OK(cuStreamGetCtx(stream, &current));
  OK(cuCtxGetLimit(&limit, CU_LIMIT_MALLOC_HEAP_SIZE));
  OK(cuDeviceGetProperties(&properties, 0));
  OK(cuDeviceGetUuid(&uuid, 0));
  OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH, 0));
  EXPECT(active && device == 0 && current == primary && limit == 8 << 20 && properties.SIMDWidth == 32 && value == 0);
  EXPECT(cuCtxSetCurrent((CUcontext)&value) == CUDA_ERROR_INVALID_CONTEXT && cudaGetLastError() == cudaSuccess);
  OK(cuGetErrorName(CUDA_ERROR_INVALID_PC, &text));
  EXPECT(strcmp(text, "CUDA_ERROR_INVALID_PC") == 0 && cuGetErrorString((CUresult)12345, &text) == CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuGreenCtxDestroy(nullptr) == CUDA_ERROR_NOT_SUPPORTED);
  FAILS(cudaErrorNotSupported, cudaDestroyExternalMemory(nullptr));
}

void entry_points() {
  void *found;
  CUdriverProcAddressQueryResult result;
  OK(cuGetProcAddress("cuMemAlloc", &found, CUDA_VERSION, CU_GET_PROC_ADDRESS_DEFAULT, &result));
  OK(((decltype(&cuMemAlloc))found)(&words, 32));
  OK(cuGetProcAddress("cuMemAdvise", &found, 13000, 0, &result));
  EXPECT(found == (void *)cuMemAdvise_v2);
  OK(cuGetProcAddress("cuMemAdvise", &found, 12000, 0, &result));
  EXPECT(found && found != (void *)cuMemAdvise_v2);
  OK(cuGetProcAddress("cuserid", &found, CUDA_VERSION, 0, &result));
  EXPECT(!found && result == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  OK(cudaGetDriverEntryPoint("cuLinkCreate", &found, cudaEnableDefault));
  EXPECT(found);
  OK(cudaGetDriverEntryPointByVersion("cuInit", &found, 12000, cudaEnableLegacyStream));
  void *driver = dlopen("libcuda.so.1", RTLD_NOW), *runtime = dlopen("libcudart.so", RTLD_NOW);
  EXPECT(driver && runtime && found == dlsym(driver, "cuInit") && dlsym(runtime, "cudaFree"));
  EXPECT(((PFN_cuInit_v2000)found)(0) == CUDA_SUCCESS);
}

void launches() {
  int amount = 2, grid, block, threads;
  void *arguments[] = {&words, &amount};
  size_t offset, size;
  const char *name;
  CUmodule module;
  cudaKernel_t kernel;
  OK(cudaGetFuncBySymbol(&adder, (void *)add));
  OK(cudaGetKernel(&kernel, add));
  OK(cudaKernelSetAttributeForDevice(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 100, 0));
  OK(cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, adder));
  OK(cudaFuncGetParamInfo(kernel, 1, &offset, &size));
  OK(cudaFuncGetName(&name, add));
  OK(cuFuncGetModule(&module, adder));
  EXPECT(threads == 100 && offset == 8 && size == 4 && strstr(name, "add"));
  OK(cuOccupancyMaxPotentialBlockSize(&grid, &block, adder, [](int size) -> size_t { return size > 128 ? 1 << 20 : 0; }, 0, 0));
  EXPECT(block == 128);
  OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, add, [](int size) { return size > 192 ? 1 << 20 : 0; }));
  EXPECT(block > 0 && block <= 192);
  OK(cudaOccupancyAvailableDynamicSMemPerBlock(&size, add, 4, 64));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&grid, add, 64, size));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&block, add, 64, size + 1));
  EXPECT(grid >= 4 && block < 4);
  OK(cuMemsetD2D32(words, 16, 0, 4, 2));
  CUlaunchConfig config = {3, 1, 1, 5, 1, 1, 0, stream};
  OK(cuLaunchKernelEx(&config, adder, arguments, nullptr));
  EXPECT(word(0) == 30);
}

void words_of_streams() {
  CUstream other;
  OK(cuStreamCreateWithPriority(&other, CU_STREAM_NON_BLOCKING, -1));
  CUstreamBatchMemOpParams batch[2] = {};
  batch[0].waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_32, words + 4, {6}, CU_STREAM_WAIT_VALUE_GEQ};
  batch[1].writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, words + 8, {9}};
  OK(cuStreamBatchMemOp(stream, 2, batch, 0));
  EXPECT(cuStreamQuery(stream) == CUDA_ERROR_NOT_READY);
  OK(cuStreamWriteValue32(other, words + 4, 7, 0));
  EXPECT(word(2) == 9);
}

void textures() {
  float texels[2][2] = {{1, 2}, {3, 4}}, got[2];
  CUarray array;
  CUDA_ARRAY3D_DESCRIPTOR shape = {2, 2, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
  OK(cuArray3DCreate(&array, &shape));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST, copy.srcHost = texels, copy.srcPitch = copy.WidthInBytes = 8;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = array, copy.Height = 2;
  OK(cuMemcpy2D(&copy));
  CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY, {{array}}}, told;
  CUDA_TEXTURE_DESC sampling = {};
  sampling.flags = CU_TRSF_NORMALIZED_COORDINATES;
  CUtexObject texture;
  CUsurfObject surface;
  OK(cuTexObjectCreate(&texture, &resource, &sampling, nullptr));
  OK(cuSurfObjectCreate(&surface, &resource));
  OK(cuSurfObjectGetResourceDesc(&told, surface));
  sample<<<1, 1>>>(texture, surface, (float *)words);
  OK(cuMemcpyDtoH(got, words, 8));
  EXPECT(got[0] == 4 && got[1] == 2 && told.res.array.hArray == array);
}

void graphs() {
  CUgraph graph;
  CUgraphNode fill, launch, copy;
  CUgraphExec executable;
  int amount = 2;
  void *arguments[] = {&words, &amount};
  OK(cuGraphCreate(&graph, 0));
  CUgraphNodeParams filled = {CU_GRAPH_NODE_TYPE_MEMSET};
  filled.memset = {words, 0, 1, 4, 8, 1};
  OK(cuGraphAddNode(&fill, graph, nullptr, nullptr, 0, &filled));
  CUDA_KERNEL_NODE_PARAMS kernel = {adder, 1, 1, 1, 4, 1, 1, 0, arguments};
  OK(cuGraphAddKernelNode(&launch, graph, &fill, 1, &kernel));
  CUDA_MEMCPY3D bytes = {};
  bytes.srcMemoryType = bytes.dstMemoryType = CU_MEMORYTYPE_DEVICE, bytes.srcDevice = bytes.dstDevice = words;
  bytes.dstXInBytes = bytes.WidthInBytes = 4, bytes.Height = bytes.Depth = 1;
  OK(cuGraphAddMemcpyNode(&copy, graph, &launch, 1, &bytes, nullptr));
  OK(cuGraphInstantiate(&executable, graph, 0));
  OK(cuGraphLaunch(executable, stream));
  OK(cuGraphKernelNodeGetParams(launch, &kernel));
  OK(cuGraphMemcpyNodeGetParams(copy, &bytes));
  kernel.gridDimX = 2, bytes.dstDevice += 4;
  OK(cuGraphKernelNodeSetParams(launch, &kernel));
  OK(cuGraphMemcpyNodeSetParams(copy, &bytes));
  CUgraphExecUpdateResultInfo outcome;
  OK(cuGraphExecUpdate(executable, graph, &outcome));
  EXPECT(word(1) == 9);
  OK(cuGraphLaunch(executable, stream));
  EXPECT(word(1) == 1 && word(2) == 17);
}

void pointers() {
  CUmemorytype type;
  CUdeviceptr start;
  CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR};
  void *answers[] = {&type, &start};
  OK(cuPointerGetAttributes(2, wanted, answers, words + 5));
  EXPECT(type == CU_MEMORYTYPE_DEVICE && start == words);
  OK(cuPointerGetAttributes(2, wanted, answers, (CUdeviceptr)&type));
  EXPECT(type == 0 && cuPointerGetAttribute(&type, wanted[0], (CUdeviceptr)&type) == CUDA_ERROR_INVALID_VALUE);
}

int main() {
  for (auto test : {contexts, entry_points, launches, words_of_streams, textures, graphs, pointers}) test();
  return finish();
}
