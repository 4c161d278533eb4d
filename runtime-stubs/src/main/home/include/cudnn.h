#error gpucc does not provide cuDNN
