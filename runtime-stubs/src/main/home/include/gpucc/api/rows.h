/* Expands the list of functions that __GPUCC_LIST names, with __GPUCC_ROW(name, parameters, arguments)
   for rows of every kind. */
#define __GPUCC_OWN __GPUCC_ROW
#define __GPUCC_ADAPTED(part, name, parameters, arguments) __GPUCC_ROW(name, parameters, arguments)
#define __GPUCC_FORWARDED __GPUCC_ADAPTED
#define __GPUCC_MAPPED __GPUCC_ROW
#include __GPUCC_LIST
#undef __GPUCC_OWN
#undef __GPUCC_ADAPTED
#undef __GPUCC_FORWARDED
#undef __GPUCC_MAPPED
#undef __GPUCC_LIST
