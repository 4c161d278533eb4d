// Runs `compute` on the host and on the device, and compares the values that it notes.
#pragma once
#include <cstdio>
#define HD __host__ __device__

struct Notes {
  int count = 0;
  int lines[400];
  long long values[400];
  HD void add(int line, long long value) { lines[count] = line, values[count++] = value; }
};
#define NOTE(...) notes.add(__LINE__, (__VA_ARGS__))

HD void compute(Notes &notes);
__global__ void computeOnDevice(Notes *notes) { compute(*notes); }

int main() {
  Notes host, *device;
  (void)cudaMallocManaged(&device, sizeof host);
  *device = host;
  computeOnDevice<<<1, 1>>>(device);
  bool same = cudaDeviceSynchronize() == cudaSuccess;
  compute(host);
  same &= host.count > 0 && host.count == device->count;
  for (int i = 0; i < host.count; i++) {
    if (host.values[i] == device->values[i]) continue;
    printf("line %d: %lld on the host, %lld on the device\n", host.lines[i], host.values[i], device->values[i]);
    same = false;
  }
  puts(same ? "PASS" : "FAIL");
  return !same;
}
