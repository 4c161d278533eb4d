/* The types and constants that CUDA and HIP share. Included once per API, with __GPUCC_API(name)
   giving the prefix. Values and layouts are those of ROCm 6, so calls need no conversion. */

typedef struct ihipEvent_t *__GPUCC_API(Event_t);
typedef struct ihipGraph *__GPUCC_API(Graph_t);
typedef struct hipGraphNode *__GPUCC_API(GraphNode_t);
typedef struct hipGraphExec *__GPUCC_API(GraphExec_t);
typedef struct ihipMemPoolHandle_t *__GPUCC_API(MemPool_t);
typedef void (*__GPUCC_API(HostFn_t))(void *data);
typedef void (*__GPUCC_API(StreamCallback_t))(hipStream_t stream, __GPUCC_API(Error_t) status, void *data);

enum {
  __GPUCC_API(StreamNonBlocking) = 1,
  __GPUCC_API(EventDefault) = 0,
  __GPUCC_API(EventBlockingSync) = 1,
  __GPUCC_API(EventDisableTiming) = 2,
  __GPUCC_API(EventInterprocess) = 4,
  __GPUCC_API(EventRecordDefault) = 0,
  __GPUCC_API(EventWaitDefault) = 0,
  __GPUCC_API(HostAllocDefault) = 0,
  __GPUCC_API(HostAllocPortable) = 1,
  __GPUCC_API(HostAllocMapped) = 2,
  __GPUCC_API(HostAllocWriteCombined) = 4,
  __GPUCC_API(HostRegisterDefault) = 0,
  __GPUCC_API(HostRegisterPortable) = 1,
  __GPUCC_API(HostRegisterMapped) = 2,
  __GPUCC_API(HostRegisterIoMemory) = 4,
  __GPUCC_API(HostRegisterReadOnly) = 8,
  __GPUCC_API(MemAttachGlobal) = 1,
  __GPUCC_API(MemAttachHost) = 2,
  __GPUCC_API(MemAttachSingle) = 4,
  __GPUCC_API(DeviceScheduleAuto) = 0,
  __GPUCC_API(DeviceScheduleSpin) = 1,
  __GPUCC_API(DeviceScheduleYield) = 2,
  __GPUCC_API(DeviceScheduleBlockingSync) = 4,
  __GPUCC_API(DeviceMapHost) = 8,
  __GPUCC_API(DeviceLmemResizeToMax) = 16,
  __GPUCC_API(OccupancyDefault) = 0,
  __GPUCC_API(GraphInstantiateFlagAutoFreeOnLaunch) = 1,
  __GPUCC_API(CpuDeviceId) = -1,
  __GPUCC_API(InvalidDeviceId) = -2
};

typedef enum __GPUCC_API(MemcpyKind) {
  __GPUCC_API(MemcpyHostToHost),
  __GPUCC_API(MemcpyHostToDevice),
  __GPUCC_API(MemcpyDeviceToHost),
  __GPUCC_API(MemcpyDeviceToDevice),
  __GPUCC_API(MemcpyDefault)
} __GPUCC_API(MemcpyKind);

typedef enum __GPUCC_API(MemoryType) {
  __GPUCC_API(MemoryTypeUnregistered),
  __GPUCC_API(MemoryTypeHost),
  __GPUCC_API(MemoryTypeDevice),
  __GPUCC_API(MemoryTypeManaged)
} __GPUCC_API(MemoryType);

typedef enum __GPUCC_API(MemoryAdvise) {
  __GPUCC_API(MemAdviseSetReadMostly) = 1,
  __GPUCC_API(MemAdviseUnsetReadMostly),
  __GPUCC_API(MemAdviseSetPreferredLocation),
  __GPUCC_API(MemAdviseUnsetPreferredLocation),
  __GPUCC_API(MemAdviseSetAccessedBy),
  __GPUCC_API(MemAdviseUnsetAccessedBy)
} __GPUCC_API(MemoryAdvise);

typedef enum __GPUCC_API(Limit) {
  __GPUCC_API(LimitStackSize),
  __GPUCC_API(LimitPrintfFifoSize),
  __GPUCC_API(LimitMallocHeapSize)
} __GPUCC_API(Limit);

typedef enum __GPUCC_API(ComputeMode) {
  __GPUCC_API(ComputeModeDefault),
  __GPUCC_API(ComputeModeExclusive),
  __GPUCC_API(ComputeModeProhibited),
  __GPUCC_API(ComputeModeExclusiveProcess)
} __GPUCC_API(ComputeMode);

typedef enum __GPUCC_API(FuncCache) {
  __GPUCC_API(FuncCachePreferNone),
  __GPUCC_API(FuncCachePreferShared),
  __GPUCC_API(FuncCachePreferL1),
  __GPUCC_API(FuncCachePreferEqual)
} __GPUCC_API(FuncCache);

typedef enum __GPUCC_API(SharedMemConfig) {
  __GPUCC_API(SharedMemBankSizeDefault),
  __GPUCC_API(SharedMemBankSizeFourByte),
  __GPUCC_API(SharedMemBankSizeEightByte)
} __GPUCC_API(SharedMemConfig);

typedef enum __GPUCC_API(FuncAttribute) {
  __GPUCC_API(FuncAttributeMaxDynamicSharedMemorySize) = 8,
  __GPUCC_API(FuncAttributePreferredSharedMemoryCarveout)
} __GPUCC_API(FuncAttribute);

typedef enum __GPUCC_API(StreamCaptureMode) {
  __GPUCC_API(StreamCaptureModeGlobal),
  __GPUCC_API(StreamCaptureModeThreadLocal),
  __GPUCC_API(StreamCaptureModeRelaxed)
} __GPUCC_API(StreamCaptureMode);

typedef enum __GPUCC_API(StreamCaptureStatus) {
  __GPUCC_API(StreamCaptureStatusNone),
  __GPUCC_API(StreamCaptureStatusActive),
  __GPUCC_API(StreamCaptureStatusInvalidated)
} __GPUCC_API(StreamCaptureStatus);

typedef struct __GPUCC_API(Extent) {
  size_t width, height, depth;
} __GPUCC_API(Extent);

typedef struct __GPUCC_API(Pos) {
  size_t x, y, z;
} __GPUCC_API(Pos);

typedef struct __GPUCC_API(PitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
} __GPUCC_API(PitchedPtr);

#include "texture_types.h"

#ifndef __GPUCC_DEVICE__
#define __GPUCC_FUNCTION_ATTRIBUTES(api)                                                                               \
  api##_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, api##_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, api##_FUNC_ATTRIBUTE_CONST_SIZE_BYTES, \
  api##_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, api##_FUNC_ATTRIBUTE_NUM_REGS

typedef struct __GPUCC_API(HostNodeParams) {
  __GPUCC_API(HostFn_t) fn;
  void *userData;
} __GPUCC_API(HostNodeParams);

typedef enum __GPUCC_API(GraphExecUpdateResult) {
  __GPUCC_API(GraphExecUpdateSuccess),
  __GPUCC_API(GraphExecUpdateError),
  __GPUCC_API(GraphExecUpdateErrorTopologyChanged),
  __GPUCC_API(GraphExecUpdateErrorNodeTypeChanged)
} __GPUCC_API(GraphExecUpdateResult);

typedef enum __GPUCC_API(MemPoolAttr) {
  __GPUCC_API(MemPoolReuseFollowEventDependencies) = 1,
  __GPUCC_API(MemPoolReuseAllowOpportunistic),
  __GPUCC_API(MemPoolReuseAllowInternalDependencies),
  __GPUCC_API(MemPoolAttrReleaseThreshold),
  __GPUCC_API(MemPoolAttrReservedMemCurrent),
  __GPUCC_API(MemPoolAttrReservedMemHigh),
  __GPUCC_API(MemPoolAttrUsedMemCurrent),
  __GPUCC_API(MemPoolAttrUsedMemHigh)
} __GPUCC_API(MemPoolAttr);

typedef enum __GPUCC_API(MemLocationType) {
  __GPUCC_API(MemLocationTypeDevice) = 1,
  __GPUCC_API(MemLocationTypeHost)
} __GPUCC_API(MemLocationType);

typedef struct __GPUCC_API(MemLocation) {
  __GPUCC_API(MemLocationType) type;
  int id;
} __GPUCC_API(MemLocation);

typedef enum __GPUCC_API(LaunchAttributeID) {
  __GPUCC_API(LaunchAttributeIgnore) = 0,
  __GPUCC_API(LaunchAttributeCooperative) = 2,
  __GPUCC_API(LaunchAttributeClusterDimension) = 4,
  __GPUCC_API(LaunchAttributeProgrammaticStreamSerialization) = 6,
  __GPUCC_API(LaunchAttributePriority) = 8
} __GPUCC_API(LaunchAttributeID);

typedef struct __GPUCC_API(LaunchAttribute) {
  __GPUCC_API(LaunchAttributeID) id;
  union __align__(8) {
    char pad[64];
    int cooperative, programmaticStreamSerializationAllowed, priority;
    struct { unsigned x, y, z; } clusterDim;
  } val;
} __GPUCC_API(LaunchAttribute);

typedef struct __GPUCC_API(LaunchConfig_t) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  __GPUCC_API(LaunchAttribute) *attrs;
  unsigned numAttrs;
} __GPUCC_API(LaunchConfig_t);


typedef struct __GPUCC_API(Memcpy3DParms) {
  __GPUCC_API(Array_t) srcArray;
  __GPUCC_API(Pos) srcPos;
  __GPUCC_API(PitchedPtr) srcPtr;
  __GPUCC_API(Array_t) dstArray;
  __GPUCC_API(Pos) dstPos;
  __GPUCC_API(PitchedPtr) dstPtr;
  __GPUCC_API(Extent) extent;
  __GPUCC_API(MemcpyKind) kind;
} __GPUCC_API(Memcpy3DParms);

typedef struct __GPUCC_API(FuncAttributes) {
  int binaryVersion, cacheModeCA;
  size_t constSizeBytes, localSizeBytes;
  int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion;
  size_t sharedSizeBytes;
} __GPUCC_API(FuncAttributes);

typedef struct __GPUCC_API(PointerAttributes) {
  __GPUCC_API(MemoryType) type;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
} __GPUCC_API(PointerAttributes);

typedef struct __GPUCC_API(UUID_t) {
  char bytes[16];
} __GPUCC_API(UUID_t);

typedef struct __GPUCC_PROPERTIES {
  char name[256];
  __GPUCC_API(UUID_t) uuid;
  char luid[8];
  unsigned luidDeviceNodeMask;
  size_t totalGlobalMem, sharedMemPerBlock;
  int regsPerBlock, warpSize;
  size_t memPitch;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], clockRate;
  size_t totalConstMem;
  int major, minor;
  size_t textureAlignment, texturePitchAlignment;
  int deviceOverlap, multiProcessorCount, kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode;
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture2D[2], maxTexture2DMipmap[2];
  int maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
  int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3];
  int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
  size_t surfaceAlignment;
  int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, asyncEngineCount;
  int unifiedAddressing, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
  int maxThreadsPerMultiProcessor, streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
  size_t sharedMemPerMultiprocessor;
  int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported;
  int singleToDoublePrecisionPerfRatio, pageableMemoryAccess, concurrentManagedAccess, computePreemptionSupported;
  int canUseHostPointerForRegisteredMem, cooperativeLaunch, cooperativeMultiDeviceLaunch;
  size_t sharedMemPerBlockOptin;
  int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost, maxBlocksPerMultiProcessor;
  int accessPolicyMaxWindowSize;
  size_t reservedSharedMemPerBlock;
  int hostRegisterSupported, sparseHipArraySupported, hostRegisterReadOnlySupported;
  int timelineSemaphoreInteropSupported, memoryPoolsSupported, gpuDirectRDMASupported;
  unsigned gpuDirectRDMAFlushWritesOptions;
  int gpuDirectRDMAWritesOrdering;
  unsigned memoryPoolSupportedHandleTypes;
  int deferredMappingHipArraySupported, ipcEventSupported, clusterLaunch, unifiedFunctionPointers;
  int reserved[63], hipReserved[32];
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate;
  struct {
    unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1, hasSharedInt32Atomics : 1;
    unsigned hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1, hasGlobalInt64Atomics : 1;
    unsigned hasSharedInt64Atomics : 1, hasDoubles : 1, hasWarpVote : 1, hasWarpBallot : 1, hasWarpShuffle : 1;
    unsigned hasFunnelShift : 1, hasThreadFenceSystem : 1, hasSyncThreadsExt : 1, hasSurfaceFuncs : 1;
    unsigned has3dGrid : 1, hasDynamicParallelism : 1;
  } arch;
  unsigned *hdpMemFlushCntl, *hdpRegFlushCntl;
  int cooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedGridDim;
  int cooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedSharedMem;
  int isLargeBar, asicRevision;
} __GPUCC_PROPERTIES;

#endif
