/* The element-wise operators of HIP's vector types. */
#pragma once

extern "C++" {

#define __GPUCC_V HIP_vector_type<T, __N>
#define __GPUCC_SCALAR typename HIP_vector_type<T, __N>::value_type
#define __GPUCC_OPERATOR template <class T, unsigned __N> inline
/* No operator calls another: a program may replace any of them with one written in terms of the rest. */
#define __GPUCC_EACH(assign, right) \
  for (unsigned i = 0; i < __N; ++i) ((T *)&a)[i] assign right; \
  return a;
#define __GPUCC_VECTOR_BINARY(op, assign) \
  __GPUCC_OPERATOR __GPUCC_V &operator assign(__GPUCC_V &a, const __GPUCC_V &b) { __GPUCC_EACH(assign, ((const T *)&b)[i]) } \
  __GPUCC_OPERATOR __GPUCC_V &operator assign(__GPUCC_V &a, __GPUCC_SCALAR b) { __GPUCC_EACH(assign, b) } \
  __GPUCC_OPERATOR __GPUCC_V operator op(__GPUCC_V a, const __GPUCC_V &b) { __GPUCC_EACH(assign, ((const T *)&b)[i]) } \
  __GPUCC_OPERATOR __GPUCC_V operator op(__GPUCC_V a, __GPUCC_SCALAR b) { __GPUCC_EACH(assign, b) } \
  __GPUCC_OPERATOR __GPUCC_V operator op(__GPUCC_SCALAR b, __GPUCC_V a) { __GPUCC_EACH(=, b op ((T *)&a)[i]) }
__GPUCC_VECTOR_BINARY(+, +=)
__GPUCC_VECTOR_BINARY(-, -=)
__GPUCC_VECTOR_BINARY(*, *=)
__GPUCC_VECTOR_BINARY(/, /=)
__GPUCC_VECTOR_BINARY(%, %=)
__GPUCC_VECTOR_BINARY(&, &=)
__GPUCC_VECTOR_BINARY(|, |=)
__GPUCC_VECTOR_BINARY(^, ^=)
__GPUCC_VECTOR_BINARY(<<, <<=)
__GPUCC_VECTOR_BINARY(>>, >>=)

__GPUCC_OPERATOR __GPUCC_V operator-(__GPUCC_V a){
    __GPUCC_EACH(=, -((T *)&a)[i])} __GPUCC_OPERATOR __GPUCC_V operator~(__GPUCC_V a){
    __GPUCC_EACH(=, ~((T *)&a)[i])} __GPUCC_OPERATOR bool operator==(const __GPUCC_V &a, const __GPUCC_V &b) {
  bool same = true;
  for (unsigned i = 0; i < __N; ++i) same &= ((const T *)&a)[i] == ((const T *)&b)[i];
  return same;
}
__GPUCC_OPERATOR bool operator!=(const __GPUCC_V &a, const __GPUCC_V &b) { return !(a == b); }

#undef __GPUCC_V
#undef __GPUCC_SCALAR
#undef __GPUCC_OPERATOR
#undef __GPUCC_EACH
#undef __GPUCC_VECTOR_BINARY
}
