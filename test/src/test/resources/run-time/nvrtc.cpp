// NVRTC, and hipRTC where it differs. The argument is a directory with the header é.h.
#define NVRTC_GET_TYPE_NAME 1
#include <dlfcn.h>
#include <hip/hiprtc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "support.h"

static std::string kernel(const std::string &body) { return "extern \"C\" __global__ void k(int *p) {\n" + body + "\n}\n"; }

static void options(const std::string &directory) {
  std::string source = kernel("p[0] = A + B + C + FROM_FILE; p[1] = __CUDA_ARCH__; p[2] = __cplusplus / 100; p[3] = __CUDACC_RTC__;");
  std::string path = "--include-path=" + directory;
  Compiled real = built(source, {"-DA=1", "-D B=20", "--define-macro", "C=100 * 3", path.c_str(), "--pre-include=é.h", "-arch", "sm_86",
                                 "-std=c++20", "--restrict", "--dopt", "on", "-Xptxas", "-v", "--diag-suppress=177,20", "-lineinfo"});
  HOLDS(real.log, "VGPRs");
  for (const std::string &image : {real.ptx, real.cubin}) REQUIRE((run(load(image), "k", Numbers(4)) == Numbers{4321, 860, 2020, 1}));
  Compiled plain = built(kernel(""));
  REQUIRE(plain.cubin.empty() && plain.log.empty() && plain.lto.empty());

  std::string unmarked = "int base = 40; int add(int x) { return base += x; } struct S { int two() { return 2; } };" + kernel("*p = add(S().two());");
  CUmodule module = load(built(unmarked, {"-default-device"}).ptx);
  REQUIRE(run(module, "k", {0})[0] == 42 && variable(module, "base") == 42);
  REQUIRE(compile(unmarked).result == NVRTC_ERROR_COMPILATION);

  for (const char *wrong : {"--no-such-option", "-arch=pentium", "other.cu", "-E", "--optix-ir", "--maxrregcount"}) {
    Compiled refused = compile(kernel(""), {wrong});
    REQUIRE(refused.result == NVRTC_ERROR_INVALID_OPTION && !refused.log.empty());
  }
}

static void headers() {
  Texts given = {"a/one.h", "#pragma once\n#include \"../b/two.h\"\n#include \"three.h\"\nenum { ONE = 1 };", "b/two.h", "enum { TWO = 2 };",
                 "a/three.h", "enum { THREE = 3 };", "stdint.h", "typedef long long int64_t; enum { OWN = 4 };"};
  std::string source = "#include <a/one.h>\n#include \"./a/one.h\"\n#include <stdint.h>\n" + kernel("*p = ONE + TWO + THREE + OWN;");
  REQUIRE(run(load(built(source, {}, {}, given).ptx), "k", {0})[0] == 10);
  HOLDS(compile("#include <unistd.h>\n").log, "test.cu:1:10: fatal error: 'unistd.h' file not found");

  // NVRTC has no standard headers, so programs bring their own of these.
  std::string own = "typedef long long int64_t; constexpr int M_PI = 3, INT_MAX = 4;\n"
                    "namespace std { template <class T> struct numeric_limits { static constexpr T max = 5; }; using ::sqrt; }\n";
  REQUIRE(run(load(built(own + kernel("*p = M_PI + INT_MAX + std::numeric_limits<int64_t>::max + std::move(std::sqrt(4.f));")).ptx), "k", {0})[0] == 14);
  built("#include <cmath>\n#include <cuda_fp16.h>\n#include <cuda/std/type_traits>\n" +
        kernel("*p = M_PI + cudaSuccess + tex1Dfetch<int>(cudaTextureObject_t(*p), 0) + cuda::std::is_same_v<half, int>;"));
}

static void names() {
  const char *source = R"(
    namespace n { __device__ int counter = 5; template <class T, int N> __global__ void scale(T *p) { *p *= N; } }
    static __constant__ int table[2] = {6, 7};
    template <int N> __device__ int instance = N;
    static __global__ void own(int *p) { *p = table[1]; }
    __global__ void pick(int *p) { *p = 1; }
    __global__ void pick(float *p) {}
    __device__ void function() {})";
  std::string type;
  OK(nvrtcGetTypeName<unsigned>(&type));
  std::string scale = "n::scale<" + type + ", 3>";
  Compiled compiled = built(source, {}, {scale.c_str(), "&n::counter", "&table", "&instance<8>", "&own", "(void (*)(int *))pick"});
  CUmodule module = load(compiled.ptx);
  auto &symbols = compiled.symbols;
  REQUIRE(symbols[0] == "_ZN1n5scaleIjLi3EEEvPT_" && run(module, symbols[0], {7})[0] == 21);
  REQUIRE(variable(module, symbols[1]) == 5 && variable(module, symbols[2]) == 6 && variable(module, symbols[3]) == 8);
  REQUIRE(run(module, symbols[4], {0})[0] == 7 && run(module, symbols[5], {0})[0] == 1);
  for (const char *wrong : {"absent", "function", "n::scale<int>", "pick", "", "1 +"}) {
    REQUIRE(compile(source, {}, {wrong}).result == NVRTC_ERROR_COMPILATION);
  }
}

static void mistakes() {
  Compiled wrong = compile(kernel("  *p = nothing;"));
  REQUIRE(wrong.result == NVRTC_ERROR_COMPILATION && wrong.ptx.empty());
  HOLDS(wrong.log, "test.cu:2:8: error: use of undeclared identifier 'nothing'");
  HOLDS(compile("\nthis is not C++;").log, "test.cu:2:");
  HOLDS(compile("__device__ int f();\n" + kernel("*p = f();"), {"-arch=sm_80"}).log, "undefined device symbol 'f()'");
  REQUIRE(compile(kernel("*p = " + std::string(100000, '(') + "1;")).result == NVRTC_ERROR_COMPILATION);
  std::string whole = "template <class T> struct S { T x; };\n" + kernel("S<int> s{*p}; for (int i = 0; i < 3; i++) p[i] = s.x;");
  for (size_t size = whole.find("extern") + 1; size < whole.size() - 1; size += 7) {
    REQUIRE(compile(whole.substr(0, size)).result == NVRTC_ERROR_COMPILATION);
  }

  nvrtcProgram program, stale;
  const char *symbol;
  REQUIRE(nvrtcCreateProgram(&program, nullptr, nullptr, 0, nullptr, nullptr) == NVRTC_ERROR_INVALID_INPUT);
  REQUIRE(nvrtcCreateProgram(&program, "", nullptr, 1, nullptr, nullptr) == NVRTC_ERROR_INVALID_INPUT);
  OK(nvrtcCreateProgram(&program, "", nullptr, 0, nullptr, nullptr));
  REQUIRE(nvrtcGetLoweredName(program, "k", &symbol) == NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  OK(nvrtcCompileProgram(program, 0, nullptr));
  REQUIRE(nvrtcGetLoweredName(program, "k", &symbol) == NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  REQUIRE(nvrtcAddNameExpression(program, "k") == NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  OK(nvrtcSetFlowCallback(program, [](void *, void *) { return 1; }, nullptr));
  REQUIRE(nvrtcCompileProgram(program, 0, nullptr) == NVRTC_ERROR_CANCELLED);
  stale = program;
  OK(nvrtcDestroyProgram(&program));
  REQUIRE(!program && nvrtcCompileProgram(stale, 0, nullptr) == NVRTC_ERROR_INVALID_PROGRAM);
}

static void threads_and_children() {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++) {
    threads.emplace_back([i] {
      for (int n = i; n < 12; n += 4) {
        REQUIRE(run(load(built(kernel("*p = ceilf(sqrtf(*p)) + " + std::to_string(n) + ";"), {"-arch=sm_75"}).cubin), "k", {8})[0] == 3 + n);
      }
    });
  }
  for (std::thread &thread : threads) thread.join();
  int status;
  if (fork() == 0) _exit(compile("").result);
  wait(&status);
  REQUIRE(WIFEXITED(status) && WEXITSTATUS(status) == NVRTC_ERROR_INTERNAL_ERROR);
}

static std::string hip_bitcode(const char *source) {
  hiprtcProgram program;
  const char *options[] = {"-fgpu-rdc", "-O2", "-mllvm", "-amdgpu-early-inline-all=true", "-Wall", "-mcumode"};
  size_t size;
  OK(hiprtcCreateProgram(&program, source, nullptr, 0, nullptr, nullptr));
  OK(hiprtcCompileProgram(program, 6, options));
  REQUIRE(hiprtcGetProgramLogSize(program, &size) == HIPRTC_SUCCESS && size == 0);
  OK(hiprtcGetBitcodeSize(program, &size));
  std::string code(size, 0);
  OK(hiprtcGetBitcode(program, code.data()));
  OK(hiprtcDestroyProgram(&program));
  return code;
}

static void hip_links() {
  std::string caller = hip_bitcode("__device__ int f(int); static __device__ int own = 1; extern \"C\" __global__ void k(int *p) { *p = f(*p) + own++; }");
  std::string callee = hip_bitcode("static __device__ int own = 20; __device__ int f(int x) { return x + own++ + __HIPCC_RTC__; }");
  hiprtcLinkState link;
  void *code;
  size_t size;
  char log[200];
  hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER, HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log};
  OK(hiprtcLinkCreate(2, options, values, &link));
  OK(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, caller.data(), caller.size(), "caller", 0, nullptr, nullptr));
  REQUIRE(hiprtcLinkComplete(link, &code, &size) == HIPRTC_ERROR_LINKING);
  HOLDS(log, "undefined device symbol 'f(int)'");
  REQUIRE(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, callee.data(), callee.size() / 2, "half", 0, nullptr, nullptr) != HIPRTC_SUCCESS);
  OK(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, callee.data(), callee.size(), "callee", 0, nullptr, nullptr));
  OK(hiprtcLinkComplete(link, &code, &size));
  REQUIRE(run(load({(char *)code, size}), "k", {100})[0] == 122);
  OK(hiprtcLinkDestroy(link));
  REQUIRE(hiprtcLinkDestroy(link) == HIPRTC_ERROR_INVALID_INPUT);
}

int main(int, char **arguments) {
  // The compiler starts the JVM here, and the emulator joins it.
  built("");
  OK(cuInit(0));
  options(arguments[1]);
  headers();
  names();
  mistakes();
  threads_and_children();
  hip_links();
  for (const char *name : {"libnvrtc.so", "libnvrtc.so.12", "libnvrtc.so.13"}) REQUIRE(dlsym(dlopen(name, RTLD_NOW), "nvrtcVersion") == nvrtcVersion);
  REQUIRE(dlsym(dlopen("libhiprtc.so.6", RTLD_NOW), "hiprtcVersion"));
  puts("PASS");
}
