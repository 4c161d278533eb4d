/* The host functions that CUDA and HIP share. Included once per API, like types.h. */

#define __GPUCC_ROW(name, parameters, arguments) \
  __GPUCC_API(Error_t) __GPUCC_API(name) parameters __GPUCC_FOR_DEFAULT_STREAM(__GPUCC_API(name));
#define __GPUCC_UNSUPPORTED(name) __GPUCC_API(Error_t) name __GPUCC_ANY_ARGUMENTS;

__GPUCC_BEGIN_C
#define __GPUCC_LIST "functions.def"
#include "rows.h"
#ifdef __GPUCC_DECLARES_HIP
#define __GPUCC_LIST "hip_functions.def"
#include "rows.h"
#include "hip_unsupported.def"
#else
#define __GPUCC_LIST "cuda_functions.def"
#include "rows.h"
#include "cuda_unsupported.def"
#endif
__GPUCC_API(Error_t) __GPUCC_API(GetLastError)(void);
__GPUCC_API(Error_t) __GPUCC_API(PeekAtLastError)(void);
const char *__GPUCC_API(GetErrorName)(__GPUCC_API(Error_t) error);
const char *__GPUCC_API(GetErrorString)(__GPUCC_API(Error_t) error);
__GPUCC_END_C

#undef __GPUCC_ROW
#undef __GPUCC_UNSUPPORTED

static __inline__ __GPUCC_API(Error_t) __GPUCC_API(ProfilerStart)(void) { return __GPUCC_API(Success); }
static __inline__ __GPUCC_API(Error_t) __GPUCC_API(ProfilerStop)(void) { return __GPUCC_API(Success); }

static __inline__ __GPUCC_API(Extent) __GPUCC_MAKE(Extent)(size_t width, size_t height, size_t depth) {
  __GPUCC_API(Extent) extent = {width, height, depth};
  return extent;
}

static __inline__ __GPUCC_API(Pos) __GPUCC_MAKE(Pos)(size_t x, size_t y, size_t z) {
  __GPUCC_API(Pos) position = {x, y, z};
  return position;
}

static __inline__ __GPUCC_API(PitchedPtr)
    __GPUCC_MAKE(PitchedPtr)(void *ptr, size_t pitch, size_t xsize, size_t ysize) {
  __GPUCC_API(PitchedPtr) pointer = {ptr, pitch, xsize, ysize};
  return pointer;
}

static __inline__ __GPUCC_API(ChannelFormatDesc)
    __GPUCC_API(CreateChannelDesc)(int x, int y, int z, int w, __GPUCC_API(ChannelFormatKind) kind) {
  __GPUCC_API(ChannelFormatDesc) format = {x, y, z, w, kind};
  return format;
}

#define __GPUCC_HALVES(name, y, z)                                                            \
  static __inline__ __GPUCC_API(ChannelFormatDesc) __GPUCC_API(CreateChannelDesc##name)(void) { \
    return __GPUCC_API(CreateChannelDesc)(16, y, z, z, __GPUCC_API(ChannelFormatKindFloat));   \
  }
__GPUCC_HALVES(Half, 0, 0)
__GPUCC_HALVES(Half1, 0, 0)
__GPUCC_HALVES(Half2, 16, 0)
__GPUCC_HALVES(Half4, 16, 16)
#undef __GPUCC_HALVES

#ifdef __cplusplus
#include "overloads.h"
#endif
