#error gpucc does not provide hipBLAS
