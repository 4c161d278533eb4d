#error gpucc does not provide hipSOLVER
