#error gpucc does not provide 4-bit floats
