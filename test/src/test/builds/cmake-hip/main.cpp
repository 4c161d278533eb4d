#include <hip/hip_runtime_api.h>

#include <cstdio>

void count_lanes(int *out);

int main() {
  int *lanes;
  if (hipMallocManaged(&lanes, sizeof *lanes) != hipSuccess) return 1;
  count_lanes(lanes);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("%d\n", *lanes);
}
