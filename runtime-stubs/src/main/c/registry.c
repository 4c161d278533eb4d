/* What the program's constructors register. It is held back until the first API call, so that a
   program that only prints its usage never starts ROCm or a JVM. */
#include "runtime.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct symbol {
  enum { KERNEL, VARIABLE, MANAGED } kind;
  void *host, *initial_value;
  const char *name;
  size_t size;
  int is_extern, is_constant;
  unsigned alignment;
  struct symbol *next;
};

struct module {
  const void *wrapper;
  enum { PENDING, LOADED, UNFIT } state;
  void **handle; /* the backend's */
  struct symbol *symbols, **unsent, **end;
  bool has_heap;                   /* also the host's stand-in for the heap's device variable */
  unsigned long long heap_devices; /* one bit for each device on which that variable is set */
  struct module *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct module *modules;
static atomic_bool pending, any_special;

static void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) abort();
  return memory;
}

static void send_symbol(void **handle, const struct symbol *s) {
  if (s->kind == KERNEL) {
    backend.__hipRegisterFunction(handle, s->host, s->name, s->name, -1, NULL, NULL, NULL, NULL, NULL);
  } else if (s->kind == VARIABLE) {
    backend.__hipRegisterVar(handle, s->host, s->name, s->name, s->is_extern, s->size, s->is_constant, 0);
  } else {
    backend.__hipRegisterManagedVar(handle, s->host, s->initial_value, s->name, s->size, s->alignment);
  }
}

static void send_module(struct module *module) {
  if (module->state == PENDING) {
    module->state = backend_runs_any_target() || bundle_fits_a_device(module->wrapper) ? LOADED : UNFIT;
    if (module->state == LOADED) {
      module->handle = backend.__hipRegisterFatBinary(module->wrapper);
      module->has_heap = bundle_mentions(module->wrapper, HEAP_SYMBOL);
    }
    if (module->has_heap) {
      struct symbol heap = {.kind = VARIABLE, .host = &module->has_heap, .name = HEAP_SYMBOL, .size = 16};
      send_symbol(module->handle, &heap);
    }
    if (module->has_heap || module->state == UNFIT) any_special = true;
  }
  for (; module->state == LOADED && *module->unsent; module->unsent = &(*module->unsent)->next) {
    send_symbol(module->handle, *module->unsent);
  }
}

hipError_t ready(void) {
  hipError_t status = backend_open();
  if (status != hipSuccess || !pending) return status;
  pthread_mutex_lock(&lock);
  for (struct module *module = modules; module; module = module->next) send_module(module);
  pending = false;
  pthread_mutex_unlock(&lock);
  return hipSuccess;
}

static bool holds(const struct module *module, const void *kernel) {
  for (const struct symbol *symbol = module->symbols; symbol; symbol = symbol->next) {
    if (symbol->host == kernel) return true;
  }
  return false;
}

hipError_t prepare_kernel(const void *kernel) {
  if (!any_special) return hipSuccess;
  hipError_t status = hipSuccess;
  pthread_mutex_lock(&lock);
  for (struct module *module = modules; module && status == hipSuccess; module = module->next) {
    if (module->state == UNFIT && holds(module, kernel)) status = hipErrorNoBinaryForGpu;
    if (module->has_heap && holds(module, kernel)) status = heap_attach(&module->has_heap, &module->heap_devices);
  }
  pthread_mutex_unlock(&lock);
  return status;
}

void forget_attached_heaps(void) {
  pthread_mutex_lock(&lock);
  for (struct module *module = modules; module; module = module->next) module->heap_devices = 0;
  pthread_mutex_unlock(&lock);
}

static struct module **link_to(const struct module *module) {
  struct module **link = &modules;
  while (*link != module) link = &(*link)->next;
  return link;
}

EXPORT void *__hipRegisterFatBinary(const void *wrapper) {
  struct module *module = allocate(sizeof *module);
  module->wrapper = wrapper;
  module->unsent = module->end = &module->symbols;
  pthread_mutex_lock(&lock);
  *link_to(NULL) = module;
  pending = true;
  pthread_mutex_unlock(&lock);
  return module;
}

static void add(struct module *module, struct symbol symbol) {
  struct symbol *copy = allocate(sizeof *copy);
  *copy = symbol;
  pthread_mutex_lock(&lock);
  *module->end = copy;
  module->end = &copy->next;
  pending = true;
  pthread_mutex_unlock(&lock);
}

/* Compilers pass seven more arguments, which carry nothing. */
EXPORT void __hipRegisterFunction(struct module *module, void *kernel, const char *name) {
  add(module, (struct symbol){.kind = KERNEL, .host = kernel, .name = name});
}

EXPORT void __hipRegisterVar(struct module *module, void *shadow, const char *name, const char *same_name,
                             int is_extern, size_t size, int is_constant) {
  (void)same_name;
  add(module, (struct symbol){.kind = VARIABLE, .host = shadow, .name = name, .size = size,
                              .is_extern = is_extern, .is_constant = is_constant});
}

EXPORT void __hipRegisterManagedVar(struct module *module, void **pointer, void *initial_value, const char *name,
                                    size_t size, unsigned alignment) {
  add(module, (struct symbol){.kind = MANAGED, .host = pointer, .initial_value = initial_value, .name = name,
                              .size = size, .alignment = alignment});
  /* The program may touch the variable before any API call. Without a device it stays on the host. */
  if (ready() != hipSuccess || module->state == UNFIT) *pointer = initial_value;
}

EXPORT void __hipUnregisterFatBinary(struct module *module) {
  pthread_mutex_lock(&lock);
  *link_to(module) = module->next;
  pthread_mutex_unlock(&lock);
  if (module->state == LOADED) backend.__hipUnregisterFatBinary(module->handle);
  for (struct symbol *symbol = module->symbols, *next; symbol; symbol = next) {
    next = symbol->next;
    free(symbol);
  }
  free(module);
}
