/* The structures of CUDA's driver API that HIP has too. Included once for each, with
   __GPUCC_PICK(HIP's name, the driver's) choosing the name. */

#define __GPUCC_STRUCT(hip, driver, ...) typedef struct __GPUCC_PICK(hip, driver) { __VA_ARGS__ } __GPUCC_PICK(hip, driver);
#define __GPUCC_FORMAT __GPUCC_PICK(hipArray_Format, CUarray_format)
#define __GPUCC_PLACE(side, qualifier)                      \
  __GPUCC_PICK(hipMemoryType, CUmemorytype) side##MemoryType; \
  qualifier void *side##Host;                               \
  __GPUCC_ADDRESS side##Device;                             \
  __GPUCC_PICK(hipArray_t, CUarray) side##Array;
#define __GPUCC_SIDE_3D(side, qualifier, more) \
  size_t side##XInBytes, side##Y, side##Z, side##LOD; __GPUCC_PLACE(side, qualifier) more size_t side##Pitch, side##Height;

__GPUCC_STRUCT(hip_Memcpy2D, CUDA_MEMCPY2D,
    size_t srcXInBytes, srcY;
    __GPUCC_PLACE(src, const)
    size_t srcPitch, dstXInBytes, dstY;
    __GPUCC_PLACE(dst, )
    size_t dstPitch, WidthInBytes, Height;)
__GPUCC_STRUCT(HIP_MEMCPY3D, CUDA_MEMCPY3D,
    __GPUCC_SIDE_3D(src, const, __GPUCC_NOT_IN_HIP(void *reserved0;))
    __GPUCC_SIDE_3D(dst, , __GPUCC_NOT_IN_HIP(void *reserved1;))
    size_t WidthInBytes, Height, Depth;)
#ifndef __GPUCC_DECLARES_HIP
__GPUCC_STRUCT(, CUDA_MEMCPY3D_PEER,
    __GPUCC_SIDE_3D(src, const, CUcontext srcContext;)
    __GPUCC_SIDE_3D(dst, , CUcontext dstContext;)
    size_t WidthInBytes, Height, Depth;)
#endif

__GPUCC_STRUCT(HIP_ARRAY_DESCRIPTOR, CUDA_ARRAY_DESCRIPTOR, size_t Width, Height; __GPUCC_FORMAT Format; unsigned NumChannels;)
__GPUCC_STRUCT(HIP_ARRAY3D_DESCRIPTOR, CUDA_ARRAY3D_DESCRIPTOR,
    size_t Width, Height, Depth;
    __GPUCC_FORMAT Format;
    unsigned NumChannels, Flags;)
__GPUCC_STRUCT(HIP_RESOURCE_DESC, CUDA_RESOURCE_DESC,
    __GPUCC_PICK(HIPresourcetype, CUresourcetype) resType;
    union {
      struct { __GPUCC_PICK(hipArray_t, CUarray) hArray; } array;
      struct { __GPUCC_PICK(hipMipmappedArray_t, CUmipmappedArray) hMipmappedArray; } mipmap;
      struct { __GPUCC_ADDRESS devPtr; __GPUCC_FORMAT format; unsigned numChannels; size_t sizeInBytes; } linear;
      struct { __GPUCC_ADDRESS devPtr; __GPUCC_FORMAT format; unsigned numChannels; size_t width, height, pitchInBytes; } pitch2D;
      struct { int reserved[32]; } reserved;
    } res;
    unsigned flags;)
__GPUCC_STRUCT(HIP_TEXTURE_DESC, CUDA_TEXTURE_DESC,
    __GPUCC_PICK(HIPaddress_mode, CUaddress_mode) addressMode[3];
    __GPUCC_PICK(HIPfilter_mode, CUfilter_mode) filterMode;
    unsigned flags, maxAnisotropy;
    __GPUCC_PICK(HIPfilter_mode, CUfilter_mode) mipmapFilterMode;
    float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp, borderColor[4];
    int reserved[12];)
__GPUCC_STRUCT(HIP_RESOURCE_VIEW_DESC, CUDA_RESOURCE_VIEW_DESC,
    __GPUCC_PICK(HIPresourceViewFormat, CUresourceViewFormat) format;
    size_t width, height, depth;
    unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer, reserved[16];)

__GPUCC_STRUCT(hipMemAllocationProp, CUmemAllocationProp,
    __GPUCC_PICK(hipMemAllocationType, CUmemAllocationType) type;
    __extension__ union { __GPUCC_PICK(hipMemAllocationHandleType, CUmemAllocationHandleType) requestedHandleType, requestedHandleTypes; };
    __GPUCC_PICK(hipMemLocation, CUmemLocation) location;
    void *win32HandleMetaData;
    struct { unsigned char compressionType, gpuDirectRDMACapable; unsigned short usage; unsigned char reserved[4]; } allocFlags;)
__GPUCC_STRUCT(HIP_MEMSET_NODE_PARAMS, CUDA_MEMSET_NODE_PARAMS,
    __GPUCC_ADDRESS dst;
    size_t pitch;
    unsigned value, elementSize;
    size_t width, height;)

#undef __GPUCC_STRUCT
#undef __GPUCC_FORMAT
#undef __GPUCC_PLACE
#undef __GPUCC_SIDE_3D
