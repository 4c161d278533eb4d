/* The part of CUDA's driver API that only host code needs. */
#include "driver_constants.h"
#include "driver_names.h"

typedef void (*CUhostFn)(void *data);
typedef void (*CUstreamCallback)(CUstream stream, CUresult status, void *data);
typedef size_t (*CUoccupancyB2DSize)(int blockSize);
typedef struct CUextent3D {
  size_t width, height, depth;
} CUextent3D;

#define __GPUCC_DECLARES_DRIVER
#include "begin.h"
#include "common_records.h"
#include "driver_records.h"

typedef CUlaunchAttributeID CUkernelNodeAttrID, CUstreamAttrID;
typedef CUlaunchAttributeValue CUkernelNodeAttrValue, CUstreamAttrValue;

typedef struct CUdevprop {
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], sharedMemPerBlock, totalConstantMemory, SIMDWidth, memPitch;
  int regsPerBlock, clockRate, textureAlign;
} CUdevprop;

typedef struct CUctxCreateParams {
  struct CUexecAffinityParam_st *execAffinityParams;
  int numExecAffinityParams;
  struct CUctxCigParam_st *cigParams;
} CUctxCreateParams;

typedef struct CUlaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  CUstream hStream;
  CUlaunchAttribute *attrs;
  unsigned numAttrs;
} CUlaunchConfig;

typedef union CUstreamBatchMemOpParams {
  CUstreamBatchMemOpType operation;
  struct {
    CUstreamBatchMemOpType operation;
    CUdeviceptr address;
    __extension__ union {
      cuuint32_t value;
      cuuint64_t value64;
    };
    unsigned flags;
    CUdeviceptr alias;
  } waitValue, writeValue;
  struct {
    CUstreamBatchMemOpType operation;
    unsigned flags;
  } flushRemoteWrites, memoryBarrier;
  cuuint64_t pad[6];
} CUstreamBatchMemOpParams;

typedef struct CUDA_KERNEL_NODE_PARAMS {
  CUfunction func;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  void **kernelParams, **extra;
  CUkernel kern;
  CUcontext ctx;
} CUDA_KERNEL_NODE_PARAMS, CUDA_KERNEL_NODE_PARAMS_v1, CUDA_KERNEL_NODE_PARAMS_v2, CUDA_KERNEL_NODE_PARAMS_v3;

typedef CUDA_MEMSET_NODE_PARAMS CUDA_MEMSET_NODE_PARAMS_v1;
typedef struct CUDA_MEMSET_NODE_PARAMS_v2 {
  CUdeviceptr dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
  CUcontext ctx;
} CUDA_MEMSET_NODE_PARAMS_v2;

typedef struct CUDA_MEMCPY_NODE_PARAMS {
  int flags, reserved;
  CUcontext copyCtx;
  CUDA_MEMCPY3D copyParams;
} CUDA_MEMCPY_NODE_PARAMS;

typedef struct CUgraphNodeParams {
  CUgraphNodeType type;
  int reserved0[3];
  __extension__ union {
    long long reserved1[29];
    CUDA_KERNEL_NODE_PARAMS kernel;
    CUDA_MEMCPY_NODE_PARAMS memcpy;
    CUDA_MEMSET_NODE_PARAMS_v2 memset;
    __GPUCC_NODE_MEMBERS
  };
  long long reserved2;
} CUgraphNodeParams;

typedef struct CUDA_GRAPH_INSTANTIATE_PARAMS {
  cuuint64_t flags;
  CUstream hUploadStream;
  CUgraphNode hErrNode_out;
  CUgraphInstantiateResult result_out;
} CUDA_GRAPH_INSTANTIATE_PARAMS;

#include "driver_aliases.h"
#include "driver_incomplete.h"
#include "end.h"

__GPUCC_BEGIN_C
#define __GPUCC_UNSUPPORTED(name) CUresult name __GPUCC_ANY_ARGUMENTS;
#include "driver_unsupported.def"
#undef __GPUCC_UNSUPPORTED

#ifdef __cplusplus
#define __GPUCC_OVERLOAD(name, symbol, parameters, arguments) extern "C++" { static inline CUresult name parameters { return symbol arguments; } }
#else
#define __GPUCC_OVERLOAD(name, symbol, parameters, arguments)
#endif
#define __GPUCC_ROW(name, parameters, action) CUresult cu##name parameters __GPUCC_FOR_DEFAULT_STREAM(cu##name);
#define __GPUCC_NEWER(name, postfix, version, parameters, arguments, action) \
  __GPUCC_ROW(name##postfix, parameters, ) __GPUCC_OVERLOAD(cu##name, cu##name##postfix, parameters, arguments)
#define __GPUCC_SECOND(name, postfix, version, parameters, arguments, action) __GPUCC_ROW(name##postfix, parameters, )
#include "driver.def"
#undef __GPUCC_ROW
#undef __GPUCC_NEWER
#undef __GPUCC_OVERLOAD
__GPUCC_END_C
