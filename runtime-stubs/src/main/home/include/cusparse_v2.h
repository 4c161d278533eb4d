#error gpucc does not provide cuSPARSE
