/* The structures that the host code of CUDA and HIP shares. Included once per API, like types.h. */

typedef struct __GPUCC_API(LaunchConfig_t) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  __GPUCC_API(LaunchAttribute) * attrs;
  unsigned numAttrs;
} __GPUCC_API(LaunchConfig_t);

typedef struct __GPUCC_API(ResourceViewDesc) {
  __GPUCC_API(ResourceViewFormat) format;
  size_t width, height, depth;
  unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer;
} __GPUCC_API(ResourceViewDesc);

typedef struct __GPUCC_API(Memcpy3DPeerParms) {
  __GPUCC_API(Array_t) srcArray;
  __GPUCC_API(Pos) srcPos;
  __GPUCC_API(PitchedPtr) srcPtr;
  int srcDevice;
  __GPUCC_API(Array_t) dstArray;
  __GPUCC_API(Pos) dstPos;
  __GPUCC_API(PitchedPtr) dstPtr;
  int dstDevice;
  __GPUCC_API(Extent) extent;
} __GPUCC_API(Memcpy3DPeerParms);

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
  __GPUCC_NOT_IN_HIP(
    int clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
    int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;)
} __GPUCC_API(FuncAttributes);

typedef struct __GPUCC_API(PointerAttributes) {
  __GPUCC_API(MemoryType) type;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
} __GPUCC_API(PointerAttributes);

typedef struct {
  unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1, hasSharedInt32Atomics : 1;
  unsigned hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1, hasGlobalInt64Atomics : 1;
  unsigned hasSharedInt64Atomics : 1, hasDoubles : 1, hasWarpVote : 1, hasWarpBallot : 1, hasWarpShuffle : 1;
  unsigned hasFunnelShift : 1, hasThreadFenceSystem : 1, hasSyncThreadsExt : 1, hasSurfaceFuncs : 1;
  unsigned has3dGrid : 1, hasDynamicParallelism : 1;
} __GPUCC_API(DeviceArch_t);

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
  int hostRegisterSupported;
  __extension__ union {
    int sparseHipArraySupported, sparseCudaArraySupported;
  };
  int hostRegisterReadOnlySupported;
  int timelineSemaphoreInteropSupported, memoryPoolsSupported, gpuDirectRDMASupported;
  unsigned gpuDirectRDMAFlushWritesOptions;
  int gpuDirectRDMAWritesOrdering;
  unsigned memoryPoolSupportedHandleTypes;
  __extension__ union {
    int deferredMappingHipArraySupported, deferredMappingCudaArraySupported;
  };
  int ipcEventSupported, clusterLaunch, unifiedFunctionPointers, deviceNumaConfig, deviceNumaId, mpsEnabled, hostNumaId;
  unsigned gpuPciDeviceID, gpuPciSubsystemID;
  int hostNumaMultinodeIpcSupported, reserved[55], gcnArch /* ROCm 5's, which its libraries read */, hipReserved[32];
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate;
  __GPUCC_API(DeviceArch_t) arch;
  unsigned *hdpMemFlushCntl, *hdpRegFlushCntl;
  int cooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedGridDim;
  int cooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedSharedMem;
  int isLargeBar, asicRevision;
} __GPUCC_PROPERTIES;

typedef struct __GPUCC_API(MemcpyNodeParams) {
  int flags, reserved[3];
  __GPUCC_API(Memcpy3DParms) copyParams;
} __GPUCC_API(MemcpyNodeParams);

typedef struct __GPUCC_API(GraphNodeParams) {
  __GPUCC_API(GraphNodeType) type;
  int reserved0[3];
  __extension__ union {
    long long reserved1[29];
    __GPUCC_API(KernelNodeParams) kernel;
    __GPUCC_API(MemcpyNodeParams) memcpy;
    __GPUCC_API(MemsetParams) memset;
    __GPUCC_NODE_MEMBERS
  };
  long long reserved2;
} __GPUCC_API(GraphNodeParams);
