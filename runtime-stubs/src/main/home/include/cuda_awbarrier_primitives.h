/* Barriers in shared memory at which a thread arrives first, and waits later. */
#pragma once

#include <stdint.h>

#include "cuda_runtime.h"

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

static __inline__ uint32_t __mbarrier_maximum_count(void) { return (1 << 20) - 1; }

#ifdef __GPUCC_DEVICE__
#include <gpucc/mbarrier.h>

inline void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) { __gpucc_mbarrier_init(barrier, count); }
inline void __mbarrier_inval(__mbarrier_t *) {}
inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) { return __gpucc_mbarrier_update(barrier, 1, 0, 0); }
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  return __gpucc_mbarrier_update(barrier, 1, 1, 0);
}
inline uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) { return __gpucc_mbarrier_pending(token); }
inline bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return __gpucc_mbarrier_has_passed(barrier, parity);
}
inline bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, __gpucc_mbarrier_parity(token));
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, uint32_t) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
inline bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, uint32_t) {
  return __mbarrier_test_wait(barrier, token);
}
#endif
