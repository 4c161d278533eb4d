// Loads and links PTX. The arguments are forms.ptx, what -ptx wrote in format 1, and library.cu as an archive and from -ptx.
#include <algorithm>
#include <random>

#include "support.h"

static const std::string START = ".version 8.0\n.target sm_75\n.address_size 64\n";

struct Logged {
  char log[400] = "stale";
  CUjit_option options[2] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[2] = {log, (void *)sizeof log};
};

struct Link : Logged {
  CUlinkState state;
  Link() { OK(cuLinkCreate(2, options, values, &state)); }
  ~Link() { OK(cuLinkDestroy(state)); }
  CUresult add(std::string image, CUjitInputType type = CU_JIT_INPUT_PTX) {
    return cuLinkAddData(state, type, image.data(), image.size(), "input", 0, nullptr, nullptr);
  }
  CUresult complete(CUmodule *module) {
    void *code;
    return cuLinkComplete(state, &code, nullptr) ?: cuModuleLoadData(module, code);
  }
};

static void check_forms(CUmodule module) {
  struct { char index; int values[3]; } record = {2, {10, 20, 30}};
  CUfunction kernel;
  int threads;
  REQUIRE((run(module, "calls", {3, 4, 0, 0}) == Numbers{7, 12, 120, 206}));
  REQUIRE((run(module, "data", Numbers(4), &record) == Numbers{16, -2, 9, 30}));
  REQUIRE(variable(module, "managed") == 10 && variable(module, "real") == 0x40200000 && variable(module, "rows") == 1);
  OK(cuModuleGetFunction(&kernel, module, "calls"));
  OK(cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel));
  REQUIRE(threads == 64);
}

static void forms(const char *path) {
  std::string saved_on_windows = "\xef\xbb\xbf";
  for (char c : contents(path)) saved_on_windows += c == '\n' ? "\r\n" : std::string(1, c);
  check_forms(load(saved_on_windows));
  std::string twice = ".entry k(.param .u64 a) { .reg .b64 p; .reg .f32 f; ld.param.u64 p, [a]; ld.global.f32 f, [p]; add.f32 f, f, f; st.global.f32 [p], f; }";
  REQUIRE(run(load(START + twice), "k", {1})[0] == 2 && run(load(".version 1.4 .target sm_10, map_f64_to_f32 " + twice), "k", {1})[0] == 0);
  CUlibrary library;
  CUmodule module;
  OK(cuLibraryLoadFromFile(&library, path, nullptr, nullptr, 0, nullptr, nullptr, 0));
  OK(cuLibraryGetModule(&module, library));
  check_forms(module);
  Link link;
  OK(cuLinkAddFile(link.state, CU_JIT_INPUT_PTX, path, 0, nullptr, nullptr));
  OK(link.add(START + ".global .b8 word[2];"));
  OK(link.complete(&module));
  check_forms(module);
}

static void links(const char *archive, const char *ahead) {
  std::string caller = START + R"(
    .extern .func (.param .b32 r) weigh(.param .b64 p, .param .b32 by);
    .visible .func (.param .b32 r) negate(.param .b32 x) { .reg .f32 f; ld.param.f32 f, [x]; neg.f32 f, f; st.param.f32 [r], f; }
    .visible .entry k(.param .u64 numbers) {
      .reg .b64 p; .reg .b32 r;
      ld.param.u64 p, [numbers]; call (r), weigh, (p, 1.5); cvt.rzi.s32.f32 r, r; st.u32 [p], r;
    })";
  const char *back = "extern \"C\" { __device__ float negate(float); __device__ float weigh(int *p, float by) { return negate(*p + by); } }";
  CUmodule module;
  Link with_archive, with_ptx, with_lto, lacking, twice, finished;
  OK(with_archive.add(caller));
  OK(cuLinkAddFile(with_archive.state, CU_JIT_INPUT_LIBRARY, archive, 0, nullptr, nullptr));
  OK(with_archive.complete(&module));
  REQUIRE(run(module, "k", {8})[0] == 12);
  OK(with_ptx.add(caller) ?: with_ptx.add(contents(ahead)) ?: with_ptx.complete(&module));
  REQUIRE(run(module, "k", {8})[0] == 12 && run(module, "ahead", {0})[0] == 11);
  OK(with_lto.add(caller) ?: with_lto.add(built(back, {"-dlto"}).lto, CU_JIT_INPUT_NVVM) ?: with_lto.complete(&module));
  REQUIRE(run(module, "k", {8})[0] == -9);

  REQUIRE((lacking.add(caller) ?: lacking.complete(&module)) == CUDA_ERROR_INVALID_PTX);
  HOLDS(lacking.log, "input:5:5: error: undefined device symbol 'weigh'");
  REQUIRE((twice.add(caller) ?: twice.add(caller) ?: twice.complete(&module)) == CUDA_ERROR_INVALID_PTX);
  HOLDS(twice.log, "is defined in both");
  OK(finished.add(built("extern \"C\" __global__ void k(int *p) { *p = 3; }", {"-arch=sm_80"}).cubin, CU_JIT_INPUT_CUBIN) ?: finished.complete(&module));
  REQUIRE(run(module, "k", {0})[0] == 3);
  REQUIRE((finished.add(caller) ?: finished.complete(&module)) == CUDA_ERROR_INVALID_IMAGE);
}

static CUresult attempt(const std::string &image, Logged &logged) {
  CUmodule module;
  CUresult result = cuModuleLoadDataEx(&module, image.c_str(), 2, logged.options, logged.values);
  REQUIRE(result == CUDA_SUCCESS ? !*logged.log && cuModuleUnload(module) == CUDA_SUCCESS : strlen(logged.log) == (size_t)logged.values[1]);
  return result;
}

static void refused(const std::string &image, CUresult error, const char *message) {
  Logged logged;
  CUresult result = attempt(image, logged);
  HOLDS(logged.log, message);
  REQUIRE(result == error);
}

static void mistakes(const char *path, const char *ahead) {
  refused(START + ".entry k() {\n .reg .b32 r;\n frob.b32 r, r;\n}", CUDA_ERROR_INVALID_PTX, ":6:2: fatal error: PTX instruction 'frob.b32' is not");
  refused(START + ".entry k() {\n bra AWAY;\n}", CUDA_ERROR_INVALID_PTX, ":5:2: fatal error: the function has no label 'AWAY'");
  refused(START + ".global .b8 x[2] = {1, 2, 3};", CUDA_ERROR_INVALID_PTX, ":4:1: fatal error: the initializer does not fit 'x'");
  refused(START + ".entry k() { .shared .b8 x[900000]; st.volatile.shared.u8 [x], 1; }", CUDA_ERROR_INVALID_PTX, ":4:");
  refused(".version 8.0\n.target sm_75\n.address_size 32\n", CUDA_ERROR_INVALID_PTX, "64 bits");
  refused("no device code", CUDA_ERROR_INVALID_IMAGE, "neither PTX nor");
  refused(".version 99.0\n", CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "version 99");
  refused(std::string("\x50\xed\x55\xba\1\0\x10\0", 8), CUDA_ERROR_NO_BINARY_FOR_GPU, "NVIDIA");

  std::string own = contents(ahead), newer = own, text = contents(path);
  refused(newer.replace(own.find("module 1"), 8, "module 2"), CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "format 2");
  refused(own.substr(0, own.size() / 2), CUDA_ERROR_INVALID_PTX, "cut short");
  std::swap(own[own.size() / 2], own[own.find_first_not_of(std::string("\n") + own[own.size() / 2], own.size() / 2)]);
  refused(own, CUDA_ERROR_INVALID_IMAGE, "damaged");

  std::mt19937 random(1);
  for (int round = 0; round < 60; round++) {
    std::string changed = text;
    size_t at = 100 + random() % (text.size() - 100);
    Logged logged;
    CUresult result = attempt(round % 3 == 0 ? changed.erase(at) : round % 3 == 1 ? changed.erase(at, 1 + random() % 9) : changed.replace(at, 1, 1, random()), logged);
    if (result != CUDA_SUCCESS) HOLDS(logged.log, "<image>:");
    REQUIRE(result == CUDA_SUCCESS || result == CUDA_ERROR_INVALID_PTX);
  }
}

int main(int, char **arguments) {
  int major, minor;
  OK(cuInit(0));
  OK(cuDeviceComputeCapability(&major, &minor, 0));
  REQUIRE(major == 7 && minor == 5);
  forms(arguments[1]);
  REQUIRE(run(load(contents(arguments[2])), "ahead", {0})[0] == 11);
  links(arguments[3], arguments[4]);
  mistakes(arguments[1], arguments[4]);
  puts("PASS");
}
