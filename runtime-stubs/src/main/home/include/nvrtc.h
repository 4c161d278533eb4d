#error gpucc does not provide NVRTC
