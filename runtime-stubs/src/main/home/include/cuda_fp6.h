#error gpucc does not provide 6-bit floats
