#error gpucc does not provide the occupancy calculator; use cudaOccupancyMaxActiveBlocksPerMultiprocessor
