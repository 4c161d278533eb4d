// Trigonometric functions and their inverses.
#pragma once
#include <gpucc/math/fast.h>
#include <gpucc/math/pairs.h>
#include <gpucc/math/high_product.h>

namespace __gpucc {

// (sin(x) / x - 1) / x^2 in x^2, for |x| <= 0.79
inline float sin_polynomial(float x) { return horner(x, -0x1.9a9e28p-13f, 0x1.110bc4p-7f, -0x1.555552p-3f); }
inline double sin_polynomial(double x) {
  return horner(x, -0x1.90c66bd188c4fp-41, 0x1.60eba31b543e4p-33, -0x1.ae63ff49deeccp-26, 0x1.71de3a145077ep-19,
                -0x1.a01a019fea848p-13, 0x1.1111111111023p-7, -0x1.5555555555555p-3);
}

// (cos(x) - 1 + x^2 / 2) / x^4 in x^2, for |x| <= 0.79
inline float cos_polynomial(float x) { return horner(x, 0x1.9bb58ap-16f, -0x1.6c1282p-10f, 0x1.555554p-5f); }
inline double cos_polynomial(double x) {
  return horner(x, -0x1.90657e01a123dp-37, 0x1.1eeb44a1dfdap-29, -0x1.27e4f9f0ff111p-22, 0x1.a01a019f2b415p-16,
                -0x1.6c16c16c1689cp-10, 0x1.5555555555555p-5);
}

// An angle as quadrant * pi/2 + rest, with |rest| about pi/4 at most.
template <class T> struct Angle {
  Pair<T> rest;
  int quadrant;
};

// The 64 bits of 2/pi from a position on; position 64 is the first after the point.
inline unsigned long two_over_pi(unsigned position) {
  static const unsigned long bits[] = {
      0x0000000000000000ul, 0xa2f9836e4e441529ul, 0xfc2757d1f534ddc0ul, 0xdb6295993c439041ul, 0xfe5163abdebbc561ul,
      0xb7246e3a424dd2e0ul, 0x06492eea09d1921cul, 0xfe1deb1cb129a73eul, 0xe88235f52ebb4484ul, 0xe99c7026b45f7e41ul,
      0x3991d639835339f4ul, 0x9c845f8bbdf9283bul, 0x1ff897ffde05980ful, 0xef2f118b5a0a6d1ful, 0x6d367ecf27cb09b7ul,
      0x4f463f669e5fea2dul, 0x7527bac7ebe5f17bul, 0x3d0739f78a5292eaul, 0x6bfb5fb11f8d5d08ul, 0x56033046fc7b6babul};
  return bits[position / 64] << position % 64 | bits[position / 64 + 1] >> 1 >> (63 - position % 64);
}

// Payne and Hanek's reduction, for finite x >= 2^15: only 192 bits of 2/pi matter to x * 2/pi mod 4.
inline Angle<double> reduce_huge(double x) {
  unsigned long bits = __builtin_bit_cast(unsigned long, x), m = (bits << 12 >> 12) | 1ul << 52;
  unsigned position = (unsigned)(bits >> 52) - 1075 + 62;
  unsigned long middle = two_over_pi(position + 64), low = m * middle + high_product(m, two_over_pi(position + 128));
  unsigned long high = m * two_over_pi(position) + high_product(m, middle) + (low < m * middle);
  int quadrant = (high + (1ul << 61)) >> 62;
  high = high << 2 | low >> 62;
  Pair<double> turn = sum<double>(exact_sum((int)(high >> 32) * 0x1p-32, (unsigned)high * 0x1p-64),
                                  exact_sum((unsigned)(low >> 30) * 0x1p-96, (unsigned)(low << 2) * 0x1p-128));
  return {product(turn, half_pi<double>()), quadrant};
}

// For x >= 0. Infinity and NaN give NaN. Only a precise rest has a low part.
template <bool Precise, class T> Angle<T> reduce(T x) {
  if (x >= pick<T>(0x1p15f, 0x1p30) && finite(x)) {
    Angle<double> angle = reduce_huge(x);
    T head = (T)angle.rest.hi;
    if (!Precise) return {{(T)rounded(angle.rest), -T(0)}, angle.quadrant};
    return {{head, (T)((angle.rest.hi - head) + angle.rest.lo)}, angle.quadrant};
  }
  T n = rint(x * T(0.6366197723675814)), first = fma(n, -half_pi<T>().hi, x), second = fma(n, -half_pi<T>().lo, first);
  const T last_of_half_pi = pick<T>(-0x1.ee59dap-50f, -0x1.f1976b7ed8fbcp-110);
  if (!Precise) return {{fma(-n, last_of_half_pi, second), -T(0)}, (int)n};
  T tail = fma(-n, last_of_half_pi, fma(n, -half_pi<T>().lo, first - second));
  return {ordered_sum(second, tail), (int)n};
}

// The same for an angle of x * pi.
template <class T> Angle<T> reduce_half_turns(T x) {
  T within = x - 2 * floor(x / 2), n = rint(2 * within);
  return {product(half_pi<T>(), 2 * within - n), (int)n};
}

template <class T> T sine(Pair<T> r) {
  T z = r.hi * r.hi;
  return r.hi + fma(r.hi * z, sin_polynomial(z), r.lo);
}
template <class T> T cosine(Pair<T> r) {
  T z = r.hi * r.hi;
  return fma(z, fma(z, cos_polynomial(z), T(-0.5)), T(1));
}

template <class T> T sine_of(Angle<T> angle, int more_quadrants) {
  int quadrant = angle.quadrant + more_quadrants;
  T s = sine(angle.rest), c = cosine(angle.rest), value = quadrant & 1 ? c : s; // Lanes rarely agree on one.
  return quadrant & 2 ? -value : value;
}

template <class T> T odd(T x, T value) { return negative(x) ? -value : value; }
template <class T> T sin(T x) { return odd(x, sine_of(reduce<false>(fabs(x)), 0)); }
template <class T> T cos(T x) { return sine_of(reduce<false>(fabs(x)), 1); }
template <class T> T sinpi(T x) { return odd(x, sine_of(reduce_half_turns(fabs(x)), 0) + T(0)); }
template <class T> T cospi(T x) { return sine_of(reduce_half_turns(fabs(x)), 1) + T(0); }

template <class T> void sincos(T x, T *sin, T *cos) {
  Angle<T> angle = reduce<false>(fabs(x));
  *sin = odd(x, sine_of(angle, 0));
  *cos = sine_of(angle, 1);
}

inline float tan(float x) {
  Angle<float> angle = reduce<false>(fabs(x));
  float s = sine(angle.rest), c = cosine(angle.rest);
  bool flipped = angle.quadrant & 1;
  return odd(x, (flipped ? -c : s) * reciprocal(flipped ? s : c));
}

inline double tan(double x) {
  Angle<double> angle = reduce<true>(fabs(x));
  Pair<double> r = angle.rest, z = product(r, r), c = ordered_sum(1.0, -0.5 * z.hi);
  Pair<double> s = ordered_sum(r.hi, fma(r.hi * z.hi, sin_polynomial(z.hi), r.lo * c.hi));
  c = ordered_sum(c.hi, fma(z.hi * z.hi, cos_polynomial(z.hi), fma(-0.5, z.lo, c.lo)));
  bool flipped = angle.quadrant & 1;
  return odd(x, rounded(quotient(flipped ? negated(c) : s, flipped ? s : c)));
}

// (atan(x) / x - 1) / x^2 in x^2, for |x| <= 1
inline float atan_polynomial(float x) {
  return horner(x, -0x1.3d9a7ap-9f, 0x1.bf3d9p-7f, -0x1.27ab6p-5f, 0x1.00bb5cp-4f, -0x1.62e566p-4f, 0x1.c4026p-4f,
                -0x1.246d7ep-3f, 0x1.999838p-3f, -0x1.555554p-2f);
}
inline double atan_polynomial(double x) {
  return horner(x, -0x1.8b4d9645774c1p-17, 0x1.1dca5b302f6c5p-13, -0x1.8884448981f98p-11, 0x1.5670bc38c2cc3p-9,
                -0x1.ad6d8c9f5089fp-8, 0x1.a0c3bd577e0bdp-7, -0x1.4ad7271debd4fp-6, 0x1.c2f818b7530e4p-6,
                -0x1.143967a2edaddp-5, 0x1.3d199f9d75bb1p-5, -0x1.60db0e13036e9p-5, 0x1.8544a62f6fbe4p-5,
                -0x1.aeff2c2b6e1dcp-5, 0x1.e1dbbb8658f4fp-5, -0x1.1110b9b16184ap-4, 0x1.3b13aa464c468p-4,
                -0x1.745d16e54a55p-4, 0x1.c71c71c3cfb5fp-4, -0x1.249249248a387p-3, 0x1.999999999987ep-3,
                -0x1.5555555555555p-2);
}

// (asin(x) / x - 1) / x^2 in x^2, for |x| <= 0.5
inline float asin_polynomial(float x) {
  return horner(x, 0x1.39321ap-5f, 0x1.b1d8e6p-6f, 0x1.70bffp-5f, 0x1.332684p-4f, 0x1.55555ep-3f);
}
inline double asin_polynomial(double x) {
  return horner(x, 0x1.da43d6d063278p-6, -0x1.f01477dd43f55p-7, 0x1.203bdbe9a43f2p-6, 0x1.60d7477e00755p-8,
                0x1.52d9116d4310fp-7, 0x1.780dc5a9d84bfp-7, 0x1.c9d1b64da3521p-7, 0x1.1c4d1ccd77554p-6,
                0x1.6e8bb2f52b683p-6, 0x1.f1c71c151278p-6, 0x1.6db6db6e433f6p-5, 0x1.3333333332ddp-4,
                0x1.5555555555556p-3);
}

// quadrants * pi/2 + angle
template <class T> T turned(T quadrants, T angle) {
  return fma(quadrants, half_pi<T>().hi, fma(quadrants, half_pi<T>().lo, angle));
}

template <class T> T atan_of_fraction(T t) { return fma(t * (t * t), atan_polynomial(t * t), t); }

template <class T> T atan(T x) {
  T size = fabs(x), angle = atan_of_fraction(size > 1 ? reciprocal(fmin(size, T(0x1p100))) : size);
  return copysign(size > 1 ? turned(T(1), -angle) : angle, x);
}

template <class T> T atan2(T y, T x) {
  bool steep = fabs(y) > fabs(x);
  T small = steep ? fabs(x) : fabs(y), large = steep ? fabs(y) : fabs(x);
  T angle = small != large ? atan_of_fraction(small / large) : small == 0 ? small : half_pi<T>().hi / 2;
  return copysign(turned(steep ? T(1) : negative(x) ? T(2) : T(0), steep != negative(x) ? -angle : angle), y);
}

inline float rsqrt_of_normal(float x) { return __builtin_amdgcn_rsqf(x); }
inline double rsqrt_of_normal(double x) { return rsqrt(x); }

// asin(|x|) when |x| <= 1/2, else acos(|x|) / 2
template <class T> Pair<T> small_arc(T x) {
  bool near_one = fabs(x) > T(0.5);
  T z = near_one ? fma(fabs(x), T(-0.5), T(0.5)) : x * x, inverse = rsqrt_of_normal(z), root = z * inverse;
  T lost = fma(-root, root, z) * (inverse / 2), s = near_one ? (z == 0 ? z : root) : fabs(x);
  return {s, fma(s * z, asin_polynomial(z), near_one && z != 0 ? lost : T(0))};
}

template <class T> T asin(T x) {
  Pair<T> arc = small_arc(x);
  T far = fma(T(-2), arc.hi, half_pi<T>().hi) + fma(T(-2), arc.lo, half_pi<T>().lo);
  return copysign(fabs(x) > T(0.5) ? far : rounded(arc), x);
}

template <class T> T acos(T x) {
  T arc = copysign(rounded(small_arc(x)), x);
  bool near_one = fabs(x) > T(0.5);
  return turned(near_one ? (x < 0 ? T(2) : T(0)) : T(1), arc * (near_one ? T(2) : T(-1)));
}

}

__GPUCC_WITH_FAST(sin) __GPUCC_WITH_FAST(cos) __GPUCC_WITH_FAST(tan)
__GPUCC_UNARY(asin) __GPUCC_UNARY(acos) __GPUCC_UNARY(atan)
__GPUCC_EXTRA(sinpi) __GPUCC_EXTRA(cospi)
__GPUCC_BINARY(atan2)

#define __GPUCC_SINE_AND_COSINE(T, f) \
  inline void sincos##f(T x, T *s, T *c) { __gpucc::sincos(x, s, c); } \
  inline void sincospi##f(T x, T *s, T *c) { *s = __gpucc::sinpi(x), *c = __gpucc::cospi(x); }
__GPUCC_FOR_EACH_FORM(__GPUCC_SINE_AND_COSINE)
