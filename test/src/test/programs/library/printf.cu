// Device printf prints what the host's does, with strings in every position.
#include <unistd.h>

#include <string>

#include "check.h"

#define CALLS(print)                                                                              \
  print("[%20s] %u [%-12s] %d\n", "ox", 3u, "ox", -11);                                           \
  print("[%8.3s] [%.0s] [%s] %.2f\n", "hippopotamus", "gone", "", 2.5);                           \
  print("[%*s] [%*.*s] [%.*s] %*d\n", -6, "ab", 5, 2, "xyz", -1, "whole", 4, 7);                  \
  print("%s%% is %s, %c%lld %#x %zu\n", "100%d", "1234567", 's', -(1ll << 40), 255, sizeof(int)); \
  print("seven c");

__global__ void on_device() { CALLS(printf) }

int main() {
  std::string expected;
  char line[4096];
#define ON_HOST(...) expected.append(line, snprintf(line, sizeof line, __VA_ARGS__))
  CALLS(ON_HOST)

  FILE *captured = tmpfile();
  int saved = dup(STDOUT_FILENO);
  dup2(fileno(captured), STDOUT_FILENO);
  on_device<<<1, 1>>>();
  cudaError_t status = cudaDeviceSynchronize();
  fflush(stdout);
  dup2(saved, STDOUT_FILENO);
  rewind(captured);
  EXPECT(status == cudaSuccess && std::string(line, fread(line, 1, sizeof line, captured)) == expected);
  return finish();
}
