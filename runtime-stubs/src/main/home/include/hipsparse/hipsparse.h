#error gpucc does not provide hipSPARSE
