#include <hip/hip_runtime.h>

__global__ void lanes(int *out) { *out = warpSize; }

void count_lanes(int *out) { lanes<<<1, 1>>>(out); }
