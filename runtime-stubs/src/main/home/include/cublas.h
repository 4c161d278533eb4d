#error gpucc does not provide the legacy API of cuBLAS; use cublas_v2.h
