// Several mistakes in one function: each is shown once, and none causes another.
#include <stdio.h>
#include <gpucc/std/implied.h>
namespace math { __device__ float lerp(float, float); }
enum class Mode { kFast };
#define BLOCK_SIZE 256
int onHost();
__constant__ float table[4];
__device__ int forgets(int a) { a++; } // warning: does not return a value

__global__ void kernel(float *out, int count) {
  unsinged int broken = 1; // error: did you mean 'unsigned'?
  out[broken] = broken;
  if (cuont > 0) { // error: did you mean 'count'?
    out[0] = lerp(1, 2); // error: did you mean 'math::lerp'?
  }
  for (int i = 0; i < BLOCK_SZIE; i++) { // error: did you mean 'BLOCK_SIZE'?
    Mode mode = kFast; // error: did you mean 'Mode::kFast'?
  }
  switch (out) { // error: must be an integer
    case 1: onHost(); // error: host function 'onHost'
  }
  auto unknown = missing(); // error: undeclared identifier 'missing'
  out[unknown] = unknown + 1;
  else count = 0; // error: 'else' without
  table[1] = 0; // error: cannot modify the __constant__ variable
  std::vector<int> list; // error: cannot use a 'std::vector
  printf("%5.2f %*d %%", count, 1, 2); // warning: '%5.2f' does not suit an argument of type 'int'
  printf("%d %d", 1); // warning: needs 2 arguments, but has 1
}

__device__ void misspells() {
  using namespace std;
  rotat(1); // error: namespace 'std' was searched too
}
