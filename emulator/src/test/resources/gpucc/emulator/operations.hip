// Operations whose results C++ defines. The host runs them as the reference; on the device each
// runs once with per-lane operands and once with uniform ones, which selects scalar instructions.
typedef unsigned long long u64;
typedef long long i64;
typedef unsigned u32;
typedef unsigned short u16;
typedef unsigned char u8;
typedef signed char i8;
typedef _Float16 half;
typedef half half2 __attribute__((ext_vector_type(2)));
typedef short short2 __attribute__((ext_vector_type(2)));
typedef u16 ushort2 __attribute__((ext_vector_type(2)));
typedef float float2 __attribute__((ext_vector_type(2)));
typedef u8 uchar4 __attribute__((ext_vector_type(4)));

#ifdef __HIP__
#define BOTH __attribute__((device))
#else
#define BOTH
#endif
#define INLINE BOTH inline __attribute__((always_inline))

template <class T> INLINE T as(u64 bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}
template <class T> INLINE u64 raw(T value) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}
// Which NaN an operation gives is not defined.
template <class T> INLINE u64 bitsOf(T value) { return value != value ? 1 : raw(value); }
INLINE u64 bitsOf(half2 v) { return bitsOf(v.x) | bitsOf(v.y) << 16; }
INLINE u64 bitsOf(float2 v) { return bitsOf(v.x) | bitsOf(v.y) << 32; }
INLINE u64 bitsOf(short2 v) { return raw(v); }
INLINE u64 bitsOf(ushort2 v) { return raw(v); }
INLINE u64 bitsOf(uchar4 v) { return raw(v); }
template <class T> INLINE T lesser(T a, T b) { return a < b ? a : b; }
template <class T> INLINE T greater(T a, T b) { return a > b ? a : b; }
template <class T> INLINE T limited(T a, T most) { return a > -most && a < most ? a : 0; }
// Which zero is the smaller is not defined, nor what a signalling NaN does.
template <class T> INLINE T plain(T a) { return a == 0 ? 1 : a != a ? T(__builtin_nan("")) : a; }
template <class T> INLINE u32 order(T a, T b) {
  return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a > b) << 4 | (a >= b) << 5 |
         !(a < b || a > b) << 6 | !(a <= b || a > b) << 7;
}

BOTH __attribute__((noinline)) u32 recurse(u32 depth, u32 *seed) {
  u32 local = *seed * 3 + depth;
  return depth == 0 ? local : recurse(depth - 1, &local) ^ local;
}
template <class T, int N> INLINE T pick(u64 seed, u32 store, u32 load) {
  T table[N];
  for (int i = 0; i < N; i++) table[i] = T(seed >> i % 48);
  table[store % N] = T(7);
  return table[load % N];
}

#define EW(name) __builtin_elementwise_##name
#define INTEGER(T, U, S) \
  X(T, T(U(a) + U(b))) X(T, T(U(a) - U(b))) X(T, T(u64(a) * u64(b) + u64(c))) \
  X(T, T(a / T(b | 2) + 0)) X(T, T(a % T((b >> (c & S)) & ~1 | 2))) X(T, T(a / 7)) \
  X(T, T(U(a) << (b & S))) X(T, T(a >> (b & S))) X(T, T(a & ~b | c)) X(T, T(~(a ^ b))) \
  X(T, lesser(a, b)) X(T, greater(greater(a, b), c)) X(T, lesser<T>(greater<T>(a, 3), 90)) \
  X(T, order(a, b)) X(T, float(a)) X(T, double(a))
#define SATURATING(T) X(T, EW(add_sat)(a, b)) X(T, EW(sub_sat)(a, b))
#define REAL(T) \
  X(T, T(a + b)) X(T, T(a - b)) X(T, T(-a * EW(abs)(b))) X(T, T(a / b)) X(T, EW(fma)(a, b, c)) \
  X(T, EW(sqrt)(a)) X(T, EW(floor)(a)) X(T, EW(ceil)(a)) X(T, EW(trunc)(a)) X(T, EW(rint)(a)) \
  X(T, EW(min)(plain(a), plain(b))) X(T, EW(max)(plain(a), plain(b))) X(T, EW(copysign)(a, b)) \
  X(T, order(a, b)) X(T, __builtin_isfpclass(a, 0x198)) X(T, __builtin_isfpclass(a, 0x2a4)) \
  X(T, int(limited<T>(a, 60000))) X(T, i64(limited<double>(a, 9e18))) \
  X(T, u32(EW(abs)(limited<double>(a, 4e9)))) X(T, half(a)) X(T, float(a)) X(T, double(a))
#define PACKED(T) X(T, a + b) X(T, a.yx - b) X(T, a * b.xx) X(T, (T{a.y, b.x}))
#define OPERATIONS \
  INTEGER(u32, u32, 31) INTEGER(int, u32, 31) INTEGER(u64, u64, 63) INTEGER(i64, u64, 63) \
  INTEGER(u16, u32, 15) INTEGER(short, u32, 15) INTEGER(u8, u32, 7) INTEGER(i8, u32, 7) \
  SATURATING(u32) SATURATING(int) SATURATING(short2) SATURATING(ushort2) \
  REAL(float) REAL(double) REAL(half) \
  PACKED(half2) PACKED(float2) PACKED(short2) PACKED(ushort2) \
  X(half2, EW(fma)(a, -b, c)) X(float2, EW(fma)(a, -b.yx, c)) X(float2, a * 2.0f + 1.0f) \
  X(half2, a * half(0.5)) X(short2, EW(max)(a, b) + short(-3)) X(ushort2, a >> (b & u16(15))) \
  X(uchar4, a + b.wzyx) X(uchar4, (uchar4{a.y, b.w, 0, b.x})) X(uchar4, float(a.z) + float(b.w)) \
  X(half, __builtin_fmaf(float(a), float(b), -float(c))) \
  X(float, a != a ? 0 : EW(min)(EW(max)(plain(a * b), 0.0f), 1.0f)) \
  X(u32, u32(u64(a) * b >> 32)) X(int, i64(a) * b + c) X(u32, (a & 0xffffff) * (b >> 8) + c) \
  X(int, i64(a >> 8) * (b >> 8)) X(u32, a >> (b & 31) & ((1u << (c & 31)) - 1)) \
  X(u32, int(a << 5) >> 20) X(u32, __builtin_rotateleft32(a, b)) X(u32, (a << 3) + b + c) \
  X(u32, a & b | ~a & c) X(u32, a ^ b ^ c) X(u32, __builtin_bswap32(a)) \
  X(u32, __builtin_bitreverse32(a)) X(u64, __builtin_bitreverse64(a)) X(u64, (a << 2) + b) \
  X(u64, __builtin_popcountll(a)) X(u64, __builtin_clzg(a, 64)) X(u64, __builtin_ctzg(a, 64)) \
  X(u32, __builtin_clzg(a, 32)) X(u32, __builtin_ctzg(a, 32)) X(int, EW(abs)(a)) \
  X(u64, u64((unsigned __int128)a * b >> 64)) X(u32, a > b ? a - b + c : b - a + c) \
  X(float, __builtin_ldexpf(a, int(raw(b) % 600) - 300)) \
  X(double, __builtin_ldexp(a, int(raw(b) % 4400) - 2200)) \
  X(u32, recurse(a & 7, &b)) X(u64, (pick<u32, 12>(a, b, c))) X(u64, (pick<u8, 70>(a, b, c))) \
  X(u64, (pick<u64, 40>(a, b, c))) X(u64, (pick<short, 90>(a, b, c)))

INLINE void evaluate(const u64 *in, u64 *out) {
#define X(T, expression) \
  { T a = as<T>(in[0]), b = as<T>(in[1]), c = as<T>(in[2]); *out++ = bitsOf(expression); }
  OPERATIONS
#undef X
}
#define X(T, expression) +1
constexpr int COUNT = 0 OPERATIONS;
#undef X

#ifdef __HIP__
extern "C" __attribute__((global)) void perLane(const u64 *__restrict in, u64 *__restrict out) {
  u32 index = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  evaluate(in + 3 * index, out + COUNT * index);
}
extern "C" __attribute__((global)) void uniform(const u64 *__restrict in, u64 *__restrict out) {
  u32 index = __builtin_amdgcn_workgroup_id_x();
  evaluate(in + 3 * index, out + COUNT * index);
}
#else
#include <stdio.h>
// Prints the operations, and writes the results for the inputs in one file to another.
int main(int, char **argv) {
#define X(T, expression) puts(#T ": " #expression);
  OPERATIONS
  FILE *inputs = fopen(argv[1], "rb"), *results = fopen(argv[2], "wb");
  for (u64 in[3], out[COUNT]; fread(in, sizeof in, 1, inputs);) {
    evaluate(in, out);
    fwrite(out, sizeof out, 1, results);
  }
  return fclose(results);
}
#endif
