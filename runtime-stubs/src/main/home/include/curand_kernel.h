#error gpucc does not provide cuRAND
