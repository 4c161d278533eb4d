// The program that the JVM watches in order to make the AOT cache of the compiler inside a program.
#include <cuda.h>
#include <hip/hiprtc.h>
#include <nvrtc.h>

#define CHECK(call) if ((call) != 0) fprintf(stderr, "%s failed\n", #call), exit(1)

static char image[1 << 22];

static const char *read(const char *name) {
  static char text[1 << 16];
  snprintf(text, sizeof text, "%.*s%s", int(strrchr(__FILE__, '/') + 1 - __FILE__), __FILE__, name);
  FILE *file = fopen(text, "r");
  text[fread(text, 1, sizeof text - 1, file)] = 0;
  fclose(file);
  return text;
}

static void load_and_run(const void *code, const char *name) {
  CUmodule module;
  CUfunction kernel;
  CUdeviceptr data;
  int count = 64;
  void *arguments[] = {&data, &count};
  CHECK(cuModuleLoadData(&module, code));
  CHECK(cuModuleGetFunction(&kernel, module, name));
  CHECK(cuMemAlloc(&data, 256));
  CHECK(cuMemcpyHtoD(data, image, 256));
  CHECK(cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr));
  CHECK(cuMemcpyDtoH(&count, data, 4));
  CHECK(cuMemFree(data));
  CHECK(cuModuleUnload(module));
}

// What the OpenCL platform asks of the compiler.
extern "C" void gpucc_message_add(void *message, const char *name, const void *value, size_t size);
extern "C" int gpucc_compiler_call(const void *request, void *reply);

static void build_opencl() {
  const char *parts[] = {"job", "opencl build", "option", "-cl-std=CL1.2 -D N=4 -I . -cl-mad-enable", "target", "gfx942", "name", "<source>", "input", read("tour.cl")};
  void *request[2] = {}, *reply[2] = {};
  for (int i = 0; i < 10; i += 2) gpucc_message_add(request, parts[i], parts[i + 1], strlen(parts[i + 1]));
  CHECK(gpucc_compiler_call(request, reply));
}

int main() {
  const char *header = "template <class T> __global__ void twice(T *data, int n) { data[threadIdx.x % n] *= 2; }", *header_name = "twice.h";
  const char *options[] = {"-arch=sm_80", "--std=c++17", "-DNDEBUG", "-I.", "--pre-include=twice.h", "-w", "-default-device"}, *name;
  nvrtcProgram program;
  CHECK(cuInit(0));
  CHECK(nvrtcCreateProgram(&program, read("tour.cu"), "tour.cu", 1, &header, &header_name));
  CHECK(nvrtcAddNameExpression(program, "twice<float>"));
  if (nvrtcCompileProgram(program, 6, options) != NVRTC_SUCCESS) nvrtcGetProgramLog(program, image), puts(image), exit(1);
  CHECK(nvrtcGetLoweredName(program, "twice<float>", &name));
  CHECK(nvrtcGetPTX(program, image));
  load_and_run(image, name);

  CHECK(nvrtcCreateProgram(&program, read("mistakes.cu"), "mistakes.cu", 1, &header, &header_name));
  CHECK(nvrtcCompileProgram(program, 7, options) != NVRTC_ERROR_COMPILATION);

  hiprtcProgram hip;
  const char *target = "--offload-arch=gfx1100";
  CHECK(hiprtcCreateProgram(&hip, read("tour.hip"), "tour.hip", 0, nullptr, nullptr));
  if (hiprtcCompileProgram(hip, 1, &target) != HIPRTC_SUCCESS) hiprtcGetProgramLog(hip, image), puts(image), exit(1);

  build_opencl();

  CUlinkState link;
  void *code;
  const char *ptx = read("tour.ptx");
  CHECK(cuLinkCreate(0, nullptr, nullptr, &link));
  CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)ptx, strlen(ptx), nullptr, 0, nullptr, nullptr));
  CHECK(cuLinkComplete(link, &code, nullptr));
  load_and_run(code, "tour");
  load_and_run(ptx, "tour");
}
