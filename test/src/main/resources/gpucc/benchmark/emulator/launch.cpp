// launch CODE_OBJECT KERNEL GROUPS: runs one kernel of kernels.cl, and prints nothing.
#include <hip/hip_runtime.h>
#include <stdlib.h>

int main(int, char **arguments) {
  const int words = 65536;
  static float ramp[words];
  for (int i = 0; i < words; i++) ramp[i] = i;
  hipModule_t module;
  hipFunction_t kernel;
  float *in, *out;
  void *parameters[] = {&in, &out};
  return hipModuleLoad(&module, arguments[1]) || hipModuleGetFunction(&kernel, module, arguments[2]) ||
         hipMalloc(&in, sizeof ramp) || hipMalloc(&out, sizeof ramp) ||
         hipMemcpy(in, ramp, sizeof ramp, hipMemcpyHostToDevice) ||
         hipModuleLaunchKernel(kernel, atoi(arguments[3]), 1, 1, 256, 1, 1, 0, nullptr, parameters, nullptr) ||
         hipMemcpy(ramp, out, sizeof ramp, hipMemcpyDeviceToHost);
}
