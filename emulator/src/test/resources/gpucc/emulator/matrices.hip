// Dependent matrix instructions, between which clang has to leave wait states.
#define DEVICE __attribute__((device, always_inline)) inline
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));

template <class T, class U> DEVICE T first(U from) {
  T to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// The scheduler must not hide the wait states behind other work.
#define THEN __builtin_amdgcn_sched_barrier(0);

// The result becomes the next C, then a factor, is stored, and is changed by the ALU.
#define MFMA(name, A, C) { \
    A a = *(volatile A *)at; C c = *(volatile C *)at; THEN \
    c = __builtin_amdgcn_mfma_##name(a, a, c, 0, 0, 0); THEN \
    c = __builtin_amdgcn_mfma_##name(a, a, c, 0, 0, 0); THEN \
    C d = __builtin_amdgcn_mfma_##name(first<A>(c), a, c, 0, 0, 0); THEN \
    *(volatile C *)at = d; THEN \
    d = __builtin_amdgcn_mfma_##name(a, a, d, 0, 0, 0); THEN \
    d = __builtin_amdgcn_mfma_##name(a, a, d + d, 0, 0, 0); THEN \
    *(volatile C *)at = d; THEN }

using Half4 = Vector<_Float16, 4>;
using Float4 = Vector<float, 4>;
using Float16 = Vector<float, 16>;
using Double4 = Vector<double, 4>;
using Half8 = Vector<_Float16, 8>;
using Float2 = Vector<float, 2>;

extern "C" __attribute__((global)) void exchange(char *at) {
  MFMA(f32_4x4x4f16, Half4, Float4)
  MFMA(f32_16x16x16f16, Half4, Float4)
  MFMA(f32_32x32x8f16, Half4, Float16)
  MFMA(f32_4x4x1f32, float, Float4)
  MFMA(f32_16x16x4f32, float, Float4)
  MFMA(f32_32x32x2f32, float, Float16)
#ifndef __gfx908__
  MFMA(f64_4x4x4f64, double, double)
  MFMA(f64_16x16x4f64, double, Double4)
#endif
#ifdef __gfx942__
  MFMA(f32_16x16x8_xf32, Float2, Float4)
#endif
#ifdef __gfx950__
  MFMA(f32_16x16x32_f16, Half8, Float4)
  MFMA(f32_32x32x16_f16, Half8, Float16)
#endif
}
