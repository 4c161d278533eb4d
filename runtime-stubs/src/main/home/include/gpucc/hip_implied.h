/* The standard headers that come with ROCm's hip_runtime.h. The compiler asks for those that a program needs. */
#ifdef __GPUCC_IMPLIED_algorithm
#include <algorithm>
#endif
#ifdef __GPUCC_IMPLIED_array
#include <array>
#endif
#ifdef __GPUCC_IMPLIED_chrono
#include <chrono>
#endif
#ifdef __GPUCC_IMPLIED_complex
#include <complex>
#endif
#ifdef __GPUCC_IMPLIED_memory
#include <memory>
#endif
#ifdef __GPUCC_IMPLIED_thread
#include <thread>
#endif
