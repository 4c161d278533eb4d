#error gpucc does not provide the profiler functions of the driver API
