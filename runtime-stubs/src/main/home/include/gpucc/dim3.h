/* dim3, and the calls behind <<<...>>>. Included after the vector types, since it needs uint3. */
#ifndef __GPUCC_DIM3_H
#define __GPUCC_DIM3_H

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __GPUCC_CONSTEXPR dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
  __GPUCC_CONSTEXPR dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  operator uint3() const { return make_uint3(x, y, z); }
#endif
} dim3;

#ifndef __GPUCC_DEVICE__
__GPUCC_BEGIN_C
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes __GPUCC_DEFAULT(0),
                               hipStream_t stream __GPUCC_DEFAULT(0));
int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, hipStream_t *stream);
int __gpuccBestBlockSize(int *gridSize, int *blockSize, const void *kernel, size_t sharedBytes, int limit);
__GPUCC_END_C
#endif

#endif
