#error gpucc does not provide cuBLAS
