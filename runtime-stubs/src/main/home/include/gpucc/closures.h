// What the classes that gpucc writes for extended lambdas are made of. The host rewriter leaves
// this file out where there are none.
#pragma once

extern "C++" {

template <class...> struct __gpucc_types {};
template <class T, T> struct __gpucc_value;
#if __cplusplus >= 201703L
template <auto...> struct __gpucc_values;
#endif

// A const variable, with its value if constant expressions may use it.
template <bool Holds, unsigned long long Bits> struct __gpucc_known {
  static const bool holds = Holds;
};
template <class T, class Known> struct __gpucc_view {
  typedef const T &type;
  static type constant() { __builtin_trap(); }
};
template <class T, unsigned long long Bits> struct __gpucc_view<T, __gpucc_known<true, Bits>> {
  typedef const T type;
  static constexpr T constant() { return (T)Bits; }
};

// A scalar is passed by value, since a constant need not be captured to be read.
template <class T, bool = __is_class(T) || __is_union(T)> struct __gpucc_passed {
  typedef T type;
};
template <class T> struct __gpucc_passed<T, true> {
  typedef const T &type;
};
template <class T, __SIZE_TYPE__ N> struct __gpucc_passed<T[N], false> {
  typedef const T (&type)[N];
};

// A captured pack.
template <unsigned Index, class T> struct __gpucc_element {
  T value;
};
template <class... Elements> struct __gpucc_pack : Elements... {};
template <class Element, class... All>
constexpr auto __gpucc_get(__gpucc_pack<All...> &pack) -> decltype((((Element *)0)->value)) {
  return static_cast<Element &>(pack).value;
}
template <class Element, class... All>
constexpr auto __gpucc_get(const __gpucc_pack<All...> &pack) -> decltype((((const Element *)0)->value)) {
  return static_cast<const Element &>(pack).value;
}

#ifdef __GPUCC_HOST__
template <class Done, class... T> struct __gpucc_numbered {
  typedef Done type;
};
template <class... Done, class T, class... Rest>
struct __gpucc_numbered<__gpucc_pack<Done...>, T, Rest...>
    : __gpucc_numbered<__gpucc_pack<Done..., __gpucc_element<sizeof...(Done), T>>, Rest...> {};
template <class... T> typename __gpucc_numbered<__gpucc_pack<>, T...>::type __gpucc_copy_pack(T... values) {
  return {{static_cast<T &&>(values)}...};
}
template <class... T> typename __gpucc_numbered<__gpucc_pack<>, T &...>::type __gpucc_refer_pack(T &...values) {
  return {{values}...};
}

template <class T> struct __gpucc_unqualified {
  typedef T type;
};
template <class T> struct __gpucc_unqualified<const T> {
  typedef T type;
};

// bits() is a constant expression only for an integer or an enumeration that is one.
template <class T, class = char *> struct __gpucc_is_integer {
  static const bool value = __is_enum(T);
};
template <class T> struct __gpucc_is_integer<T, decltype((char *)0 + *(T *)0)> {
  static const bool value = !__is_class(T) && sizeof(T) <= 8;
};
template <class T, bool = __gpucc_is_integer<T>::value> struct __gpucc_probe {
  typedef typename __gpucc_passed<T>::type Passed;
  static unsigned long long bits(Passed) { return 0; }
  static Passed pass(Passed value) { return value; }
};
template <class T> struct __gpucc_probe<T, true> {
  static constexpr unsigned long long bits(T value) { return (unsigned long long)value; }
  static T pass(T value) { return value; }
};

// The copy of a variable, which may be an array.
template <class T> struct __gpucc_stored {
  typedef T type;
  static const T &copy(const T &value) { return value; }
  template <class U> static U &open(U &value) { return value; }
};
template <class T, __SIZE_TYPE__ N> struct __gpucc_stored<T[N]> {
  struct __attribute__((may_alias)) type {
    T elements[N];
  };
  static const type &copy(const T (&value)[N]) { return reinterpret_cast<const type &>(value); }
  static T (&open(type &box)) [N] { return box.elements; } static const T (&open(const type &box))
                                  [N] { return box.elements; }
};
#endif
}
