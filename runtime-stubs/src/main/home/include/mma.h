/* nvcuda::wmma. Each function is one of PTX's wmma instructions, which decide the layouts. */
#pragma once
#pragma GCC system_header

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#if defined(__cplusplus) && defined(__CUDACC__)
namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision { struct tf32; }

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}

namespace __detail {

template <class T> struct Element;

/* `Memory` is what a pointer to a matrix points to, and `depth` is k, or 0 if it is no factor. */
#define __GPUCC_ELEMENT(T, Stored_, Memory_, bits_, depth_, name_) \
  template <> struct Element<T> {                                  \
    typedef Stored_ Stored;                                        \
    typedef Memory_ Memory;                                        \
    enum { bits = bits_, depth = depth_ };                         \
    __device__ static constexpr const char *name() { return name_; } \
  };
__GPUCC_ELEMENT(__half, __half, __half, 16, 16, "f16")
__GPUCC_ELEMENT(__nv_bfloat16, __nv_bfloat16, __nv_bfloat16, 16, 16, "bf16")
__GPUCC_ELEMENT(precision::tf32, float, float, 32, 8, "tf32")
__GPUCC_ELEMENT(double, double, double, 64, 4, "f64")
__GPUCC_ELEMENT(signed char, signed char, signed char, 8, 16, "s8")
__GPUCC_ELEMENT(unsigned char, unsigned char, unsigned char, 8, 16, "u8")
__GPUCC_ELEMENT(experimental::precision::s4, int, void, 4, 32, "s4")
__GPUCC_ELEMENT(experimental::precision::u4, unsigned, void, 4, 32, "u4")
__GPUCC_ELEMENT(experimental::precision::b1, unsigned, void, 1, 128, "b1")
__GPUCC_ELEMENT(float, float, float, 32, 0, "f32")
__GPUCC_ELEMENT(int, int, int, 32, 0, "s32")
#undef __GPUCC_ELEMENT

template <class A, class B> struct Same {
  enum { value = false };
};
template <class A> struct Same<A, A> {
  enum { value = true };
};

/* How many elements a lane holds. NVIDIA's factors of halves always have 16. */
template <class Use, int m, int n, int k, class T> struct Share {
  enum {
    value = Same<Use, accumulator>::value ? m * n / 32
            : Same<T, __half>::value      ? 16
                                          : (Same<Use, matrix_a>::value ? m : n) * k / 32
  };
};

template <class T, int count> struct __align__(8) Elements {
  typedef T element_type;
  typedef typename Element<T>::Stored storage_element_type;
  enum { num_elements = count };
  enum { num_storage_elements = count * Element<T>::bits / (8 * sizeof(storage_element_type)) };
  storage_element_type x[num_storage_elements];
};

}

template <class Use, int m, int n, int k, class T, class Layout = void>
class fragment : public __detail::Elements<T, __detail::Share<Use, m, n, k, T>::value> {
  static_assert(k == 16 ? m * n == 256 && m >= 8 && n >= 8 : m == n && m == (k == 8 ? 16 : 8),
                "wmma has no fragment of this shape");
  static_assert(__detail::Same<Use, accumulator>::value || k == __detail::Element<T>::depth,
                "wmma has no factor of this type and shape");
  static_assert(__detail::Same<Use, accumulator>::value == __detail::Same<Layout, void>::value,
                "a factor's fragment needs a layout, and an accumulator's has none");
};

namespace __detail {

template <int bits> struct Register { typedef unsigned Type; };
template <> struct Register<64> { typedef unsigned long long Type; };

/* A fragment as PTX's registers. Every statement passes eight, and its instruction names fewer. */
template <class T, int elements> struct Registers {
  typedef typename Register<Element<T>::bits>::Type Word;
  enum { width = 8 * sizeof(Word), count = elements * Element<T>::bits / width };
  Word r[8];

  __device__ __forceinline__ Registers() {}
  __device__ __forceinline__ Registers(const Elements<T, elements> &from) {
    __builtin_memcpy(r, __builtin_assume_aligned(from.x, 8), sizeof from.x);
  }
  __device__ __forceinline__ void copy_to(Elements<T, elements> &to) const {
    __builtin_memcpy(__builtin_assume_aligned(to.x, 8), r, sizeof to.x);
  }
};

/* The braces for some registers, given the numbers of their operands. */
#define __GPUCC_FRAGMENT_LIST(R, a, b, c, d, e, f, g, h)                \
  "C"(R.count == 1   ? "{%" #a "}"                             \
      : R.count == 2 ? "{%" #a ", %" #b "}"                    \
      : R.count == 4 ? "{%" #a ", %" #b ", %" #c ", %" #d "}"  \
                     : "{%" #a ", %" #b ", %" #c ", %" #d ", %" #e ", %" #f ", %" #g ", %" #h "}")
#define __GPUCC_EIGHT(how, R) \
  how(R.r[0]), how(R.r[1]), how(R.r[2]), how(R.r[3]), how(R.r[4]), how(R.r[5]), how(R.r[6]), how(R.r[7])

template <char use, bool by_rows, int m, int n, int k, class T, int elements>
__device__ __forceinline__ void load(Elements<T, elements> &to, const void *from, unsigned stride) {
  Registers<T, elements> d;
  asm volatile("wmma.load.%10.sync.aligned.%11.m%12n%13k%14.%15 %16, [%8], %9;"
               : __GPUCC_EIGHT("=r", d)
               : "l"(from), "r"(stride),
                 "C"(use == 'a'   ? "a"
                     : use == 'b' ? "b"
                                  : "c"),
                 "C"(by_rows ? "row" : "col"), "n"(m), "n"(n), "n"(k), "C"(Element<T>::name()),
                 __GPUCC_FRAGMENT_LIST(d, 0, 1, 2, 3, 4, 5, 6, 7));
  d.copy_to(to);
}

template <bool by_rows, int m, int n, int k, class T, int elements>
__device__ __forceinline__ void store(void *to, const Elements<T, elements> &from, unsigned stride) {
  Registers<T, elements> d(from);
  asm volatile("wmma.store.d.sync.aligned.%10.m%11n%12k%13.%14 [%8], %15, %9;"
               :
               : __GPUCC_EIGHT("r", d), "l"(to), "r"(stride), "C"(by_rows ? "row" : "col"), "n"(m), "n"(n), "n"(k),
                 "C"(Element<T>::name()), __GPUCC_FRAGMENT_LIST(d, 0, 1, 2, 3, 4, 5, 6, 7));
}

enum Way { plain, saturating, counting_xor, counting_and };

/* A factor's layout in memory plays no part once it is in registers. */
template <Way way, int m, int n, int k, class T, class D, class C, int left, int right, int sums>
__device__ __forceinline__ void multiply(Elements<D, sums> &to, const Elements<T, left> &x, const Elements<T, right> &y,
                                         const Elements<C, sums> &z) {
  Registers<T, left> a(x);
  Registers<T, right> b(y);
  Registers<C, sums> c(z);
  Registers<D, sums> d;
  asm("wmma.mma%32.sync.aligned.row.col.m%33n%34k%35.%36.%37.%37.%38 %39, %40, %41, %42;"
      : __GPUCC_EIGHT("=r", d)
      : __GPUCC_EIGHT("r", a), __GPUCC_EIGHT("r", b), __GPUCC_EIGHT("r", c),
        "C"(way == plain          ? ""
            : way == saturating   ? ".satfinite"
            : way == counting_xor ? ".xor.popc"
                                  : ".and.popc"),
        "n"(m), "n"(n), "n"(k), "C"(Element<D>::name()), "C"(Element<T>::name()), "C"(Element<C>::name()),
        __GPUCC_FRAGMENT_LIST(d, 0, 1, 2, 3, 4, 5, 6, 7), __GPUCC_FRAGMENT_LIST(a, 8, 9, 10, 11, 12, 13, 14, 15),
        __GPUCC_FRAGMENT_LIST(b, 16, 17, 18, 19, 20, 21, 22, 23),
        __GPUCC_FRAGMENT_LIST(c, 24, 25, 26, 27, 28, 29, 30, 31));
  d.copy_to(to);
}
#undef __GPUCC_EIGHT
#undef __GPUCC_FRAGMENT_LIST

template <int bits> struct Repeated {
  template <class T> __device__ __forceinline__ static T of(const T &value) { return value; }
};
template <> struct Repeated<4> {
  __device__ __forceinline__ static unsigned of(unsigned value) { return (value & 15) * 0x11111111u; }
};
template <> struct Repeated<1> {
  __device__ __forceinline__ static unsigned of(unsigned value) { return -(value & 1); }
};

}

__device__ __forceinline__ float __float_to_tf32(float value) {
  asm("cvt.rna.tf32.f32 %0, %0;" : "+f"(value));
  return value;
}

template <class T, int count>
__device__ __forceinline__ void fill_fragment(__detail::Elements<T, count> &to,
                                              const typename __detail::Element<T>::Stored &value) {
  typename __detail::Element<T>::Stored stored = __detail::Repeated<__detail::Element<T>::bits>::of(value);
#pragma unroll
  for (int i = 0; i < to.num_storage_elements; i++) to.x[i] = stored;
}

template <class Use, int m, int n, int k, class T, class Layout>
__device__ __forceinline__ void load_matrix_sync(fragment<Use, m, n, k, T, Layout> &to,
                                                 const typename __detail::Element<T>::Memory *from, unsigned stride) {
  static_assert(!__detail::Same<Use, accumulator>::value, "loading an accumulator needs a layout_t");
  __detail::load<__detail::Same<Use, matrix_a>::value ? 'a' : 'b', __detail::Same<Layout, row_major>::value, m, n, k>(
      to, from, stride);
}

template <int m, int n, int k, class T>
__device__ __forceinline__ void load_matrix_sync(fragment<accumulator, m, n, k, T> &to,
                                                 const typename __detail::Element<T>::Memory *from, unsigned stride,
                                                 layout_t layout) {
  if (layout == mem_row_major) __detail::load<'c', true, m, n, k>(to, from, stride);
  else __detail::load<'c', false, m, n, k>(to, from, stride);
}

template <int m, int n, int k, class T>
__device__ __forceinline__ void store_matrix_sync(typename __detail::Element<T>::Memory *to,
                                                  const fragment<accumulator, m, n, k, T> &from, unsigned stride,
                                                  layout_t layout) {
  if (layout == mem_row_major) __detail::store<true, m, n, k>(to, from, stride);
  else __detail::store<false, m, n, k>(to, from, stride);
}

template <int m, int n, int k, class T, class LayoutA, class LayoutB, class D, class C>
__device__ __forceinline__ void mma_sync(fragment<accumulator, m, n, k, D> &d,
                                         const fragment<matrix_a, m, n, k, T, LayoutA> &a,
                                         const fragment<matrix_b, m, n, k, T, LayoutB> &b,
                                         const fragment<accumulator, m, n, k, C> &c) {
  __detail::multiply<__detail::plain, m, n, k>(d, a, b, c);
}

template <int m, int n, int k, class T, class LayoutA, class LayoutB>
__device__ __forceinline__ void mma_sync(fragment<accumulator, m, n, k, int> &d,
                                         const fragment<matrix_a, m, n, k, T, LayoutA> &a,
                                         const fragment<matrix_b, m, n, k, T, LayoutB> &b,
                                         const fragment<accumulator, m, n, k, int> &c, bool saturates) {
  if (saturates) __detail::multiply<__detail::saturating, m, n, k>(d, a, b, c);
  else __detail::multiply<__detail::plain, m, n, k>(d, a, b, c);
}

template <int k>
__device__ __forceinline__ void bmma_sync(fragment<accumulator, 8, 8, k, int> &d,
                                          const fragment<matrix_a, 8, 8, k, experimental::precision::b1, row_major> &a,
                                          const fragment<matrix_b, 8, 8, k, experimental::precision::b1, col_major> &b,
                                          const fragment<accumulator, 8, 8, k, int> &c,
                                          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                                          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpXOR) __detail::multiply<__detail::counting_xor, 8, 8, k>(d, a, b, c);
  else __detail::multiply<__detail::counting_and, 8, 8, k>(d, a, b, c);
}

}
}
#endif
