/* Gives the shared headers one API's names. __GPUCC_DECLARES_HIP or __GPUCC_DECLARES_DRIVER says which, if it is
   not CUDA's runtime API. end.h undoes all this. */
#ifdef __GPUCC_DECLARES_HIP
#define __GPUCC_API(name) hip##name
#define __GPUCC_MAKE(name) make_hip##name
#define __GPUCC_PROPERTIES hipDeviceProp_tR0600
#define __GPUCC_PICK(hip, driver) hip
#define __GPUCC_IN_HIP(...) __VA_ARGS__
#define __GPUCC_NOT_IN_HIP(...)
#else
#define __GPUCC_API(name) cuda##name
#define __GPUCC_MAKE(name) make_cuda##name
#define __GPUCC_PROPERTIES cudaDeviceProp
#define __GPUCC_PICK(hip, driver) driver
#define __GPUCC_IN_HIP(...)
#define __GPUCC_NOT_IN_HIP(...) __VA_ARGS__
#endif

#ifdef __GPUCC_DECLARES_DRIVER
#define __GPUCC_TYPE(name, driver) driver
#define __GPUCC_ADDRESS CUdeviceptr
#define __GPUCC_VALUE value
#else
#define __GPUCC_TYPE(name, driver) __GPUCC_API(name)
#define __GPUCC_ADDRESS void *
#define __GPUCC_VALUE val
#endif
