// Trains the AOT cache on reporting errors. This file must not compile.
#define TWICE(x) (2 * (x))

__device__ int scale(int value) { return TWICE(valu); }

__global__ void wrong(int *out) {
  *out = scale(out, 1)
}
