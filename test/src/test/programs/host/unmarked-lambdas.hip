// Lambdas reach kernels without __device__, as clang allows for HIP.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <utility>

__device__ int triple(int x) { return 3 * x; }

template <class F> __global__ void each(int n, F f) {
  if (threadIdx.x < n) f(threadIdx.x);
}

template <class F> void launch(int n, F &&f) { each<<<1, 64>>>(n, std::forward<F>(f)); }

template <int N, class F, class G> void launchThen(F f, G then) {
  launch(N, f);
  (void)hipDeviceSynchronize();
  then();
}

template <class F> void onBothSides(F f) {
  hipLaunchKernelGGL(each<F>, 1, 64, 0, 0, 1, f);
  (void)hipDeviceSynchronize();
  f(1);
}

int main() {
  int *out;
  (void)hipMallocManaged(&out, 4 * sizeof(int));
  int base = 10;
  each<<<1, 64>>>(4, [=](int i) { out[i] = triple(base) + i; });
  auto twice = [](int x) { return 2 * x; };
  auto add = [=](int i) { atomicAdd(&out[i], twice(i)); __syncthreads(); };
  launch(4, add);
  static int calls;
  launchThen<4>([out](int i) { out[i] += 100; }, [] { calls++; });
  onBothSides([=](int i) { out[i] += 1000; });
  bool right = out[0] == 1130 && out[1] == 1133 && out[2] == 136 && out[3] == 139;
  puts(right && calls == 1 && twice(4) == 8 ? "PASS" : "FAIL");
}
