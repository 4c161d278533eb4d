// Byte strings. Most are templates so that a program's own device versions take their place.
#ifndef __GPUCC_STD_STRING_H
#define __GPUCC_STD_STRING_H

#include <stddef.h>

inline void *memcpy(void *__to, const void *__from, size_t __n) { return __builtin_memcpy(__to, __from, __n); }
inline void *memset(void *__to, int __byte, size_t __n) { return __builtin_memset(__to, __byte, __n); }
template <class = void> void *memmove(void *__to, const void *__from, size_t __n) {
  return __builtin_memmove(__to, __from, __n);
}
template <class = void> int memcmp(const void *__left, const void *__right, size_t __n) {
  const unsigned char *__a = (const unsigned char *)__left, *__b = (const unsigned char *)__right;
  for (size_t __i = 0; __i < __n; __i++)
    if (__a[__i] != __b[__i]) return __a[__i] - __b[__i];
  return 0;
}
template <class = void> void *memchr(const void *__bytes, int __wanted, size_t __n) {
  for (unsigned char *__at = (unsigned char *)__bytes; __n > 0; __at++, __n--)
    if (*__at == (unsigned char)__wanted) return __at;
  return nullptr;
}
template <class = void> constexpr size_t strlen(const char *__s) {
  size_t __n = 0;
  while (__s[__n]) __n++;
  return __n;
}
template <class = void> constexpr int strncmp(const char *__a, const char *__b, size_t __n) {
  for (size_t __i = 0; __i < __n; __i++)
    if (__a[__i] != __b[__i] || !__a[__i]) return (unsigned char)__a[__i] - (unsigned char)__b[__i];
  return 0;
}
template <class = void> constexpr int strcmp(const char *__a, const char *__b) { return strncmp<>(__a, __b, ~0UL); }
template <class = void> char *strcpy(char *__to, const char *__from) {
  return (char *)memcpy(__to, __from, strlen<>(__from) + 1);
}
template <class = void> char *strncpy(char *__to, const char *__from, size_t __n) {
  for (size_t __i = 0; __i < __n; __i++) __to[__i] = *__from ? *__from++ : '\0';
  return __to;
}
template <class = void> char *strcat(char *__to, const char *__from) {
  strcpy<>(__to + strlen<>(__to), __from);
  return __to;
}

namespace std {
using ::memchr;
using ::memcmp;
using ::memcpy;
using ::memmove;
using ::memset;
using ::strcat;
using ::strcmp;
using ::strcpy;
using ::strlen;
using ::strncmp;
using ::strncpy;
}

#endif
