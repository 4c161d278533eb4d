// compile LIBRARY SOURCE: prints the milliseconds of NVRTC's first compile, with opening the library, and the median of ten more.
#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

#define CALL(name, ...) \
  if (((decltype(&name))dlsym(library, #name))(__VA_ARGS__) != NVRTC_SUCCESS) fputs(#name " failed\n", stderr), exit(1)

int main(int, char **arguments) {
  std::string source;
  std::getline(std::ifstream(arguments[2]), source, '\0');
  double times[11];
  for (double &time : times) {
    // No two are the same, so that no cache can answer.
    source += "\n__device__ int added" + std::to_string(&time - times) + ";";
    auto start = std::chrono::steady_clock::now();
    static void *library = dlopen(arguments[1], RTLD_NOW);
    const char *option = "--gpu-architecture=sm_80";
    nvrtcProgram program;
    size_t size;
    CALL(nvrtcCreateProgram, &program, source.c_str(), "kernel.cu", 0, nullptr, nullptr);
    CALL(nvrtcCompileProgram, program, 1, &option);
    CALL(nvrtcGetCUBINSize, program, &size);
    CALL(nvrtcGetCUBIN, program, std::string(size, 0).data());
    CALL(nvrtcDestroyProgram, &program);
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times + 1, std::end(times));
  printf("%f %f", times[0], (times[5] + times[6]) / 2);
}
