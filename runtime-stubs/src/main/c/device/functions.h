/* Every function of a device: FUNCTION(part, symbol, (parameters), (arguments)). */
#undef __GPUCC_DEFAULT
#define __GPUCC_DEFAULT(value)
#define __GPUCC_OWN(name, parameters, arguments)
#define __GPUCC_ADAPTED(part, name, parameters, arguments) FUNCTION(part, hip##name, parameters, arguments)
#define __GPUCC_FORWARDED __GPUCC_ADAPTED
#ifdef ONLY_IN_JAVA
#define __GPUCC_MAPPED __GPUCC_OWN
#else
#define __GPUCC_MAPPED(name, parameters, arguments) FUNCTION(, hip##name, parameters, arguments)
#endif
#include <gpucc/api/functions.def>
#include <gpucc/api/hip_functions.def>
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED
#undef __GPUCC_MAPPED
