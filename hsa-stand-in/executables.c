/* Executables, each of one code object, which the emulator loads. */
#include "stand_in.h"

/* In a kernel descriptor. */
enum { PROPERTIES_OFFSET = 56, USES_DYNAMIC_STACK = 1 << 11 };

struct symbol {
  const char *name;
  char *address;
  size_t size;
  SLIST_ENTRY(symbol) link;
};

struct executable {
  char *file;
  hipModule_t module;
  SLIST_HEAD(, symbol) symbols;
};

static _Atomic uint64_t wave_sync_kernel;

bool prepares_wave_sync(uint64_t descriptor) { return descriptor == wave_sync_kernel; }

static struct executable *executable_of(hsa_executable_t handle) { return (struct executable *)handle.handle; }

hsa_status_t hsa_code_object_reader_create_from_memory(const void *file, size_t size, hsa_code_object_reader_t *value) {
  ANSWER(hsa_code_object_reader_t, (uint64_t)NEW(struct bytes, file, size));
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) { return free((void *)reader.handle), OK; }

hsa_status_t hsa_executable_create_alt(hsa_profile_t profile, hsa_default_float_rounding_mode_t rounding, const char *options,
                                       hsa_executable_t *value) {
  ANSWER(hsa_executable_t, (uint64_t)NEW(struct executable));
}

static struct symbol *find(const struct executable *executable, const char *name) {
  struct symbol *symbol = SLIST_FIRST(&executable->symbols);
  while (symbol && strcmp(symbol->name, name) != 0) symbol = SLIST_NEXT(symbol, link);
  return symbol;
}

static void add_symbol(const char *name, void *context) {
  struct executable *executable = context;
  void *address;
  size_t size;
  if (find(executable, name) || emulated_hipModuleGetGlobal(&address, &size, executable->module, name) != hipSuccess) return;
  if (strcmp(name, "__amd_rocclr_gwsInit.kd") == 0) wave_sync_kernel = (uint64_t)address;
  struct symbol *symbol = NEW(struct symbol, name, address, size);
  SLIST_INSERT_HEAD(&executable->symbols, symbol, link);
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t agent, hsa_code_object_reader_t reader,
                                                   const char *options, hsa_loaded_code_object_t *loaded) {
  struct executable *executable = executable_of(handle);
  struct bytes file = code_object_extent(*(struct bytes *)reader.handle);
  if (executable->file || !file.start) return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  file.start = executable->file = duplicate(file.start, file.size);
  if (emulated_hipModuleLoadData(&executable->module, file.start) != hipSuccess) return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  code_object_variables(file, add_symbol, executable);
  if (loaded) loaded->handle = handle.handle;
  return OK;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t handle, const char *options) {
  return executable_of(handle)->module ? OK : HSA_STATUS_ERROR_INVALID_EXECUTABLE;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t handle) {
  struct executable *executable = executable_of(handle);
  if (executable->module) emulated_hipModuleUnload(executable->module);
  for (struct symbol *symbol; (symbol = SLIST_FIRST(&executable->symbols)); free(symbol)) SLIST_REMOVE_HEAD(&executable->symbols, link);
  free(executable->file);
  free(executable);
  return OK;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char *name, const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *symbol) {
  symbol->handle = (uint64_t)find(executable_of(handle), name);
  return symbol->handle ? OK : HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t handle,
                                            hsa_status_t (*visit)(hsa_executable_t executable, hsa_executable_symbol_t symbol, void *data),
                                            void *data) {
  hsa_status_t status = OK;
  for (struct symbol *symbol = SLIST_FIRST(&executable_of(handle)->symbols); symbol && status == OK; symbol = SLIST_NEXT(symbol, link)) {
    status = visit(handle, (hsa_executable_symbol_t){(uint64_t)symbol}, data);
  }
  return status;
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle, hsa_executable_symbol_info_t attribute, void *value) {
  const struct symbol *symbol = (const struct symbol *)handle.handle;
  const char *postfix = strrchr(symbol->name, '.');
  bool is_kernel = postfix && strcmp(postfix, ".kd") == 0;
  switch (attribute) {
  case HSA_EXECUTABLE_SYMBOL_INFO_TYPE: ANSWER(hsa_symbol_kind_t, is_kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: ANSWER(uint64_t, (uint64_t)symbol->address);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE: ANSWER(uint32_t, symbol->size);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: ANSWER(bool, false);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    ANSWER(bool, is_kernel && *(uint16_t *)(symbol->address + PROPERTIES_OFFSET) & USES_DYNAMIC_STACK);
  default: return INVALID;
  }
}
