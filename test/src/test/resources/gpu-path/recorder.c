/* A stand-in for libamdhip64 with one GPU, which prints the calls that register and launch. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
  const void *host;
  const char *name;
} symbols[16];
static int count;
static void *handle;

static const char *name_of(const void *host) {
  for (int i = 0; i < count; i++) {
    if (symbols[i].host == host) return symbols[i].name;
  }
  return "(not registered)";
}

static void remember(void **module, const void *host, const char *name) {
  if (module != &handle) abort();
  symbols[count].host = host;
  symbols[count++].name = name;
}

void **__hipRegisterFatBinary(const struct { unsigned magic, version; const char *bundle; } *wrapper) {
  printf("fat binary %x %u %.24s, aligned %d\n", wrapper->magic, wrapper->version, wrapper->bundle,
         (size_t)wrapper->bundle % 4096 == 0);
  return &handle;
}

void __hipRegisterFunction(void **module, const void *host, char *name, char *same, int limit, void *a, void *b, void *c,
                           void *d, void *e) {
  remember(module, host, name);
  printf("register function %s %s %d %p %p %p %p %p\n", name, same, limit, a, b, c, d, e);
}

void __hipRegisterVar(void **module, void *host, char *name, char *same, int external, size_t size, int constant, int global) {
  remember(module, host, name);
  printf("register variable %s %s %d %zu %d %d\n", name, same, external, size, constant, global);
}

void __hipRegisterManagedVar(void **module, void **pointer, double *initial, char *name, size_t size, unsigned alignment) {
  remember(module, pointer, name);
  *pointer = initial;
  printf("register managed %s %g %zu %u\n", name, *initial, size, alignment);
}

void __hipUnregisterFatBinary(void **module) { printf("unregister %d\n", module == &handle); }

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared, hipStream_t stream) {
  const unsigned long *first = arguments[0];
  printf("launch %s %u %u %u, %u %u %u, %zu %p: %lx %lx\n", name_of(kernel), grid.x, grid.y, grid.z, block.x, block.y,
         block.z, shared, (void *)stream, first[0], first[1]);
  return hipSuccess;
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind) {
  printf("copy to %s %zu %zu %d\n", name_of(symbol), size, offset, kind);
  return hipSuccess;
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
  printf("copy from %s %zu %zu %d\n", name_of(symbol), size, offset, kind);
  return hipSuccess;
}

hipError_t hipGetLastError(void) { return hipSuccess; }

hipError_t hipGetDeviceCount(int *devices) {
  *devices = 1;
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  strcpy(properties->gcnArchName, getenv("RECORDER_GPU"));
  return hipSuccess;
}

static struct configuration {
  dim3 grid, block;
  size_t shared;
  hipStream_t stream;
} pushed;

int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
  pushed = (struct configuration){grid, block, shared, stream};
  return hipSuccess;
}

int __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, hipStream_t *stream) {
  *grid = pushed.grid, *block = pushed.block, *shared = pushed.shared, *stream = pushed.stream;
  return hipSuccess;
}
