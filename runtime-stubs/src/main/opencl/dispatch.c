/* What the ICD loader sees, with the answers of the optional features that the platform lacks. */
#include "objects.h"

static cl_int refuse(void) { return CL_INVALID_OPERATION; }

static void *refuse_to_create(cl_int *status) {
  if (status) *status = CL_INVALID_OPERATION;
  return NULL;
}

/* These differ only in how many parameters come before the status. */
static void *refuse_after_3(long a, long b, long c, cl_int *status) { return refuse_to_create(status); }
static void *refuse_after_5(long a, long b, long c, long d, long e, cl_int *status) { return refuse_to_create(status); }

cl_int clCreateSubDevices(cl_device_id device, const cl_device_partition_property *how, cl_uint room, cl_device_id *list, cl_uint *count) {
  return check(device, DEVICE) ?: CL_INVALID_VALUE;
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info name, QUERY) { return CL_INVALID_MEM_OBJECT; }
void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) { return NULL; }
void clSVMFree(cl_context context, void *start) {}

EXPORT cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *list, cl_uint *count) { return clGetPlatformIDs(room, list, count); }

EXPORT void *clGetExtensionFunctionAddress(const char *name) {
  if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return clIcdGetPlatformIDsKHR;
  return name && strcmp(name, "clGetKernelSubGroupInfoKHR") == 0 ? clGetKernelSubGroupInfo : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
  return check(platform, PLATFORM) == CL_SUCCESS ? clGetExtensionFunctionAddress(name) : NULL;
}

#define OWN(name) .cl##name = cl##name
#define AS(name, function) .cl##name = (void *)function
#define REFUSED(name) AS(name, refuse)

const cl_icd_dispatch dispatch = {
    OWN(GetPlatformIDs), OWN(GetPlatformInfo), OWN(GetDeviceIDs), OWN(GetDeviceInfo), OWN(CreateContext), OWN(CreateContextFromType),
    OWN(RetainContext), OWN(ReleaseContext), OWN(GetContextInfo), OWN(CreateCommandQueue), OWN(RetainCommandQueue),
    OWN(ReleaseCommandQueue), OWN(GetCommandQueueInfo), OWN(CreateBuffer), OWN(CreateImage2D), OWN(CreateImage3D), OWN(RetainMemObject),
    OWN(ReleaseMemObject), OWN(GetSupportedImageFormats), OWN(GetMemObjectInfo), OWN(GetImageInfo), OWN(CreateSampler), OWN(RetainSampler),
    OWN(ReleaseSampler), OWN(GetSamplerInfo), OWN(CreateProgramWithSource), OWN(CreateProgramWithBinary), OWN(RetainProgram),
    OWN(ReleaseProgram), OWN(BuildProgram), OWN(UnloadCompiler), OWN(GetProgramInfo), OWN(GetProgramBuildInfo), OWN(CreateKernel),
    OWN(CreateKernelsInProgram), OWN(RetainKernel), OWN(ReleaseKernel), OWN(SetKernelArg), OWN(GetKernelInfo), OWN(GetKernelWorkGroupInfo),
    OWN(WaitForEvents), OWN(GetEventInfo), OWN(RetainEvent), OWN(ReleaseEvent), OWN(GetEventProfilingInfo), OWN(Flush), OWN(Finish),
    OWN(EnqueueReadBuffer), OWN(EnqueueWriteBuffer), OWN(EnqueueCopyBuffer), OWN(EnqueueReadImage), OWN(EnqueueWriteImage),
    OWN(EnqueueCopyImage), OWN(EnqueueCopyImageToBuffer), OWN(EnqueueCopyBufferToImage), OWN(EnqueueMapBuffer), OWN(EnqueueMapImage),
    OWN(EnqueueUnmapMemObject), OWN(EnqueueNDRangeKernel), OWN(EnqueueTask), OWN(EnqueueMarker), OWN(EnqueueWaitForEvents),
    OWN(EnqueueBarrier), OWN(GetExtensionFunctionAddress), OWN(SetEventCallback), OWN(CreateSubBuffer), OWN(SetMemObjectDestructorCallback),
    OWN(CreateUserEvent), OWN(SetUserEventStatus), OWN(EnqueueReadBufferRect), OWN(EnqueueWriteBufferRect), OWN(EnqueueCopyBufferRect),
    OWN(RetainDevice), OWN(ReleaseDevice), OWN(CreateImage), OWN(CreateProgramWithBuiltInKernels), OWN(CompileProgram), OWN(LinkProgram),
    OWN(UnloadPlatformCompiler), OWN(GetKernelArgInfo), OWN(EnqueueFillBuffer), OWN(EnqueueFillImage), OWN(EnqueueMigrateMemObjects),
    OWN(EnqueueMarkerWithWaitList), OWN(EnqueueBarrierWithWaitList), OWN(GetExtensionFunctionAddressForPlatform),
    OWN(CreateCommandQueueWithProperties), OWN(CreateSamplerWithProperties), OWN(CloneKernel), OWN(GetKernelSubGroupInfo),
    OWN(CreateBufferWithProperties), OWN(CreateImageWithProperties), OWN(SetContextDestructorCallback), OWN(CreateSubDevices),
    OWN(GetPipeInfo), OWN(SVMAlloc), OWN(SVMFree),
    AS(GetKernelSubGroupInfoKHR, clGetKernelSubGroupInfo),

    REFUSED(SetCommandQueueProperty), REFUSED(EnqueueNativeKernel), REFUSED(EnqueueSVMFree), REFUSED(EnqueueSVMMemcpy),
    REFUSED(EnqueueSVMMemFill), REFUSED(EnqueueSVMMap), REFUSED(EnqueueSVMUnmap), REFUSED(EnqueueSVMMigrateMem),
    REFUSED(SetKernelArgSVMPointer), REFUSED(SetKernelExecInfo), REFUSED(GetDeviceAndHostTimer), REFUSED(GetHostTimer),
    REFUSED(SetDefaultDeviceCommandQueue), REFUSED(SetProgramReleaseCallback), REFUSED(SetProgramSpecializationConstant),
    REFUSED(GetGLObjectInfo), REFUSED(GetGLTextureInfo), REFUSED(EnqueueAcquireGLObjects), REFUSED(EnqueueReleaseGLObjects),
    REFUSED(GetGLContextInfoKHR),
    AS(CreateProgramWithIL, refuse_after_3), AS(CreateFromGLBuffer, refuse_after_3), AS(CreateFromGLRenderbuffer, refuse_after_3),
    AS(CreatePipe, refuse_after_5), AS(CreateFromGLTexture, refuse_after_5), AS(CreateFromGLTexture2D, refuse_after_5),
    AS(CreateFromGLTexture3D, refuse_after_5)};
