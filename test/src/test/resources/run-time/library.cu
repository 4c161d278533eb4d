// Relocatable device code for PTX to call.
extern "C" __device__ float weigh(const int *p, float by) { return *p * by; }
__device__ int built_ahead = 11;
extern "C" __global__ void ahead(int *p) { *p = built_ahead; }
