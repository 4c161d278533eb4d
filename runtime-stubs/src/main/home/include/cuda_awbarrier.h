#error gpucc does not provide nvcuda::experimental::awbarrier; use cuda::barrier
