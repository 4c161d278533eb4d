#error gpucc does not provide the warp matrix functions (wmma)
