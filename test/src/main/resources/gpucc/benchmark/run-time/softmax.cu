// Rows in which each warp reduces twice, for several types and widths.
template <class T, class Join> __device__ T across_warp(T value, Join join) {
  for (int distance = 16; distance > 0; distance /= 2) value = join(value, __shfl_xor_sync(~0u, value, distance));
  return value;
}

template <class T, int ITEMS> __global__ void softmax(const T *in, T *out, int width) {
  const long start = (blockIdx.x * 4l + threadIdx.y) * width + threadIdx.x;
  T items[ITEMS], largest = -1e30, sum = 0;
  for (int i = 0; i < ITEMS; i++) largest = max(largest, items[i] = threadIdx.x + 32 * i < width ? in[start + 32 * i] : T(-1e30));
  largest = across_warp(largest, [](T a, T b) { return max(a, b); });
  for (T &item : items) sum += item = exp(item - largest);
  sum = across_warp(sum, [](T a, T b) { return a + b; });
  for (int i = 0; i < ITEMS; i++)
    if (threadIdx.x + 32 * i < width) out[start + 32 * i] = items[i] / sum;
}

template __global__ void softmax<float, 4>(const float *, float *, int);
template __global__ void softmax<float, 16>(const float *, float *, int);
template __global__ void softmax<double, 4>(const double *, double *, int);
