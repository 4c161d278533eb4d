#include "registry.h"

#include "arrays.h"
#include "services.h"

enum { DEFAULT_ARCHITECTURE = 750 };

/* ROCm leaves the last field unused. gpucc puts __CUDA_ARCH__ there. */
struct wrapper {
  uint32_t magic, version;
  const void *bundle;
  uintptr_t architecture;
};

struct symbol {
  const void *host;
  struct fat_binary *binary;
  const char *name;
  bool is_kernel;
  const struct managed *managed;
  /* What it was last found to be, and in which module. */
  uint64_t serial;
  struct function *function;
  void *address;
  size_t size;
  SLIST_ENTRY(symbol) link;
};

struct fat_binary {
  const struct wrapper *wrapper;
  SLIST_HEAD(, symbol) symbols;
  struct managed_list managed;
  struct module *loaded[MAX_DEVICES];
  bool unfit[MAX_DEVICES];
  TAILQ_ENTRY(fat_binary) link;
};

static TAILQ_HEAD(, fat_binary) binaries = TAILQ_HEAD_INITIALIZER(binaries);
static struct index symbols = EMPTY_INDEX;

const char *registry_first_target(void) {
  static struct bundle_entry entry;
  LOCKED(&modules_lock);
  struct fat_binary *binary;
  TAILQ_FOREACH(binary, &binaries, link) {
    entry = bundle_entries(UNBOUNDED(binary->wrapper->bundle));
    if (bundle_advance(&entry)) break;
  }
  return entry.target;
}

static int architecture_of(const struct fat_binary *binary) {
  uintptr_t architecture = binary->wrapper->architecture;
  return architecture <= UINT16_MAX ? architecture : 0;
}

int registry_architecture(void) {
  LOCKED(&modules_lock);
  int highest = 0;
  struct fat_binary *binary;
  TAILQ_FOREACH(binary, &binaries, link) {
    if (architecture_of(binary) > highest) highest = architecture_of(binary);
  }
  return highest ?: DEFAULT_ARCHITECTURE;
}

static hipError_t load(struct fat_binary *binary, struct module **module) {
  struct module **holder = &binary->loaded[current_device()];
  REQUIRE(!binary->unfit[current_device()], hipErrorNoBinaryForGpu);
  if (!*holder) {
    hipError_t status = module_load(UNBOUNDED(binary->wrapper->bundle), true, &binary->managed, holder);
    binary->unfit[current_device()] = status == hipErrorNoBinaryForGpu;
    TRY(status);
    (*holder)->holder = holder;
    (*holder)->architecture = architecture_of(binary);
  }
  *module = *holder;
  return hipSuccess;
}

/* `unknown` is the error for a host address that stands for no such thing. */
static hipError_t resolve(const void *host, bool is_kernel, hipError_t unknown, struct symbol *resolved) {
  TRY(usable());
  LOCKED(&modules_lock);
  struct symbol *symbol = index_find(&symbols, host);
  struct module *module = NULL;
  REQUIRE(symbol && symbol->is_kernel == is_kernel, unknown);
  if (!symbol->managed) TRY(load(symbol->binary, &module));
  if (module && symbol->serial != module->serial) {
    hipError_t status = is_kernel ? module_function(module, symbol->name, &symbol->function)
                                  : module_variable(module, symbol->name, &symbol->address, &symbol->size);
    if (status == hipErrorNotFound && is_kernel) complain("the program has no device code for %s", symbol->name);
    TRY(status == hipErrorNotFound ? unknown : status);
    symbol->serial = module->serial;
  }
  *resolved = *symbol;
  return hipSuccess;
}

hipError_t registry_kernel(const void *host, struct function **function) {
  struct symbol symbol;
  hipError_t status = resolve(host, true, hipErrorInvalidDeviceFunction, &symbol);
  if (status != hipSuccess) return function_find((hipFunction_t)host, function) == hipSuccess ? hipSuccess : status;
  *function = symbol.function;
  return hipSuccess;
}

hipError_t registry_variable(const void *host, void **address, size_t *size) {
  struct symbol symbol;
  TRY(resolve(host, false, hipErrorInvalidSymbol, &symbol));
  *address = symbol.managed ? symbol.managed->storage : symbol.address;
  *size = symbol.managed ? symbol.managed->size : symbol.size;
  return hipSuccess;
}

hipError_t api_GetSymbolAddress(void **address, const void *symbol) {
  REQUIRE_VALID(address);
  return registry_variable(symbol, address, &(size_t){0});
}

hipError_t api_GetSymbolSize(size_t *size, const void *symbol) {
  REQUIRE_VALID(size);
  return registry_variable(symbol, &(void *){0}, size);
}

EXPORT struct fat_binary *__hipRegisterFatBinary(const struct wrapper *wrapper) {
  struct fat_binary *binary = NEW(struct fat_binary, wrapper);
  LOCKED(&modules_lock);
  TAILQ_INSERT_TAIL(&binaries, binary, link);
  return binary;
}

/* An inline kernel or variable may be registered by several files. The first one counts. */
static void add(struct symbol value) {
  struct symbol *symbol = duplicate(&value, sizeof value);
  LOCKED(&modules_lock);
  SLIST_INSERT_HEAD(&symbol->binary->symbols, symbol, link);
  index_add(&symbols, symbol);
}

/* Compilers pass more arguments to these two, which tell nothing that the code object does not. */
EXPORT void __hipRegisterFunction(struct fat_binary *binary, void *kernel, const char *name) {
  add((struct symbol){kernel, binary, name, .is_kernel = true});
}

EXPORT void __hipRegisterVar(struct fat_binary *binary, void *shadow, const char *name) { add((struct symbol){shadow, binary, name}); }

/* The program may touch the variable before any API call. Without a device it stays on the host. */
EXPORT void __hipRegisterManagedVar(struct fat_binary *binary, void **pointer, void *initial_value, const char *name, size_t size,
                                    unsigned alignment) {
  enter();
  LOCKED(&modules_lock);
  struct managed *managed = NEW(struct managed, duplicate(name, strlen(name) + 1), initial_value, size);
  const struct symbol *earlier = index_find(&symbols, pointer);
  if (earlier && earlier->managed) managed->storage = earlier->managed->storage;
  else if (managed_allocate(managed, alignment ?: 1) == hipSuccess) memcpy(managed->storage, initial_value, size);
  managed->block = NULL; /* It is never freed, since destructors may still use it. */
  SLIST_INSERT_HEAD(&binary->managed, managed, link);
  *pointer = managed->storage;
  /* Host code names the variable by its storage, or by the pointer to that. */
  add((struct symbol){pointer, binary, name, .managed = managed});
  add((struct symbol){managed->storage, binary, name, .managed = managed});
}

/* At exit everything stays, since destructors may still use it, and freeing it would only take time. */
EXPORT void __hipUnregisterFatBinary(struct fat_binary *binary) {
  if (finish_if_exiting()) return;
  struct symbol *each;
  SLIST_FOREACH(each, &binary->symbols, link) references_forget(each->host);
  for (int device = 0; device < MAX_DEVICES; device++) {
    if (!binary->loaded[device]) continue;
    ON_DEVICE(device);
    device_wait();
    module_unload(binary->loaded[device]);
  }
  LOCKED(&modules_lock);
  TAILQ_REMOVE(&binaries, binary, link);
  for (struct symbol *symbol; (symbol = SLIST_FIRST(&binary->symbols)); free(symbol)) {
    SLIST_REMOVE_HEAD(&binary->symbols, link);
    index_remove(&symbols, symbol);
  }
  managed_free(&binary->managed);
  free(binary);
}
