// Intrinsics on the four bytes or two halves of a word, and the three-way minima and maxima.
#pragma once

namespace __gpucc {

enum class Packed {
  add,
  subtract,
  add_clamped,
  subtract_clamped,
  distance,
  average,
  half_sum,
  minimum,
  maximum,
  eq,
  ne,
  lt,
  le,
  gt,
  ge
};

inline int apply(Packed operation, int a, int b, int low, int high) {
  switch (operation) {
    case Packed::add: return a + b;
    case Packed::subtract: return a - b;
    case Packed::add_clamped: return min(max(a + b, low), high);
    case Packed::subtract_clamped: return min(max(a - b, low), high);
    case Packed::distance: return max(a, b) - min(a, b);
    case Packed::average: return (a + b + (a + b >= 0)) >> 1;
    case Packed::half_sum: return (a + b) >> 1;
    case Packed::minimum: return min(a, b);
    case Packed::maximum: return max(a, b);
    case Packed::eq: return -(a == b);
    case Packed::ne: return -(a != b);
    case Packed::lt: return -(a < b);
    case Packed::le: return -(a <= b);
    case Packed::gt: return -(a > b);
    default: return -(a >= b);
  }
}

template <int Count, bool Signed> __forceinline__ unsigned packed(Packed operation, unsigned a, unsigned b) {
  const int bits = 32 / Count, ones = (1 << bits) - 1, low = Signed ? -(1 << (bits - 1)) : 0;
  unsigned result = 0;
#pragma unroll
  for (int shift = 0; shift < 32; shift += bits) {
    int x = (((a >> shift) - low) & ones) + low, y = (((b >> shift) - low) & ones) + low;
    result |= (unsigned)(apply(operation, x, y, low, low + ones) & ones) << shift;
  }
  return result;
}

inline unsigned sum2(unsigned x) { return (x & 0xffff) + (x >> 16); }
inline unsigned sum4(unsigned x) { return sum2((x & 0x00ff00ff) + (x >> 8 & 0x00ff00ff)); }

}

#define __GPUCC_WIDTHS(name, parameters, halves, bytes) \
  inline unsigned __v##name##2 parameters { return halves; } \
  inline unsigned __v##name##4 parameters { return bytes; }
#define __GPUCC_PACKED(name, Signed, operation)                                       \
  __GPUCC_WIDTHS(name, (unsigned a, unsigned b), (__gpucc::packed<2, Signed>(__gpucc::Packed::operation, a, b)), \
                 (__gpucc::packed<4, Signed>(__gpucc::Packed::operation, a, b)))
#define __GPUCC_PACKED_PAIR(name, operation) __GPUCC_PACKED(name##s, true, operation) __GPUCC_PACKED(name##u, false, operation)
#define __GPUCC_PACKED_COMPARE(name, Signed, operation) \
  __GPUCC_PACKED(cmp##name, Signed, operation)          \
  __GPUCC_WIDTHS(set##name, (unsigned a, unsigned b), __vcmp##name##2(a, b) & 0x10001, __vcmp##name##4(a, b) & 0x1010101)
#define __GPUCC_PACKED_ORDER(name) __GPUCC_PACKED_COMPARE(name##s, true, name) __GPUCC_PACKED_COMPARE(name##u, false, name)

__GPUCC_PACKED(add, false, add)
__GPUCC_PACKED(sub, false, subtract)
__GPUCC_PACKED(addss, true, add_clamped)
__GPUCC_PACKED(addus, false, add_clamped)
__GPUCC_PACKED(subss, true, subtract_clamped)
__GPUCC_PACKED(subus, false, subtract_clamped)
__GPUCC_PACKED(haddu, false, half_sum)
__GPUCC_PACKED_PAIR(absdiff, distance)
__GPUCC_PACKED_PAIR(avg, average)
__GPUCC_PACKED_PAIR(min, minimum)
__GPUCC_PACKED_PAIR(max, maximum)
__GPUCC_PACKED_COMPARE(eq, false, eq)
__GPUCC_PACKED_COMPARE(ne, false, ne)
__GPUCC_PACKED_ORDER(lt)
__GPUCC_PACKED_ORDER(le)
__GPUCC_PACKED_ORDER(gt)
__GPUCC_PACKED_ORDER(ge)
__GPUCC_WIDTHS(neg, (unsigned a), __vsub2(0, a), __vsub4(0, a))
__GPUCC_WIDTHS(negss, (unsigned a), __vsubss2(0, a), __vsubss4(0, a))
__GPUCC_WIDTHS(abs, (unsigned a), __vabsdiffs2(a, 0), __vabsdiffs4(a, 0))
__GPUCC_WIDTHS(absss, (unsigned a), __vmaxs2(a, __vnegss2(a)), __vmaxs4(a, __vnegss4(a)))
__GPUCC_WIDTHS(sads, (unsigned a, unsigned b), __gpucc::sum2(__vabsdiffs2(a, b)), __gpucc::sum4(__vabsdiffs4(a, b)))
__GPUCC_WIDTHS(sadu, (unsigned a, unsigned b), __gpucc::sum2(__vabsdiffu2(a, b)), __gpucc::sum4(__vabsdiffu4(a, b)))

#define __GPUCC_THREE_WAY(which, type, T, pick, sum)                              \
  inline T __vi##which##3_##type(T a, T b, T c) { return pick(pick(a, b), c); }   \
  inline T __viadd##which##_##type(T a, T b, T c) { return pick((T)(sum), c); }
#define __GPUCC_RELU(which, type, T, pick, greater)                                                        \
  inline T __vi##which##_##type##_relu(T a, T b) { return greater(pick(a, b), 0); }                        \
  inline T __vi##which##3_##type##_relu(T a, T b, T c) { return greater(__vi##which##3_##type(a, b, c), 0); } \
  inline T __viadd##which##_##type##_relu(T a, T b, T c) { return greater(__viadd##which##_##type(a, b, c), 0); }
#define __GPUCC_WHICH_WORD(which, type, T) \
  inline T __vib##which##_##type(T a, T b, bool *first) { T r = which(a, b); *first = r == a; return r; }
#define __GPUCC_WHICH_HALVES(which, sign)                                                          \
  inline unsigned __vib##which##_##sign##16x2(unsigned a, unsigned b, bool *high, bool *low) {     \
    unsigned r = __v##which##sign##2(a, b);                                                        \
    *high = (r ^ a) >> 16 == 0;                                                                    \
    *low = (r ^ a) << 16 == 0;                                                                     \
    return r;                                                                                      \
  }
#define __GPUCC_EXTREMES(which)                                                   \
  __GPUCC_THREE_WAY(which, s32, int, which, (unsigned)a + b)                      \
  __GPUCC_THREE_WAY(which, u32, unsigned, which, a + b)                           \
  __GPUCC_THREE_WAY(which, s16x2, unsigned, __v##which##s2, __vadd2(a, b))        \
  __GPUCC_THREE_WAY(which, u16x2, unsigned, __v##which##u2, __vadd2(a, b))        \
  __GPUCC_RELU(which, s32, int, which, max)                                       \
  __GPUCC_RELU(which, s16x2, unsigned, __v##which##s2, __vmaxs2)                  \
  __GPUCC_WHICH_WORD(which, s32, int)                                             \
  __GPUCC_WHICH_WORD(which, u32, unsigned)                                        \
  __GPUCC_WHICH_HALVES(which, s)                                                  \
  __GPUCC_WHICH_HALVES(which, u)
__GPUCC_EXTREMES(min)
__GPUCC_EXTREMES(max)
