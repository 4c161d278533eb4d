// Only device code refers to this file.
__constant__ int factor = 5;
__managed__ int calls = 1;
static __device__ int offset = 20;

__device__ int scale(int x) { return x * factor + offset; }

const void *libraryOffset() { return &offset; }
