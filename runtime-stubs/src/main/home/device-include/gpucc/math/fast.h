// CUDA's fast forms: the hardware's instructions, with no care for denormals or large arguments.
#pragma once

inline float __exp2f(float x) { return __builtin_amdgcn_exp2f(x); }
inline float __expf(float x) { return __builtin_amdgcn_exp2f(x * 1.44269504f); }
inline float __exp10f(float x) { return __builtin_amdgcn_exp2f(x * 3.32192809f); }
inline float __log2f(float x) { return __builtin_amdgcn_logf(x); }
inline float __logf(float x) { return __builtin_amdgcn_logf(x) * 0.693147181f; }
inline float __log10f(float x) { return __builtin_amdgcn_logf(x) * 0.301029996f; }
inline float __powf(float x, float y) { return __builtin_amdgcn_exp2f(y * __builtin_amdgcn_logf(x)); }
inline float __fdividef(float x, float y) { return x * __builtin_amdgcn_rcpf(y); }

namespace __gpucc {
// The instructions take turns, and before gfx9 only up to 256 of them.
inline float turns(float x) {
#ifdef __gfx803__
  return __builtin_amdgcn_fractf(x * 0.159154943f);
#else
  return x * 0.159154943f;
#endif
}
}

inline float __sinf(float x) { return __builtin_amdgcn_sinf(__gpucc::turns(x)); }
inline float __cosf(float x) { return __builtin_amdgcn_cosf(__gpucc::turns(x)); }
inline float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
inline void __sincosf(float x, float *sin, float *cos) { *sin = __sinf(x), *cos = __cosf(x); }

#if defined(__GPUCC_FAST_MATH__) && !defined(__GPUCC_PRECISE_DIVISION__)
inline float fdividef(float x, float y) { return __fdividef(x, y); }
#else
inline float fdividef(float x, float y) { return x / y; }
#endif
