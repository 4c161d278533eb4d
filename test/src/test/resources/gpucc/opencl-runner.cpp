// Runs the kernel k on the file k.in and saves what it writes as k.out: with PoCL if PEER is defined.
// usage: runner PROGRAM ROWS WORDS-PER-ROW
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#define TRY(call) if (int status = (call)) std::cerr << #call " failed: " << status << '\n', exit(1)

static std::string read(const std::string &path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

#ifdef PEER
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void load(const char *path) {
  cl_platform_id platform;
  cl_device_id device;
  TRY(clGetPlatformIDs(1, &platform, nullptr));
  TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
  std::string source = read(path);
  const char *text = source.c_str();
  program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  TRY(clBuildProgram(program, 1, &device, "-cl-std=CL3.0 -w", nullptr, nullptr));
}

static void run(const char *name, size_t rows, std::string &in, std::string &out) {
  cl_kernel kernel = clCreateKernel(program, name, nullptr);
  cl_mem buffers[] = {clCreateBuffer(context, CL_MEM_READ_WRITE, out.size(), nullptr, nullptr),
                      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, in.size(), in.data(), nullptr)};
  for (int i = 0; i < 2; i++) TRY(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
  size_t one = 1;
  TRY(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &rows, &one, 0, nullptr, nullptr));
  TRY(clEnqueueReadBuffer(queue, buffers[0], true, 0, out.size(), out.data(), 0, nullptr, nullptr));
}
#else
#include <hip/hip_runtime.h>

static hipModule_t module;

static void load(const char *path) { TRY(hipModuleLoad(&module, path)); }

static void run(const char *name, size_t rows, std::string &in, std::string &out) {
  hipFunction_t kernel;
  void *buffers[2], *arguments[] = {&buffers[0], &buffers[1]};
  TRY(hipModuleGetFunction(&kernel, module, name));
  TRY(hipMalloc(&buffers[0], out.size()));
  TRY(hipMalloc(&buffers[1], in.size()));
  TRY(hipMemcpy(buffers[1], in.data(), in.size(), hipMemcpyHostToDevice));
  TRY(hipModuleLaunchKernel(kernel, 1, 1, 1, rows, 1, 1, 0, nullptr, arguments, nullptr));
  TRY(hipMemcpy(out.data(), buffers[0], out.size(), hipMemcpyDeviceToHost));
}
#endif

int main(int, char **arguments) {
  load(arguments[1]);
  size_t rows = atoi(arguments[2]);
  std::string in = read("k.in"), out(8 * rows * atoi(arguments[3]), '\0');
  run("k", rows, in, out);
  std::ofstream("k.out", std::ios::binary) << out;
}
