// What std::optional and std::variant share: they hold one of several objects in place.
#ifndef __GPUCC_STD_IN_PLACE_H_
#define __GPUCC_STD_IN_PLACE_H_

#include <new>
#include <utility>

namespace std {

struct in_place_t {
  explicit in_place_t() = default;
};
inline constexpr in_place_t in_place{};
template <class> struct in_place_type_t {
  explicit in_place_type_t() = default;
};
template <class _Ty> inline constexpr in_place_type_t<_Ty> in_place_type{};
template <size_t> struct in_place_index_t {
  explicit in_place_index_t() = default;
};
template <size_t _Index> inline constexpr in_place_index_t<_Index> in_place_index{};

// Gives a union with a tag the special members that its possible contents need.
template <class _Tagged, bool _Trivial, bool _Copyable> struct __owning : _Tagged {
  using _Tagged::_Tagged;
};
template <class _Tagged, bool _Copyable> struct __owning<_Tagged, false, _Copyable> : _Tagged {
  struct __never;
  using __original = conditional_t<_Copyable, __owning, __never>;
  using _Tagged::_Tagged;

  __owning(const __original &__other) { this->__construct(static_cast<const _Tagged &>(__other)); }
  __owning(__owning &&__other) { this->__construct(static_cast<_Tagged &&>(__other)); }
  __owning &operator=(const __original &__other) {
    return this->__assign(static_cast<const _Tagged &>(__other)), *this;
  }
  __owning &operator=(__owning &&__other) { return this->__assign(static_cast<_Tagged &&>(__other)), *this; }
  ~__owning() { this->__destroy(); }
};
template <class _Tagged, class... _Types>
using __owner_of =
    __owning<_Tagged, (__is_trivially_copyable(_Types) && ...), (is_copy_constructible_v<_Types> && ...)>;

}

#endif
