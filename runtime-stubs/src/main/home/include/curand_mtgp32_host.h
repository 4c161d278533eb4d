#error gpucc does not provide cuRAND's MTGP32 generator
