/* NVTX's markers, which do nothing when no profiler listens. */
#pragma once

static __inline__ int nvtxRangePushA(const char *message) { return (void)message, 0; }
static __inline__ int nvtxRangePop(void) { return 0; }
static __inline__ void nvtxMarkA(const char *message) { (void)message; }

#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA
