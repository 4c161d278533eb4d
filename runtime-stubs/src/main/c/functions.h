/* Every function of a backend: FUNCTION(result, symbol, (parameters), (arguments)). */

#undef __GPUCC_DEFAULT
#define __GPUCC_DEFAULT(value)
#define __GPUCC_FORWARDED(name, parameters, arguments) FUNCTION(hipError_t, hip##name, parameters, arguments)
#define __GPUCC_ADAPTED __GPUCC_FORWARDED
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_FORWARDED
#undef __GPUCC_ADAPTED

FUNCTION(void **, __hipRegisterFatBinary, (const void *wrapper), (wrapper))
FUNCTION(void, __hipRegisterFunction,
         (void **module, const void *kernel, const char *name, const char *sameName, unsigned limit, void *thread,
          void *block, void *blockSize, void *gridSize, void *waveSize),
         (module, kernel, name, sameName, limit, thread, block, blockSize, gridSize, waveSize))
FUNCTION(void, __hipRegisterVar,
         (void **module, void *shadow, const char *name, const char *sameName, int isExtern, size_t size,
          int isConstant, int isGlobal),
         (module, shadow, name, sameName, isExtern, size, isConstant, isGlobal))
FUNCTION(void, __hipRegisterManagedVar,
         (void **module, void **pointer, void *initialValue, const char *name, size_t size, unsigned alignment),
         (module, pointer, initialValue, name, size, alignment))
FUNCTION(void, __hipUnregisterFatBinary, (void **module), (module))
