__global__ void leftOut() { __builtin_amdgcn_of_tomorrow(); } // error: gpucc does not support
