// std::min, max and clamp, which need nothing else from <algorithm>.
#ifndef __GPUCC_STD_MIN_MAX_H_
#define __GPUCC_STD_MIN_MAX_H_

#include <initializer_list>

// The parentheses keep a program's min and max macros away.
namespace std {

template <class _Ty> constexpr const _Ty &(min)(const _Ty &__a, const _Ty &__b) { return __b < __a ? __b : __a; }
template <class _Ty> constexpr const _Ty &(max)(const _Ty &__a, const _Ty &__b) { return __a < __b ? __b : __a; }
template <class _Ty, class _Less> constexpr const _Ty &(min)(const _Ty &__a, const _Ty &__b, _Less __less) {
  return __less(__b, __a) ? __b : __a;
}
template <class _Ty, class _Less> constexpr const _Ty &(max)(const _Ty &__a, const _Ty &__b, _Less __less) {
  return __less(__a, __b) ? __b : __a;
}
template <class _Ty> constexpr _Ty(min)(initializer_list<_Ty> __values) {
  const _Ty *__best = __values.begin();
  for (const _Ty &__value : __values)
    if (__value < *__best) __best = &__value;
  return *__best;
}
template <class _Ty> constexpr _Ty(max)(initializer_list<_Ty> __values) {
  const _Ty *__best = __values.begin();
  for (const _Ty &__value : __values)
    if (*__best < __value) __best = &__value;
  return *__best;
}
template <class _Ty, class _Less> constexpr _Ty(min)(initializer_list<_Ty> __values, _Less __less) {
  const _Ty *__best = __values.begin();
  for (const _Ty &__value : __values)
    if (__less(__value, *__best)) __best = &__value;
  return *__best;
}
template <class _Ty, class _Less> constexpr _Ty(max)(initializer_list<_Ty> __values, _Less __less) {
  return (std::min)(__values, [&](const _Ty &__a, const _Ty &__b) { return __less(__b, __a); });
}
template <class _Ty> constexpr const _Ty &(clamp)(const _Ty &__a, const _Ty &__low, const _Ty &__high) {
  return __a < __low ? __low : __high < __a ? __high : __a;
}
template <class _Ty, class _Less>
constexpr const _Ty &(clamp)(const _Ty &__a, const _Ty &__low, const _Ty &__high, _Less __less) {
  return __less(__a, __low) ? __low : __less(__high, __a) ? __high : __a;
}

}

#endif
