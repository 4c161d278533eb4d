/* The calls by which a program loads device code itself. */
#include "jit.h"
#include "modules.h"

static hipError_t load(hipModule_t *handle, struct bytes image, int architecture) {
  struct module *module;
  TRY(module_load(image, false, NULL, &module));
  module->architecture = architecture;
  *handle = module->handle;
  return hipSuccess;
}

static hipError_t compile_and_load(hipModule_t *handle, const char *name, struct bytes image, struct jit_options options) {
  struct jit jit = {0};
  TRY(jit_read(&jit, options));
  TRY(jit_refuse_nvidias(&jit, name, image));
  if (!image_is_source(image)) {
    hipError_t status = load(handle, image, 0);
    if (status == hipErrorInvalidImage) jit_log_error(&jit, name, "this is neither PTX nor a whole code object");
    if (status == hipErrorNoBinaryForGpu) jit_log_error(&jit, name, "this has no code for the device");
    return status;
  }
  struct message input = {0}, reply = {0};
  jit_add(&input, name, image);
  hipError_t status = jit_run(&jit, "link", &input, &reply)
                          ?: load(handle, gpucc_message_get(&reply, "code", 0), atoi(gpucc_message_get(&reply, "architecture", 0).start));
  gpucc_message_free(&input);
  gpucc_message_free(&reply);
  return status;
}

hipError_t module_load_data(hipModule_t *handle, const void *image, struct jit_options options) {
  TRY(usable());
  REQUIRE_VALID(handle && image);
  return compile_and_load(handle, "<image>", UNBOUNDED(image), options);
}

hipError_t module_load_file(hipModule_t *handle, const char *path, struct jit_options options) {
  struct bytes contents;
  TRY(usable());
  REQUIRE_VALID(handle && path);
  TRY(read_file(path, &contents));
  hipError_t status = compile_and_load(handle, path, contents, options);
  free((void *)contents.start);
  return status;
}

hipError_t api_ModuleLoadData(hipModule_t *handle, const void *image) { return module_load_data(handle, image, (struct jit_options){0}); }
hipError_t api_ModuleLoad(hipModule_t *handle, const char *path) { return module_load_file(handle, path, (struct jit_options){0}); }

/* ROCm reads no options, so programs pass any. They count only if there is something to compile. */
hipError_t api_ModuleLoadDataEx(hipModule_t *handle, const void *image, unsigned count, hipJitOption *options, void **values) {
  bool compiles = image && image_is_source(UNBOUNDED(image));
  return module_load_data(handle, image, (struct jit_options){compiles ? count : 0, (CUjit_option *)options, values});
}

hipError_t api_ModuleUnload(hipModule_t handle) {
  struct module *module;
  TRY(module_find(handle, &module));
  ON_DEVICE(module->device);
  TRY(device_wait());
  return module_unload(module);
}

hipError_t api_ModuleGetFunction(hipFunction_t *found, hipModule_t handle, const char *name) {
  struct module *module;
  struct function *function;
  TRY(module_find(handle, &module));
  REQUIRE_VALID(found && name);
  ON_DEVICE(module->device);
  TRY(module_function(module, name, &function));
  *found = function->handle;
  return hipSuccess;
}

hipError_t api_ModuleGetGlobal(hipDeviceptr_t *address, size_t *size, hipModule_t handle, const char *name) {
  struct module *module;
  TRY(module_find(handle, &module));
  REQUIRE_VALID(name);
  ON_DEVICE(module->device);
  return module_variable(module, name, address ?: &(void *){0}, size ?: &(size_t){0});
}
