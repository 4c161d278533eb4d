/* Asynchronous copies to shared memory. Each is done by the time it returns. */
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __GPUCC_DEVICE__
inline void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
  __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size - zeros);
  __builtin_memset((char *)to + size - zeros, 0, zeros);
}
inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t) {}
inline void __pipeline_arrive_on(__mbarrier_t *) {}
#endif
