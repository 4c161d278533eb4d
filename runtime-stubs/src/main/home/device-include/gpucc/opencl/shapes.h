// What OpenCL's built-in functions share: each is written for scalars, and map lifts it to vectors.
#ifndef __GPUCC_OPENCL_SHAPES_H
#define __GPUCC_OPENCL_SHAPES_H

// The program has been read by now, and these are ordinary words in C++.
#undef kernel
#undef global
#undef local
#undef constant
#undef private
#undef generic

namespace __cl {

template <class A, class B> inline constexpr bool same = false;
template <class A> inline constexpr bool same<A, A> = true;
template <bool, class A, class B> struct choice { using type = A; };
template <class A, class B> struct choice<false, A, B> { using type = B; };
template <bool First, class A, class B> using choose = typename choice<First, A, B>::type;
template <class T> T value_of(T);
template <class T> T &object();
// What a pointer points to, without qualifiers and address space.
template <class P> using pointee = decltype(value_of(*object<P>()));

template <class T, int N> struct vector_of { typedef T type __attribute__((ext_vector_type(N))); };
template <class T> struct vector_of<T, 1> { using type = T; };
template <class T, int N> using vec = typename vector_of<T, N>::type;

template <class T, class = void> struct shape {
  using element = choose<__is_enum(T) || same<T, bool>, int, T>;
  static constexpr int width = 1;
};
template <class V> struct shape<V, decltype(void(object<V>().x))> {
  using element = decltype(value_of(object<V>().x));
  static constexpr int width = same<V, vec<element, 3>> ? 3 : sizeof(V) / sizeof(element);
};
template <class V> using element = typename shape<V>::element;
template <class V> inline constexpr int width = shape<V>::width;
template <class V> inline constexpr int __vec_step = sizeof(V) / sizeof(element<V>);

// The shape of a call: that of its vector arguments, or the usual conversion of its scalars.
template <class A, class... Rest> struct joint : shape<A> {};
template <class A, class B, class... Rest>
struct joint<A, B, Rest...>
    : joint<choose<same<A, B> || (width<A> > 1), A, choose<(width<B> > 1), B, decltype(element<A>() + element<B>())>>,
            Rest...> {
  static_assert(width<A> == width<B> || width<A> == 1 || width<B> == 1, "the vectors have different lengths");
};
template <class... A> using number = typename joint<A...>::element;

template <class T> inline constexpr bool is_real = same<T, float> || same<T, double> || same<T, half>;
template <class T> inline constexpr bool is_signed = T(-1) < T(0);
template <class... A> using real = choose<is_real<number<A...>>, number<A...>, float>;
template <class T>
using signed_like = choose<sizeof(T) == 1, char, choose<sizeof(T) == 2, short, choose<sizeof(T) == 4, int, long>>>;
template <class T>
using unsigned_like =
    choose<sizeof(T) == 1, uchar, choose<sizeof(T) == 2, ushort, choose<sizeof(T) == 4, uint, ulong>>>;
template <class T> inline constexpr int bits = 8 * sizeof(T);
template <class T> inline constexpr T highest = T(~0UL >> (64 - bits<T> + is_signed<T>));
template <class T> inline constexpr T lowest = T(~highest<T>);

template <int... I> struct indices {};
template <int N>
using sequence = choose<N == 2, indices<0, 1>,
                        choose<N == 3, indices<0, 1, 2>,
                               choose<N == 4, indices<0, 1, 2, 3>,
                                      choose<N == 8, indices<0, 1, 2, 3, 4, 5, 6, 7>,
                                             indices<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>>>>>;

#define __CL_INLINE inline __attribute__((always_inline))

template <class V> __CL_INLINE element<V> part(V v, int i) {
  if constexpr (width<V> == 1) return v;
  else return v[i];
}
template <class F, int... I> __CL_INLINE auto gather(F f, indices<I...>) {
  return vec<decltype(f(0)), sizeof...(I)>{f(I)...};
}
// The vector of f(0) to f(N - 1).
template <int N, class F> __CL_INLINE auto generate(F f) {
  if constexpr (N == 1) return f(0);
  else return gather(f, sequence<N>());
}
template <class F, class... A> __CL_INLINE auto map(F f, A... arguments) {
  if constexpr (joint<A...>::width == 1) return f(arguments...);
  else return generate<joint<A...>::width>([=](int i) { return f(part(arguments, i)...); });
}

// The float or the double version of a C function; half computes in float.
#define __CL_C(name, ...) (sizeof(T) == 8 ? T(name(__VA_ARGS__)) : T(name##f(__VA_ARGS__)))

// Defines a built-in from its scalar form, in which T is the element type that the arguments call for.
#define __CL_DEFINE(kind, Result, name, parameters, ...)                     \
  template <class... A> __CL_INLINE auto name(A... arguments) {              \
    using T = kind<A...>;                                                    \
    return map([] parameters -> Result { return __VA_ARGS__; }, arguments...); \
  }
#define __CL_REAL(...) __CL_DEFINE(real, T, __VA_ARGS__)
#define __CL_NUMBER(...) __CL_DEFINE(number, T, __VA_ARGS__)

}

#endif
