#error gpucc does not provide NCCL
