/* Undoes begin.h. */
#undef __GPUCC_DECLARES_HIP
#undef __GPUCC_DECLARES_DRIVER
#undef __GPUCC_API
#undef __GPUCC_MAKE
#undef __GPUCC_PROPERTIES
#undef __GPUCC_PICK
#undef __GPUCC_IN_HIP
#undef __GPUCC_NOT_IN_HIP
#undef __GPUCC_TYPE
#undef __GPUCC_ADDRESS
#undef __GPUCC_VALUE
