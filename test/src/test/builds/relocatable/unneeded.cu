// As a member of an archive this file must stay out of the link, which it would break.
__device__ int nowhere();
__global__ void unneeded(int *out) { *out = nowhere(); }
