#error gpucc does not provide cuFFT
