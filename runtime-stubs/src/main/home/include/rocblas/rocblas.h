#error gpucc does not provide rocBLAS
