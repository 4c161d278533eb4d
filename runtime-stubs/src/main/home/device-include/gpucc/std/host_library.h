// What libstdc++'s headers expect of its binary, for device code that reads them.
#pragma once

#pragma gpucc on_demand <algorithm> min max std::clamp
#pragma gpucc on_demand <string> std::string
#pragma gpucc on_demand <vector> std::vector
#pragma gpucc on_demand <gpucc/heap.h> std

namespace std {
#define __GPUCC_TRAPS(name, ...) [[noreturn]] inline void __throw_##name(__VA_ARGS__) { __builtin_trap(); }
__GPUCC_TRAPS(bad_alloc)
__GPUCC_TRAPS(bad_array_new_length)
__GPUCC_TRAPS(bad_function_call)
__GPUCC_TRAPS(domain_error, const char *)
__GPUCC_TRAPS(invalid_argument, const char *)
__GPUCC_TRAPS(length_error, const char *)
__GPUCC_TRAPS(logic_error, const char *)
__GPUCC_TRAPS(out_of_range, const char *)
__GPUCC_TRAPS(out_of_range_fmt, const char *, ...)
__GPUCC_TRAPS(overflow_error, const char *)
__GPUCC_TRAPS(runtime_error, const char *)
#undef __GPUCC_TRAPS
}
