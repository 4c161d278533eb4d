#error gpucc does not provide cuSOLVER
