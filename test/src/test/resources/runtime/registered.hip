// Registers and uses one of each kind of thing. With an argument, it also prints where HIP came from.
#include <hip/hip_runtime.h>

#include <fstream>
#include <iostream>

struct Pair {
  char first;
  long second;
};

__device__ int counter;
__constant__ float weights[5];
__managed__ double total = 1.5;

namespace solver {
template <class T> __global__ void step(Pair pair, T scale) { total += (pair.first + pair.second + weights[counter]) * scale * blockDim.z; }
}
extern "C" __global__ void plain(int4 vector) { counter = vector.w; }

int main(int count, char **) {
  float values[5] = {0, 0, 0, 0, 100};
  hipMemcpyToSymbol(weights, values, sizeof values);
  hipLaunchKernelGGL(plain, 1, 1, 0, 0, make_int4(1, 2, 3, 4));
  solver::step<<<1, 1, 128>>>(Pair{1, 10}, 2.0f);
  int error = hipGetLastError();
  hipDeviceSynchronize();
  std::cout << "error " << error << ", total " << total << "\n";
  if (count > 1) std::cout << std::ifstream("/proc/self/maps").rdbuf();
}
