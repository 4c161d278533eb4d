__device__ int factor = 3;

extern "C" __global__ void __launch_bounds__(256) scale(int *values) { values[threadIdx.x] *= factor; }
