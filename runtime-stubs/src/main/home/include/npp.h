#error gpucc does not provide NPP
