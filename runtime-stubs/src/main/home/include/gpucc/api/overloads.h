/* The C++ forms of the shared functions: typed pointers, and symbols and kernels by name. */

#define __GPUCC_RESULT static inline __GPUCC_API(Error_t)
#define __GPUCC_SYMBOL(symbol) (const void *)__builtin_addressof(symbol)

extern "C++" {

template <class T> __GPUCC_RESULT __GPUCC_API(Malloc)(T **pointer, size_t size) {
  return __GPUCC_API(Malloc)((void **)pointer, size);
}
template <class T> __GPUCC_RESULT __GPUCC_API(MallocManaged)(T **pointer, size_t size, unsigned flags = 1) {
  return __GPUCC_API(MallocManaged)((void **)pointer, size, flags);
}
template <class T> __GPUCC_RESULT __GPUCC_API(MallocHost)(T **pointer, size_t size, unsigned flags = 0) {
  return __GPUCC_API(HostAlloc)((void **)pointer, size, flags);
}
template <class T> __GPUCC_RESULT __GPUCC_API(HostAlloc)(T **pointer, size_t size, unsigned flags = 0) {
  return __GPUCC_API(HostAlloc)((void **)pointer, size, flags);
}
template <class T> __GPUCC_RESULT __GPUCC_API(MallocPitch)(T **pointer, size_t *pitch, size_t width, size_t height) {
  return __GPUCC_API(MallocPitch)((void **)pointer, pitch, width, height);
}
template <class T> __GPUCC_RESULT __GPUCC_API(MallocAsync)(T **pointer, size_t size, hipStream_t stream) {
  return __GPUCC_API(MallocAsync)((void **)pointer, size, stream);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MallocFromPoolAsync)(T **pointer, size_t size, __GPUCC_API(MemPool_t) pool,
                                                hipStream_t stream) {
  return __GPUCC_API(MallocFromPoolAsync)((void **)pointer, size, pool, stream);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MallocAsync)(T **pointer, size_t size, __GPUCC_API(MemPool_t) pool, hipStream_t stream) {
  return __GPUCC_API(MallocFromPoolAsync)((void **)pointer, size, pool, stream);
}
template <class T> __GPUCC_RESULT __GPUCC_API(HostGetDevicePointer)(T **device, void *host, unsigned flags) {
  return __GPUCC_API(HostGetDevicePointer)((void **)device, host, flags);
}
/* CUDA 13 names a place by a structure. */
#define __GPUCC_ORDINAL(place) (place.type == __GPUCC_API(MemLocationTypeDevice) ? place.id : __GPUCC_API(CpuDeviceId))
__GPUCC_RESULT __GPUCC_API(MemPrefetchAsync)(const void *pointer, size_t size, __GPUCC_API(MemLocation) place, unsigned,
                                             hipStream_t stream = 0) {
  return __GPUCC_API(MemPrefetchAsync)(pointer, size, __GPUCC_ORDINAL(place), stream);
}
__GPUCC_RESULT __GPUCC_API(MemAdvise)(const void *pointer, size_t size, __GPUCC_API(MemoryAdvise) advice,
                                      __GPUCC_API(MemLocation) place) {
  return __GPUCC_API(MemAdvise)(pointer, size, advice, __GPUCC_ORDINAL(place));
}
#undef __GPUCC_ORDINAL
__GPUCC_RESULT __GPUCC_API(EventCreate)(__GPUCC_API(Event_t) * event, unsigned flags) {
  return __GPUCC_API(EventCreateWithFlags)(event, flags);
}

#if __cplusplus >= 201103L
template <class T> auto __GPUCC_API(__Channel)(T *vector, int) -> decltype(vector->x);
template <class T> T __GPUCC_API(__Channel)(T *scalar, long);
template <class T> __GPUCC_API(ChannelFormatDesc) __GPUCC_API(CreateChannelDesc)() {
  typedef decltype(__GPUCC_API(__Channel)((T *)0, 0)) __C;
  static_assert(!__is_class(__C), "this type is no texel; for halves, use CreateChannelDescHalf");
  const int bits = 8 * sizeof(__C), count = sizeof(T) / sizeof(__C);
  return __GPUCC_API(CreateChannelDesc)(bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
                                        __C(0.5) > __C(0)  ? __GPUCC_API(ChannelFormatKindFloat)
                                        : __C(-1) > __C(0) ? __GPUCC_API(ChannelFormatKindUnsigned)
                                                           : __GPUCC_API(ChannelFormatKindSigned));
}
#endif

template <class T> __GPUCC_RESULT __GPUCC_API(GetSymbolAddress)(void **address, const T &symbol) {
  return __GPUCC_API(GetSymbolAddress)(address, __GPUCC_SYMBOL(symbol));
}
template <class T> __GPUCC_RESULT __GPUCC_API(GetSymbolSize)(size_t *size, const T &symbol) {
  return __GPUCC_API(GetSymbolSize)(size, __GPUCC_SYMBOL(symbol));
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MemcpyToSymbol)(const T &symbol, const void *from, size_t size, size_t offset = 0,
                                           __GPUCC_API(MemcpyKind) kind = __GPUCC_API(MemcpyHostToDevice)) {
  return __GPUCC_API(MemcpyToSymbol)(__GPUCC_SYMBOL(symbol), from, size, offset, kind);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MemcpyToSymbolAsync)(const T &symbol, const void *from, size_t size, size_t offset = 0,
                                                __GPUCC_API(MemcpyKind) kind = __GPUCC_API(MemcpyHostToDevice),
                                                hipStream_t stream = 0) {
  return __GPUCC_API(MemcpyToSymbolAsync)(__GPUCC_SYMBOL(symbol), from, size, offset, kind, stream);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MemcpyFromSymbol)(void *to, const T &symbol, size_t size, size_t offset = 0,
                                             __GPUCC_API(MemcpyKind) kind = __GPUCC_API(MemcpyDeviceToHost)) {
  return __GPUCC_API(MemcpyFromSymbol)(to, __GPUCC_SYMBOL(symbol), size, offset, kind);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(MemcpyFromSymbolAsync)(void *to, const T &symbol, size_t size, size_t offset = 0,
                                                  __GPUCC_API(MemcpyKind) kind = __GPUCC_API(MemcpyDeviceToHost),
                                                  hipStream_t stream = 0) {
  return __GPUCC_API(MemcpyFromSymbolAsync)(to, __GPUCC_SYMBOL(symbol), size, offset, kind, stream);
}

#define __GPUCC_BY_SYMBOL(name, parameters, ...)                                                                  \
  template <class T> __GPUCC_RESULT __GPUCC_API(name##ToSymbol)(__GPUCC_SPREAD parameters, const T &symbol, const void *from, size_t size, \
                                                                size_t offset, __GPUCC_API(MemcpyKind) kind) {             \
    return __GPUCC_API(name##ToSymbol)(__VA_ARGS__, __GPUCC_SYMBOL(symbol), from, size, offset, kind);                     \
  }                                                                                                                        \
  template <class T> __GPUCC_RESULT __GPUCC_API(name##FromSymbol)(__GPUCC_SPREAD parameters, void *to, const T &symbol, size_t size, \
                                                                  size_t offset, __GPUCC_API(MemcpyKind) kind) {           \
    return __GPUCC_API(name##FromSymbol)(__VA_ARGS__, to, __GPUCC_SYMBOL(symbol), size, offset, kind);                     \
  }
#define __GPUCC_SPREAD(...) __VA_ARGS__
__GPUCC_BY_SYMBOL(GraphAddMemcpyNode, (__GPUCC_NEW_NODE), node, graph, after, count)
__GPUCC_BY_SYMBOL(GraphMemcpyNodeSetParams, (__GPUCC_API(GraphNode_t) node), node)
__GPUCC_BY_SYMBOL(GraphExecMemcpyNodeSetParams, (__GPUCC_API(GraphExec_t) executable, __GPUCC_API(GraphNode_t) node), executable, node)
#undef __GPUCC_BY_SYMBOL
#undef __GPUCC_SPREAD

template <class T>
__GPUCC_RESULT __GPUCC_API(LaunchKernel)(T *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes = 0,
                                         hipStream_t stream = 0) {
  return __GPUCC_API(LaunchKernel)((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(LaunchCooperativeKernel)(T *kernel, dim3 grid, dim3 block, void **arguments,
                                                    unsigned sharedBytes = 0, hipStream_t stream = 0) {
  return __GPUCC_API(LaunchCooperativeKernel)((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}
#if __cplusplus >= 201103L
/* The call converts the arguments to the kernel's types. */
template <class... __Types> struct __GPUCC_API(__Converted) {
  static __GPUCC_API(Error_t)
      launch(const __GPUCC_API(LaunchConfig_t) * config, const void *kernel, __Types... values) {
    void *addresses[] = {(void *)__builtin_addressof(values)..., 0};
    return __GPUCC_API(LaunchKernelExC)(config, kernel, addresses);
  }
};
template <class... __Types, class... __Given>
__GPUCC_RESULT __GPUCC_API(LaunchKernelEx)(const __GPUCC_API(LaunchConfig_t) * config, void (*kernel)(__Types...),
                                           __Given &&...given) {
  return __GPUCC_API(__Converted)<__Types...>::launch(config, (const void *)kernel, static_cast<__Given &&>(given)...);
}
#endif
template <class T> __GPUCC_RESULT __GPUCC_API(FuncGetAttributes)(__GPUCC_API(FuncAttributes) * attributes, T *kernel) {
  return __GPUCC_API(FuncGetAttributes)(attributes, (const void *)kernel);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(FuncSetAttribute)(T *kernel, __GPUCC_API(FuncAttribute) attribute, int value) {
  return __GPUCC_API(FuncSetAttribute)((const void *)kernel, attribute, value);
}
template <class T> __GPUCC_RESULT __GPUCC_API(FuncSetCacheConfig)(T *kernel, __GPUCC_API(FuncCache) config) {
  return __GPUCC_API(FuncSetCacheConfig)((const void *)kernel, config);
}
template <class T> __GPUCC_RESULT __GPUCC_API(FuncSetSharedMemConfig)(T *kernel, __GPUCC_API(SharedMemConfig) config) {
  return __GPUCC_API(FuncSetSharedMemConfig)((const void *)kernel, config);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, T *kernel, int blockSize,
                                                                      size_t sharedBytes) {
  return __GPUCC_API(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, (const void *)kernel, blockSize, sharedBytes);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, T *kernel, int blockSize,
                                                                               size_t sharedBytes, unsigned) {
  return __GPUCC_API(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, kernel, blockSize, sharedBytes);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxPotentialBlockSize)(int *gridSize, int *blockSize, T *kernel,
                                                           size_t sharedBytes = 0, int blockSizeLimit = 0) {
  return __GPUCC_API(OccupancyMaxPotentialBlockSize)(gridSize, blockSize, (const void *)kernel, sharedBytes,
                                                     blockSizeLimit);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxPotentialBlockSizeWithFlags)(int *gridSize, int *blockSize, T *kernel,
                                                                    size_t sharedBytes = 0, int blockSizeLimit = 0,
                                                                    unsigned = 0) {
  return __GPUCC_API(OccupancyMaxPotentialBlockSize)(gridSize, blockSize, kernel, sharedBytes, blockSizeLimit);
}
/* The largest block among those that keep the most threads on the device, where each size needs its own shared memory. */
template <class __Bytes, class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(int *gridSize, int *blockSize, T kernel,
                                                                                __Bytes sharedBytes,
                                                                                int blockSizeLimit = 0, unsigned = 0) {
  __GPUCC_PROPERTIES device;
  int ordinal, blocks;
  __GPUCC_API(Error_t) status = __GPUCC_API(GetDevice)(&ordinal);
  if (status || (status = __GPUCC_API(GetDeviceProperties)(&device, ordinal))) return status;
  *gridSize = *blockSize = 0;
  int size =
      blockSizeLimit > 0 && blockSizeLimit < device.maxThreadsPerBlock ? blockSizeLimit : device.maxThreadsPerBlock;
  for (; size > 0; size = (size - 1) / device.warpSize * device.warpSize) {
    if ((status = __GPUCC_API(OccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, (const void *)kernel, size,
                                                                         sharedBytes(size))))
      break;
    blocks *= device.multiProcessorCount;
    if (blocks * size > *gridSize * *blockSize) *gridSize = blocks, *blockSize = size;
  }
  return status;
}
template <class __Bytes, class T>
__GPUCC_RESULT __GPUCC_API(OccupancyMaxPotentialBlockSizeVariableSMem)(int *gridSize, int *blockSize, T kernel,
                                                                       __Bytes sharedBytes, int blockSizeLimit = 0) {
  return __GPUCC_API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(gridSize, blockSize, kernel, sharedBytes,
                                                                          blockSizeLimit);
}
template <class T>
__GPUCC_RESULT __GPUCC_API(OccupancyAvailableDynamicSMemPerBlock)(size_t *sharedBytes, T *kernel, int blocks,
                                                                  int blockSize) {
  return __GPUCC_API(OccupancyAvailableDynamicSMemPerBlock)(sharedBytes, (const void *)kernel, blocks, blockSize);
}
}

#undef __GPUCC_RESULT
#undef __GPUCC_SYMBOL
