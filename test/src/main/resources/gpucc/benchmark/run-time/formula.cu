// An element-wise formula over strided arrays, as array libraries generate them.
template <class T, int N> struct View {
  T *data;
  long shape[N], strides[N];
  __device__ T &operator[](long index) const {
    long offset = 0;
    for (int axis = N - 1; axis >= 0; axis--) offset += index % shape[axis] * strides[axis], index /= shape[axis];
    return data[offset];
  }
};

extern "C" __global__ void distance(View<double, 3> latitude, View<double, 3> longitude, View<double, 3> out, double power, long n) {
  for (long i = blockIdx.x * (long)blockDim.x + threadIdx.x; i < n; i += (long)gridDim.x * blockDim.x) {
    double a = sin(latitude[i] / 2), b = sin(longitude[i] / 2);
    out[i] = pow(2 * asin(sqrt(a * a + cos(latitude[i]) * b * b)), power);
  }
}
