#error gpucc does not provide hipFFT
