/* The structures that have one layout in CUDA's runtime API, its driver API and HIP. Included once for
   each, with __GPUCC_TYPE(name without cuda or hip, the driver's name) choosing the name. */

#define __GPUCC_STRUCT(name, driver, ...) typedef struct __GPUCC_TYPE(name, driver) { __VA_ARGS__ } __GPUCC_TYPE(name, driver);
#define __GPUCC_LOCATION __GPUCC_TYPE(MemLocation, CUmemLocation)

typedef struct hipUserObject *__GPUCC_TYPE(UserObject_t, CUuserObject);
typedef unsigned long long __GPUCC_TYPE(GraphConditionalHandle, CUgraphConditionalHandle);

__GPUCC_STRUCT(IpcMemHandle_t, CUipcMemHandle, char reserved[64];)
__GPUCC_STRUCT(IpcEventHandle_t, CUipcEventHandle, char reserved[64];)
__GPUCC_STRUCT(MemPoolPtrExportData, CUmemPoolPtrExportData, unsigned char reserved[64];)
__GPUCC_STRUCT(MemLocation, CUmemLocation, __GPUCC_TYPE(MemLocationType, CUmemLocationType) type; int id;)
__GPUCC_STRUCT(MemAccessDesc, CUmemAccessDesc, __GPUCC_LOCATION location; __GPUCC_TYPE(MemAccessFlags, CUmemAccess_flags) flags;)
__GPUCC_STRUCT(MemPoolProps, CUmemPoolProps,
    __GPUCC_TYPE(MemAllocationType, CUmemAllocationType) allocType;
    __GPUCC_TYPE(MemAllocationHandleType, CUmemAllocationHandleType) handleTypes;
    __GPUCC_LOCATION location;
    void *win32SecurityAttributes;
    size_t maxSize;
    unsigned short usage;
    unsigned char reserved[54];)

/* Hints, which the library only keeps. */
__GPUCC_STRUCT(AccessPolicyWindow, CUaccessPolicyWindow,
    void *base_ptr;
    __GPUCC_NOT_IN_HIP(size_t num_bytes; float hitRatio;)
    __GPUCC_TYPE(AccessProperty, CUaccessProperty) hitProp;
    __GPUCC_IN_HIP(float hitRatio;)
    __GPUCC_TYPE(AccessProperty, CUaccessProperty) missProp;
    __GPUCC_IN_HIP(size_t num_bytes;))
__GPUCC_STRUCT(LaunchMemSyncDomainMap, CUlaunchMemSyncDomainMap, unsigned char default_, remote;)
__GPUCC_STRUCT(GraphEdgeData, CUgraphEdgeData,
    __GPUCC_NOT_IN_HIP(unsigned char from_port, to_port, type, reserved[5];)
    __GPUCC_IN_HIP(unsigned char from_port, reserved[5], to_port, type;))

typedef union __GPUCC_TYPE(LaunchAttributeValue, CUlaunchAttributeValue) {
  char pad[64];
  __GPUCC_TYPE(AccessPolicyWindow, CUaccessPolicyWindow) accessPolicyWindow;
  int cooperative, programmaticStreamSerializationAllowed, priority;
  unsigned sharedMemCarveout, nvlinkUtilCentricScheduling;
  struct {
    unsigned x, y, z;
  } clusterDim, preferredClusterDim;
  struct {
    struct ihipEvent_t *event;
    int flags, triggerAtBlockStart;
  } programmaticEvent;
  struct {
    struct ihipEvent_t *event;
    int flags;
  } launchCompletionEvent;
  struct {
    int deviceUpdatable;
    struct CUgraphDeviceUpdatableNode_st *devNode;
  } deviceUpdatableKernelNode;
  __GPUCC_TYPE(LaunchMemSyncDomainMap, CUlaunchMemSyncDomainMap) memSyncDomainMap;
  __GPUCC_NOT_IN_HIP(
    __GPUCC_TYPE(SynchronizationPolicy, CUsynchronizationPolicy) syncPolicy;
    __GPUCC_TYPE(ClusterSchedulingPolicy, CUclusterSchedulingPolicy) clusterSchedulingPolicyPreference;
    __GPUCC_TYPE(LaunchMemSyncDomain, CUlaunchMemSyncDomain) memSyncDomain;)
} __GPUCC_TYPE(LaunchAttributeValue, CUlaunchAttributeValue);

__GPUCC_STRUCT(LaunchAttribute, CUlaunchAttribute,
    __GPUCC_TYPE(LaunchAttributeID, CUlaunchAttributeID) id;
    __GPUCC_TYPE(LaunchAttributeValue, CUlaunchAttributeValue) __GPUCC_VALUE;)

__GPUCC_STRUCT(HostNodeParams, CUDA_HOST_NODE_PARAMS, void (*fn)(void *data); void *userData;)
__GPUCC_STRUCT(EventRecordNodeParams, CUDA_EVENT_RECORD_NODE_PARAMS, struct ihipEvent_t *event;)
__GPUCC_STRUCT(EventWaitNodeParams, CUDA_EVENT_WAIT_NODE_PARAMS, struct ihipEvent_t *event;)
__GPUCC_STRUCT(MemFreeNodeParams, CUDA_MEM_FREE_NODE_PARAMS, __GPUCC_ADDRESS dptr;)
__GPUCC_STRUCT(MemAllocNodeParams, CUDA_MEM_ALLOC_NODE_PARAMS,
    __GPUCC_TYPE(MemPoolProps, CUmemPoolProps) poolProps;
    const __GPUCC_TYPE(MemAccessDesc, CUmemAccessDesc) *accessDescs;
    size_t accessDescCount, bytesize;
    __GPUCC_ADDRESS dptr;)
__GPUCC_STRUCT(ChildGraphNodeParams, CUDA_CHILD_GRAPH_NODE_PARAMS,
    struct ihipGraph *graph;
    __GPUCC_NOT_IN_HIP(__GPUCC_TYPE(GraphChildGraphNodeOwnership, CUgraphChildGraphNodeOwnership))
    __GPUCC_IN_HIP(int) ownership;)
__GPUCC_STRUCT(ConditionalNodeParams, CUDA_CONDITIONAL_NODE_PARAMS,
    unsigned long long handle;
    __GPUCC_NOT_IN_HIP(__GPUCC_TYPE(GraphConditionalNodeType, CUgraphConditionalNodeType))
    __GPUCC_IN_HIP(int) type;
    unsigned size;
    struct ihipGraph **phGraph_out;
    struct CUctx_st *ctx;)
__GPUCC_STRUCT(GraphExecUpdateResultInfo, CUgraphExecUpdateResultInfo,
    __GPUCC_TYPE(GraphExecUpdateResult, CUgraphExecUpdateResult) result;
    struct hipGraphNode *errorNode, *errorFromNode;)

/* What each API's union of a node's parameters has in common. */
#define __GPUCC_NODE_MEMBERS                                                     \
  __GPUCC_TYPE(HostNodeParams, CUDA_HOST_NODE_PARAMS) host;                      \
  __GPUCC_TYPE(ChildGraphNodeParams, CUDA_CHILD_GRAPH_NODE_PARAMS) graph;        \
  __GPUCC_TYPE(EventWaitNodeParams, CUDA_EVENT_WAIT_NODE_PARAMS) eventWait;      \
  __GPUCC_TYPE(EventRecordNodeParams, CUDA_EVENT_RECORD_NODE_PARAMS) eventRecord; \
  __GPUCC_TYPE(MemAllocNodeParams, CUDA_MEM_ALLOC_NODE_PARAMS) alloc;            \
  __GPUCC_TYPE(MemFreeNodeParams, CUDA_MEM_FREE_NODE_PARAMS) free;               \
  __GPUCC_TYPE(ConditionalNodeParams, CUDA_CONDITIONAL_NODE_PARAMS) conditional;

#ifndef __GPUCC_DECLARES_HIP
__GPUCC_STRUCT(Offset3D, CUoffset3D, size_t x, y, z;)
__GPUCC_STRUCT(MemcpyAttributes, CUmemcpyAttributes,
    __GPUCC_TYPE(MemcpySrcAccessOrder, CUmemcpySrcAccessOrder) srcAccessOrder;
    __GPUCC_LOCATION srcLocHint, dstLocHint;
    unsigned flags;)
__GPUCC_STRUCT(Memcpy3DOperand, CUmemcpy3DOperand,
    __GPUCC_TYPE(Memcpy3DOperandType, CUmemcpy3DOperandType) type;
    union {
      struct { __GPUCC_ADDRESS ptr; size_t rowLength, layerHeight; __GPUCC_LOCATION locHint; } ptr;
      struct { __GPUCC_TYPE(Array_t, CUarray) array; __GPUCC_TYPE(Offset3D, CUoffset3D) offset; } array;
    } op;)
__GPUCC_STRUCT(Memcpy3DBatchOp, CUDA_MEMCPY3D_BATCH_OP,
    __GPUCC_TYPE(Memcpy3DOperand, CUmemcpy3DOperand) src, dst;
    __GPUCC_TYPE(Extent, CUextent3D) extent;
    __GPUCC_TYPE(MemcpySrcAccessOrder, CUmemcpySrcAccessOrder) srcAccessOrder;
    unsigned flags;)
#endif

#undef __GPUCC_STRUCT
#undef __GPUCC_LOCATION
