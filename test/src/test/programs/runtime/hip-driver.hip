// The functions that HIP took from CUDA's driver API.
#include <hip/hip_runtime.h>

#include "api.h"

void contexts() {
  hipCtx_t primary, context;
  hipDevice_t device;
  hipFuncCache_t cache;
  hipSharedMemConfig banks;
  hipDeviceProp_t wanted = {};
  hipUUID uuid;
  unsigned flags;
  int active;
  OK(hipDevicePrimaryCtxReset(0));
  OK(hipDevicePrimaryCtxSetFlags(0, hipDeviceScheduleYield));
  OK(hipDevicePrimaryCtxRetain(&primary, 0));
  OK(hipDevicePrimaryCtxGetState(0, &flags, &active));
  OK(hipCtxCreate(&context, 0, 0));
  OK(hipCtxPushCurrent(primary));
  OK(hipCtxPopCurrent(nullptr));
  OK(hipCtxSetCurrent(primary));
  OK(hipCtxGetCurrent(&context));
  OK(hipCtxGetDevice(&device));
  OK(hipCtxGetFlags(&flags));
  OK(hipCtxSetCacheConfig(hipFuncCachePreferL1));
  OK(hipCtxGetCacheConfig(&cache));
  OK(hipCtxSetSharedMemConfig(hipSharedMemBankSizeDefault));
  OK(hipCtxGetSharedMemConfig(&banks));
  EXPECT(context == primary && device == 0 && flags == hipDeviceScheduleYield && cache == hipFuncCachePreferL1);
  FAILS(hipErrorInvalidDevice, hipCtxEnablePeerAccess(primary, 0));
  FAILS(hipErrorInvalidContext, hipCtxDisablePeerAccess(nullptr));
  OK(hipCtxSynchronize());
  OK(hipCtxDestroy(context));
  OK(hipDevicePrimaryCtxRelease(0));
  OK(hipChooseDevice(&device, &wanted));
  OK(hipDeviceGetUuid(&uuid, 0));
  const char *name, *text;
  void *found;
  OK(hipDrvGetErrorName(hipErrorNotReady, &name));
  FAILS(hipErrorInvalidValue, hipDrvGetErrorString((hipError_t)998, &text));
  OK(hipGetProcAddress("hipGetDeviceProperties", &found, 600, 0, nullptr));
  OK(((decltype(&hipGetDeviceProperties))found)(&wanted, 0));
  EXPECT(strcmp(name, "hipErrorNotReady") == 0 && wanted.warpSize >= 32);
}

void arrays() {
  short texels[4] = {1, 2, 3, 4}, got[4] = {}, *pinned;
  hipArray_t line, level;
  hipMipmappedArray_t mipmap;
  hipDeviceptr_t device;
  size_t pitch, size;
  HIP_ARRAY_DESCRIPTOR flat = {4, 0, HIP_AD_FORMAT_SIGNED_INT16, 1};
  HIP_ARRAY3D_DESCRIPTOR shape = {4, 2, 0, HIP_AD_FORMAT_SIGNED_INT16, 2};
  OK(hipArrayCreate(&line, &flat));
  OK(hipMipmappedArrayCreate(&mipmap, &shape, 2));
  OK(hipMipmappedArrayGetLevel(&level, mipmap, 1));
  OK(hipArray3DGetDescriptor(&shape, level));
  OK(hipArrayGetDescriptor(&flat, level));
  EXPECT(shape.Width == 2 && flat.Height == 1 && flat.NumChannels == 2 && flat.Format == HIP_AD_FORMAT_SIGNED_INT16);
  OK(hipMemAllocPitch(&device, &pitch, 8, 2, 4));
  OK(hipMemAllocHost((void **)&pinned, 8));
  OK(hipMemPtrGetInfo(device, &size));
  OK(hipMemcpyHtoA(line, 0, texels, 4));
  OK(hipMemcpyHtoAAsync(line, 4, texels + 2, 4, 0));
  OK(hipMemcpyAtoA(level, 0, line, 0, 8));
  OK(hipMemcpyAtoD(device, level, 4, 4));
  OK(hipMemcpyDtoA(line, 0, device, 4));
  OK(hipMemcpyAtoHAsync(pinned, line, 0, 8, 0));
  OK(hipMemcpyAtoH(got, line, 2, 2));
  EXPECT(size == 2 * pitch && got[0] == 4 && pinned[0] == 3);

  hip_Memcpy2D rows = {0, 0, hipMemoryTypeHost, texels, nullptr, nullptr, 4, 0, 0, hipMemoryTypeDevice, nullptr, device, nullptr, pitch, 4, 2};
  OK(hipMemcpyParam2D(&rows));
  OK(hipMemcpyParam2DAsync(&rows, 0));
  OK(hipDrvMemcpy2DUnaligned(&rows));
  HIP_MEMCPY3D box = {0, 1, 0, 0, hipMemoryTypeDevice, nullptr, device, nullptr, pitch, 2, 2, 0, 0, 0, hipMemoryTypeArray, nullptr, nullptr, line, 0, 0, 2, 1, 1};
  OK(hipDrvMemcpy3DAsync(&box, 0));
  box.dstMemoryType = hipMemoryTypeHost, box.dstHost = got;
  OK(hipDrvMemcpy3D(&box));
  OK(hipMemcpyAtoH(got + 2, line, 2, 2));
  EXPECT(got[1] == 3 && got[2] == 3);

  HIP_RESOURCE_DESC resource = {HIP_RESOURCE_TYPE_PITCH2D}, told;
  resource.res.pitch2D = {device, HIP_AD_FORMAT_HALF, 2, 2, 2, pitch};
  HIP_TEXTURE_DESC sampling = {{HIP_TR_ADDRESS_MODE_BORDER}, HIP_TR_FILTER_MODE_LINEAR, HIP_TRSF_NORMALIZED_COORDINATES}, kept;
  HIP_RESOURCE_VIEW_DESC view;
  hipTextureObject_t texture;
  OK(hipTexObjectCreate(&texture, &resource, &sampling, nullptr));
  OK(hipTexObjectGetResourceDesc(&told, texture));
  OK(hipTexObjectGetTextureDesc(&kept, texture));
  FAILS(hipErrorInvalidValue, hipTexObjectGetResourceViewDesc(&view, texture));
  EXPECT(memcmp(&told.res.pitch2D, &resource.res.pitch2D, sizeof told.res.pitch2D) == 0 && memcmp(&kept, &sampling, sizeof kept) == 0);
  OK(hipTexObjectDestroy(texture));
  OK(hipArrayDestroy(line));
  OK(hipMipmappedArrayDestroy(mipmap));
  shape.NumChannels = 3;
  FAILS(hipErrorInvalidChannelDescriptor, hipArray3DCreate(&line, &shape));
}

void streams_and_graphs() {
  int *words, amount = 1, blocks, grid, block;
  unsigned managed, yes = 1;
  hipStream_t stream;
  hipEvent_t start, stop;
  hipFunction_t function;
  OK(hipMallocManaged(&words, 32));
  OK(hipStreamCreate(&stream));
  hipPointer_attribute attribute = HIP_POINTER_ATTRIBUTE_IS_MANAGED;
  void *answer = &managed, *arguments[] = {&words, &amount};
  OK(hipPointerSetAttribute(&yes, HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS, words));
  OK(hipDrvPointerGetAttributes(1, &attribute, &answer, words));
  FAILS(hipErrorInvalidValue, hipPointerGetAttribute(&managed, attribute, &amount));
  OK(hipGetFuncBySymbol(&function, (void *)add));
  OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, function, 64, 0, 0));
  OK(hipModuleOccupancyMaxPotentialBlockSizeWithFlags(&grid, &block, function, 0, 256, 0));
  EXPECT(managed == 1 && blocks > 0 && block == 256);

  hipGraph_t graph;
  hipGraphNode_t fill, copy;
  hipGraphExec_t executable;
  hipStreamCaptureStatus state;
  unsigned long long id;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipStreamWriteValue64(stream, words + 2, 5ull << 32, 0));
  OK(hipStreamWaitValue64(stream, words + 2, 4ull << 32, hipStreamWaitValueAnd));
  OK(hipStreamGetCaptureInfo(stream, &state, &id));
  OK(hipStreamGetCaptureInfo_v2(stream, &state, nullptr, &graph));
  OK(hipStreamEndCapture(stream, &graph));
  HIP_MEMSET_NODE_PARAMS filled = {words, 0, 6, 4, 1, 1};
  HIP_MEMCPY3D bytes = {0, 0, 0, 0, hipMemoryTypeUnified, nullptr, words, nullptr, 0, 0, 4, 0, 0, 0, hipMemoryTypeUnified, nullptr, words, nullptr, 0, 0, 4, 1, 1};
  OK(hipDrvGraphAddMemsetNode(&fill, graph, nullptr, 0, &filled, nullptr));
  OK(hipDrvGraphAddMemcpyNode(&copy, graph, &fill, 1, &bytes, nullptr));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));
  OK(hipGraphLaunch(executable, stream));
  OK(hipStreamWriteValue32(stream, words + 4, 3, 0));
  OK(hipStreamWaitValue32(stream, words + 4, 3, hipStreamWaitValueEq));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&stop));
  OK(hipExtLaunchKernel((void *)add, 1, 4, arguments, 0, stream, start, stop, 0));
  OK(hipEventSynchronize(stop));
  EXPECT(id != 0 && std::vector(words, words + 5) == std::vector({10, 6, 0, 5, 3}));
}

int main() {
  for (auto test : {contexts, arrays, streams_and_graphs}) test();
  return finish();
}
