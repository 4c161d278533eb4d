#error gpucc does not provide cuBLASXt
