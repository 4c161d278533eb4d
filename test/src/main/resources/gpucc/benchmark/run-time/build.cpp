// build SOURCE: prints the milliseconds of a process's first clBuildProgram, and the median of ten more.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

int main(int, char **arguments) {
  std::string source;
  std::getline(std::ifstream(arguments[1]), source, '\0');
  cl_context context = clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
  double times[11];
  for (double &time : times) {
    // No two are the same, so that no cache can answer.
    source += "\nconstant int added" + std::to_string(&time - times) + " = 0;";
    const char *text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    auto start = std::chrono::steady_clock::now();
    if (clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr) != CL_SUCCESS) return fputs("the build failed\n", stderr), 1;
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    clReleaseProgram(program);
  }
  std::sort(times + 1, std::end(times));
  printf("%f %f", times[0], (times[5] + times[6]) / 2);
}
