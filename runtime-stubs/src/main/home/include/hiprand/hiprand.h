#error gpucc does not provide hipRAND
