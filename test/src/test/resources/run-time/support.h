// What the tests of run-time compilation share. They run on one device, with one buffer of integers.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

#define REQUIRE(condition) \
  if (!(condition)) printf("%s:%d: expected %s\n", __FILE__, __LINE__, #condition), exit(1)
#define OK(call) REQUIRE((call) == 0)
#define HOLDS(text, part) \
  if (std::string(text).find(part) == std::string::npos) printf("%s:%d: no %s in\n%s\n", __FILE__, __LINE__, #part, std::string(text).c_str()), exit(1)

using Texts = std::vector<const char *>;
using Numbers = std::vector<int>;

struct Compiled {
  nvrtcResult result;
  std::string log, ptx, cubin, lto;
  std::vector<std::string> symbols;
};

// `headers` holds a name and a text for each.
inline Compiled compile(const std::string &source, Texts options = {}, Texts expressions = {}, Texts headers = {}) {
  Texts names, texts;
  for (size_t i = 0; i < headers.size(); i += 2) names.push_back(headers[i]), texts.push_back(headers[i + 1]);
  nvrtcProgram program;
  OK(nvrtcCreateProgram(&program, source.c_str(), "test.cu", names.size(), texts.data(), names.data()));
  for (const char *expression : expressions) OK(nvrtcAddNameExpression(program, expression));
  Compiled compiled{nvrtcCompileProgram(program, options.size(), options.data())};
  auto output = [&](auto get_size, auto get, bool is_text) {
    size_t size;
    OK(get_size(program, &size));
    std::string bytes(size, '?');
    OK(get(program, bytes.data()));
    REQUIRE(!is_text || strlen(bytes.c_str()) + 1 == size);
    return bytes.substr(0, size - is_text);
  };
  compiled.log = output(nvrtcGetProgramLogSize, nvrtcGetProgramLog, true);
  compiled.ptx = output(nvrtcGetPTXSize, nvrtcGetPTX, true);
  compiled.cubin = output(nvrtcGetCUBINSize, nvrtcGetCUBIN, false);
  compiled.lto = output(nvrtcGetLTOIRSize, nvrtcGetLTOIR, false);
  const char *symbol;
  for (const char *expression : expressions) {
    if (nvrtcGetLoweredName(program, expression, &symbol) == NVRTC_SUCCESS) compiled.symbols.push_back(symbol);
  }
  OK(nvrtcDestroyProgram(&program));
  return compiled;
}

inline Compiled built(const std::string &source, Texts options = {}, Texts expressions = {}, Texts headers = {}) {
  Compiled compiled = compile(source, options, expressions, headers);
  if (compiled.result != NVRTC_SUCCESS) printf("%s\n%s", source.c_str(), compiled.log.c_str()), exit(1);
  return compiled;
}

inline CUmodule load(const std::string &image) {
  CUmodule module;
  OK(cuModuleLoadData(&module, image.c_str()));
  return module;
}

// One thread gets the numbers, and perhaps a second argument.
inline Numbers run(CUmodule module, const std::string &name, Numbers numbers, void *more = nullptr) {
  CUfunction kernel;
  CUdeviceptr memory;
  void *arguments[] = {&memory, more};
  size_t size = numbers.size() * sizeof(int);
  OK(cuModuleGetFunction(&kernel, module, name.c_str()));
  OK(cuMemAlloc(&memory, size));
  OK(cuMemcpyHtoD(memory, numbers.data(), size));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  OK(cuMemcpyDtoH(numbers.data(), memory, size));
  OK(cuMemFree(memory));
  return numbers;
}

inline int variable(CUmodule module, const std::string &name) {
  CUdeviceptr address;
  int value;
  OK(cuModuleGetGlobal(&address, nullptr, module, name.c_str()));
  OK(cuMemcpyDtoH(&value, address, sizeof value));
  return value;
}

inline std::string contents(const std::string &path) {
  std::ifstream file(path);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}
